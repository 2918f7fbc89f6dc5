from concurrent.futures import ThreadPoolExecutor

import pytest

from sawbones import Campaign
from sawbones.page.keys import MOST_ASKING, Keys, new_token


@pytest.fixture
def new_phone(server):
    return lambda: f"{server.player}.{new_token()}"


def seating(server):
    return server.get("/api/seats").json()


def plays(server, phone, name):
    return server.send("hit", phone, names=[name], amount=1).status_code == 200


def test_claims_from_one_phone_add_up_however_they_are_repeated_or_overtaken(server, new_phone):
    phone = new_phone()

    def claim(name):
        return server.post("/api/claims", phone, names=[name]).json()["token"]

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(claim, ["Bran", "Pip", "Bran", "Pip"])) == {phone}
    assert seating(server)["phones"] == [["Bran", "Pip"]]
    assert plays(server, phone, "Bran") and plays(server, phone, "Pip")


def test_a_phones_token_needs_the_players_and_a_long_secret(server):
    secret = new_token()
    for token in (f"{new_token()}.{secret}", f"{server.player}.1", f"{server.gm}.{secret}"):
        assert server.get("/api/status", token).status_code == 401


def test_a_player_lets_go_of_their_own_characters_alone(server):
    phone, other = server.claim("Bran"), server.claim("Wren")
    server.post("/api/let-go", phone, names=["Bran", "Wren"])
    assert not plays(server, phone, "Bran")
    assert plays(server, other, "Wren")
    assert server.post("/api/claims", phone, names=["Ulf"]).json()["token"] == phone


def test_a_phone_seated_by_the_first_release_plays_on_and_can_change_characters(server):
    phone = new_token()
    with Campaign.open(server.file) as campaign, campaign.transaction(write=True) as database:
        bran = frozenset([campaign.party().characters[0].id])
        database.write("keys", Keys(server.gm, server.player, {phone: bran}))
    assert plays(server, phone, "Bran")
    server.post("/api/let-go", phone, names=["Bran"])
    server.post("/api/claims", phone, names=["Wren"])
    assert plays(server, phone, "Wren")


def test_a_forgotten_phone_gets_its_characters_back_only_with_the_gms_yes(server, new_phone):
    old, new = server.claim("Bran", "Pip"), new_phone()
    server.post("/api/asks", new, names=["Bran", "Pip"])
    (asking,) = seating(server)["asking"]
    answer = {"phone": asking["phone"], "names": asking["names"], "allow": True}
    assert server.post("/api/answers", new, **answer).status_code == 403
    assert "Only the GM" in server.act("answer", new, **answer)["refusal"]
    assert not plays(server, new, "Bran")

    for _ in range(2):
        assert server.post("/api/answers", **answer).status_code == 200
    assert plays(server, new, "Bran") and not plays(server, old, "Bran")
    assert seating(server) == {"phones": [["Bran", "Pip"]], "asking": []}


def test_the_gms_yes_gives_only_what_the_gm_saw_to_the_phone_that_asked(server, new_phone):
    server.claim("Bran", "Wren")
    honest, greedy = new_phone(), new_phone()
    server.post("/api/asks", honest, names=["Bran"])
    (seen,) = seating(server)["asking"]
    server.post("/api/asks", greedy, names=["Bran"])
    server.post("/api/asks", honest, names=["Wren"])
    server.post("/api/answers", phone=seen["phone"], names=seen["names"], allow=True)
    assert plays(server, honest, "Bran")
    assert not plays(server, honest, "Wren") and not plays(server, greedy, "Bran")


@pytest.mark.parametrize("ended_by", ["the GM", "the player"])
def test_asking_that_has_ended_cannot_be_allowed(server, new_phone, ended_by):
    holder, asker = server.claim("Bran"), new_phone()
    server.post("/api/asks", asker, names=["Bran"])
    answer = {"phone": seating(server)["asking"][0]["phone"], "names": ["Bran"]}
    if ended_by == "the GM":
        server.post("/api/answers", **answer, allow=False)
    else:
        server.post("/api/let-go", asker, names=["Bran"])
    assert server.post("/api/answers", **answer, allow=True).status_code == 409
    assert plays(server, holder, "Bran")


def test_only_the_latest_phones_to_ask_are_kept(server, new_phone):
    server.claim("Bran")
    for _ in range(MOST_ASKING + 2):
        server.post("/api/asks", new_phone(), names=["Bran"])
    assert len(seating(server)["asking"]) == MOST_ASKING


def test_taking_over_a_hireling_is_one_step_that_can_be_repeated(server):
    phone = server.claim("Wren")
    server.do("kill", name="Wren")
    for _ in range(2):
        assert server.post("/api/take-over", phone, name="Pip").status_code == 200
    assert seating(server)["phones"] == [["Pip"]]
    assert not server["Pip"].get("hireling")
    assert server.get("/api/log").json()["entries"][-1]["summary"] == "promote Pip"


def test_a_taking_over_that_is_refused_changes_nothing(server):
    bereaved, alive = server.claim("Wren"), server.claim("Bran")
    server.do("kill", name="Wren")
    assert server.post("/api/take-over", alive, name="Pip").status_code == 403
    assert server.post("/api/take-over", bereaved, name="Ulf").status_code == 409
    assert seating(server)["phones"] == [["Wren"], ["Bran"]]
    server.post("/api/claims", alive, names=["Pip"])
    assert server.post("/api/take-over", bereaved, name="Pip").status_code == 403
    assert server["Pip"]["hireling"]
