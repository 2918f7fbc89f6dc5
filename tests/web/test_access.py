from importlib.resources import files

import pytest

from sawbones.web import api
from tests.server import words_found

TEMPLATES = files("sawbones.page") / "templates"


def test_every_route_with_campaign_data_needs_a_token(server):
    guarded = [route for route in api.routes() if "openapi" not in route.path]
    assert len(guarded) > 15
    for route in guarded:
        (method,) = route.methods - {"HEAD"}
        url = server.url + route.path.format(file="backup.json")
        for headers in ({}, {"Authorization": "Bearer wrong"}, {"Cookie": f"token={server.gm}"}):
            assert server.http.request(method, url, headers=headers).status_code == 401, url


def test_another_site_is_granted_nothing(server):
    asking = {"Origin": "http://elsewhere.example", "Access-Control-Request-Method": "POST"}
    preflight = server.http.options(f"{server.url}/api/commands", headers=asking)
    assert "access-control-allow-origin" not in preflight.headers
    page = server.http.get(server.url)
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]
    assert "set-cookie" not in page.headers
    assert server.gm not in page.text


def test_the_players_link_only_watches(server):
    assert server.send("hit", server.player, names=["Bran"], amount=1).status_code == 403
    seen = server.get("/api/status", server.player).json()
    assert seen["characters"][0] | {"hidden": False} == server["Bran"]


def test_a_player_changes_only_their_own_characters(server):
    phone = server.claim("Bran", "Pip")
    server.do("hit", phone, names=["Bran", "Pip"], amount=2)
    before = server.get("/api/status").json()
    for command, fields in [
        ("hit", {"names": ["Bran", "Wren"], "amount": 1}),
        ("hit", {"names": ["Ogre"], "amount": 1}),
        ("examine", {"name": "Wren"}),
        ("set", {"name": "Bran", "field": "hp", "value": 40}),
        ("edit", {"name": "Bran", "values": {"hp": 40}}),
        ("undo", {}),
        ("redo", {}),
        ("wait", {"amount": 1, "unit": "days"}),
        ("long-rest", {"names": ["Bran"]}),
        ("leave", {"names": ["Bran"], "resting": True}),
        ("end-fight", {}),
        ("revive", {"name": "Bran"}),
        ("level-up", {"name": "Bran", "hp": 9}),
        ("cure", {"name": "Bran", "means": "fiat"}),
        ("check", {"name": "Bran", "attribute": "cha", "ignore_injury": True}),
        ("house-rules", {"toml": ""}),
    ]:
        assert server.send(command, phone, **fields).status_code == 403, command
    assert server.get("/api/status").json() == before


def test_what_is_the_gms_alone_is_forbidden_to_a_phone(server):
    phone = server.claim("Bran")
    for operation in api.OPERATIONS:
        if operation.gm_only:
            url = server.url + operation.path.format(file="backup.json")
            answer = server.http.request(operation.method, url, headers=server.headers(phone))
            assert answer.status_code == 403, url
    for dialog in ("phones", "settings", "edit?name=Bran", "forecast"):
        assert "Only the GM" in server.ask("open", phone, dialog=dialog)["refusal"]
    assert "html" not in server.ask("open", phone, dialog="campaigns")
    for change in ({"odds_for_players": False}, {"own_dice": {"Wren": True}}):
        assert server.post("/api/settings", phone, **change).status_code == 403


def test_a_fallen_player_rolls_their_own_death_check_only_while_someone_is_up(server):
    phone = server.claim("Wren")
    server.do("hit", names=["Bran", "Wren", "Isolde", "Ulf", "Pip"], amount=99, hazard=True)
    assert server.send("examine", phone, name="Wren").status_code == 403
    server.do("revive", name="Pip")
    server.do("examine", phone, name="Wren", dice=[1])
    assert server["Wren"]["state"] == "dying"


def test_a_claimed_character_needs_the_gm(server):
    first, second = server.claim("Bran"), server.claim("Wren")
    assert server.post("/api/claims", server.player, names=["Bran"]).status_code == 403
    assert server.post("/api/claims", server.player, names=["Ogre"]).status_code == 403
    server.post("/api/seats", name="Bran", beside="Wren")
    assert server.send("spend", first, name="Bran", what="luck").status_code == 403
    server.do("spend", second, name="Bran", what="luck")
    third = server.post("/api/claims", names=["Bran"]).json()["token"]
    assert server.send("spend", second, name="Bran", what="luck").status_code == 403
    assert server.send("undo", third).status_code == 403


def test_a_claim_never_passes_to_a_newcomer(server):
    server.do("add", name="Ash", hp=5)
    phone = server.claim("Ash")
    server.do("undo")
    server.do("add", name="Elm", hp=5)
    assert server.send("hit", phone, names=["Elm"], amount=1).status_code == 403


def test_renewing_the_link_ends_every_old_token_and_stream(server):
    phone = server.claim("Bran")
    with server.stream(phone) as response:
        lines = response.iter_lines()
        assert next(lines).startswith("data: ")
        renewed = server.post("/api/link").json()["token"]
        assert not "".join(lines)
    statuses = [server.get("/api/status", t).status_code for t in (phone, server.player, renewed)]
    assert statuses == [401, 401, 200]


def test_the_gm_can_turn_the_odds_off_for_players(server):
    phone = server.claim("Bran")
    assert "%" in server.ask("open", phone, dialog="roll?name=Bran")["html"]
    server.post("/api/settings", odds_for_players=False)
    assert "%" not in server.ask("open", phone, dialog="roll?name=Bran")["html"]
    assert "turned the odds off" in server.ask("open", phone, dialog="odds?name=Bran")["refusal"]
    assert "turned the odds off" in server.ask("odds", phone, slots=["death:Bran"])["refusal"]
    assert server.get("/api/odds", phone, name="Bran").status_code == 403
    assert server.get("/api/odds", name="Bran").status_code == 200


@pytest.fixture
def secrets(server):
    server.do("add", name="Dragon", hp=7351, monster=True, abilities={"Hellfire": 3})
    server.do("set", name="Bran", field="gm-note", value="doppelganger")
    server.do("hit", names=["Dragon", "Lurker"], amount=1234, request_id="secret")
    server.do("spend", name="Dragon", what="Hellfire")
    server.do("set", name="Dragon", field="hp", value=5757)
    server.do("undo")
    server.do("add", name="Branch-wight", hp=9, monster=True)
    server.do("set", name="Branch-wight", field="hidden", value=True)
    server.do("add", name="Wyvern", hp=9, monster=True, encounter="Eyrie")
    return (
        "Wyvern",
        "Eyrie",
        "7351",
        "1234",
        "6117",
        "5757",
        "Hellfire",
        "doppelganger",
        "Lurker",
        "Branch-wight",
    )


def test_no_secret_is_in_anything_sent_to_a_player(server, secrets):
    phone = server.claim("Bran")
    sent = [
        server.get("/api/status", phone).text,
        server.get("/api/log", phone, limit=500).text,
        server.send("spend", phone, name="Bra", what="luck", request_id="secret").text,
        server.send("spend", phone, name="Bra", what="luck").text,
        server.send("hit", phone, names=["Nobody"], amount=1).text,
        server.get("/api/odds", phone, name="L").text,
        server.get("/api/encounters", phone).text,
        server.send("encounter", phone, title="Eyr").text,
        server.post("/api/warnings", phone, command="hit", names=["Lur"], amount=1).text,
        server.get("/api/odds", phone, name="Dragon").text,
        server.get("/api/log", phone, name="Lur").text,
        server.get("/api/log", phone, name="Dragon").text,
        server.post("/api/claims", phone, names=["Lur"]).text,
        str(server.ask("odds", phone, slots=["death:Dragon"])),
        server.get("/api/files/recap.md").text,
    ]
    for dialog in (TEMPLATES / "dialogs").iterdir():
        paths = (f"{dialog.stem}?name={name}" for name in ("Bran", "Dragon"))
        sent += [str(server.ask("open", phone, dialog=path)) for path in paths]
    with server.stream(phone) as response, server.line(phone) as line:
        sent += [next(response.iter_lines()), str(line.first["parts"])]
    everything = "\n".join(sent)
    assert "Dragon is hit." in everything
    assert words_found(secrets, everything) == []
    for_the_gm = server.get("/api/log", limit=500).text
    assert words_found(secrets, for_the_gm) == list(secrets)


def test_a_player_sees_only_a_monsters_condition(server):
    server.do("hit", names=["Ogre"], amount=17)
    seen = server.get("/api/status", server.player).json()["characters"][-1]
    expected = {"state": "up", "staggered": True, "condition": "staggered"}
    assert seen == {"name": "Ogre", "kind": "monster", **expected}
