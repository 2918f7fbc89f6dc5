import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from sawbones import Campaign, limits
from sawbones.model.commands import Hit


def events(response):
    return (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: "))


def test_a_command_answers_as_the_command_line_does(server, cli):
    answer = server.do("hit", names=["bran"], amount="2d6+1", dice=[4, 5])
    assert answer["entry"]["summary"] == "hit Bran 2d6+1"
    assert answer["status"] == server.get("/api/status").json()
    assert answer["status"] == cli.json(f"status --campaign '{server.file}'")
    assert server["Bran"]["hp"] == 30


def test_events_come_on_connecting_and_after_a_change_from_any_process(server):
    with server.stream() as response:
        stream = events(response)
        assert next(stream) == server.get("/api/status").json()
        server.do("hit", names=["Bran"], amount=5)
        assert next(stream)["characters"][0]["hp"] == 35
        with Campaign.open(server.file) as elsewhere:
            elsewhere.do(Hit("Bran", 6))
        assert next(stream)["characters"][0]["hp"] == 29


def test_a_retried_request_counts_once(server):
    def hit(_):
        return server.do("hit", names=["Ulf"], amount="1d6", request_id="one")["entry"]

    with ThreadPoolExecutor(6) as pool:
        first, *others = pool.map(hit, range(6))
    assert all(entry == first for entry in others)
    assert len(server.get("/api/log", name="Ulf").json()["entries"]) == 2


def test_a_request_id_is_for_one_command_from_one_token(server):
    one, other = server.claim("Bran"), server.claim("Wren")
    heal = {"names": ["Ulf"], "amount": 1, "request_id": "a1"}
    server.do("hit", names=["Ulf"], amount=9)
    server.do("heal", one, **heal)
    for token, change in [(one, {"amount": 2}), (other, {}), (server.gm, {})]:
        assert server.send("heal", token, **heal | change).status_code == 409
    server.post("/api/claims", one, names=["Pip"])
    server.do("heal", one, **heal)
    assert server["Ulf"]["hp"] == 38


def test_a_refusals_fix_is_a_command_that_clears_the_way_and_is_for_the_gm_alone(server):
    phone = server.claim("Bran")
    server.do("hit", names=["Bran"], amount=9)
    assert "fix" not in server.send("short-rest", phone, name="Bran", successes=1).json()
    fix = server.send("short-rest", name="Bran", successes=1).json()["fix"]
    assert fix == {"command": "end-fight"}
    server.do(**fix)
    server.do("short-rest", name="Bran", successes=1)


def test_warnings_come_as_data_and_play_nothing(server):
    server.do("injure", name="Wren", row="Pestilent Wound")
    before = server.get("/api/status").json()
    warnings = server.post("/api/warnings", command="long-rest").json()["warnings"]
    wound = next(warning for warning in warnings if warning["kind"] == "wound")
    assert wound["name"] == "Wren"
    assert server.get("/api/status").json() == before
    server.do(**wound["remedy"], dice=[1])
    assert server.post("/api/warnings", server.player, command="long-rest").status_code == 403


def test_encounters_are_prepared_searched_and_brought_in(server):
    server.do("add", name="Rat", hp="1d4", count="1d2", monster=True, encounter="Cellar")
    server.do("add", name="Bat", hp=2, monster=True, encounter="Belfry")
    (found,) = server.get("/api/encounters", search="rat").json()["encounters"]
    assert (found["title"], found["monsters"][0]["hp"]) == ("Cellar", "1d4")
    server.do("encounter", title="Cellar", dice=[2, 3, 4])
    assert [server[name]["hp"] for name in ("Rat-1", "Rat-2")] == [3, 4]


def test_two_answers_to_one_choice_count_once(server):
    for _ in range(2):
        server.do("spend", name="Bran", what="Adaptable")
    server.do("end-fight")
    server.do("short-rest", name="Bran", successes=3)
    answer = {"name": "Bran", "options": ["Adaptable"], "choice": server["Bran"]["pending"]["id"]}
    server.do("choose", server.claim("Bran"), **answer)
    assert server.send("choose", **answer).status_code == 409
    assert server["Bran"]["abilities"]["Adaptable"]["left"] == 3


def test_asking_for_a_die_stores_nothing(server):
    before = server.get("/api/log").json()
    asked = server.send("check", name="Bran", attribute="con", ask=True)
    assert asked.status_code == 202
    assert asked.json() == {"sides": 20, "prompt": "d20: Bran's Con check, 13 or less"}
    assert server.get("/api/log").json() == before


def test_a_character_with_real_dice_is_asked_for_them_on_any_screen(server):
    phone = server.claim("Bran")
    assert server.post("/api/settings", phone, own_dice={"Bran": True}).status_code == 200
    for token, name, status in [(phone, "Bran", 202), (None, "Bran", 202), (None, "Ulf", 200)]:
        answer = server.send("check", token, name=name, attribute="str", ask="as-set")
        assert answer.status_code == status
    assert server.send("hit", names=["Bran"], amount="1d6", ask="as-set").status_code == 200


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        (b"", 400, "JSON"),
        (b"[1]", 400, "JSON"),
        (b"\xff\xfe", 400, "JSON"),
        (b'{"command": ' + b"[" * 100_000, 400, "JSON"),
        (b'{"command": "hitt"}', 400, "Did you mean hit"),
        (b'{"command": "hit", "names": ["Bran"]}', 400, "amount"),
        (b'{"command": "hit", "names": ["Bran"], "amount": -3}', 400, "negative"),
        (b'{"command": "hit", "names": ["Bran"], "amount": 1, "dice": [0]}', 400, "dice"),
        (b'{"command": "hit", "names": ["Bran"], "amount": 1, "hazzard": true}', 400, "hazard"),
        (b'{"command": "undo", "entry": 99999999999999999999}', 400, "whole number"),
        (b'{"command": "aid", "name": "Bran"}', 409, "is up"),
        (b" " * (limits.REQUEST_BYTES + 1), 413, "limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_its_reason_and_changes_nothing(server, body, status, reason):
    before = server.get("/api/status").json()
    answer = server.http.post(f"{server.url}/api/commands", content=body, headers=server.headers())
    assert answer.status_code == status
    assert reason in answer.json()["error"]
    assert server.get("/api/status").json() == before


def test_players_cannot_use_up_the_gms_streams(server):
    many = httpx.Client(trust_env=False, limits=httpx.Limits(max_connections=None))
    with many, ExitStack() as open_streams:
        url, headers = f"{server.url}/api/events", server.headers(server.player)
        statuses = [
            open_streams.enter_context(many.stream("GET", url, headers=headers)).status_code
            for _ in range(limits.OPEN_STREAMS + 3)
        ]
        assert statuses[limits.OPEN_STREAMS - 1] == 200
        assert statuses[-1] == 429
        with server.stream() as response:
            assert response.status_code == 200


def test_odds_and_forecasts_are_served(server):
    assert server.get("/api/odds", name="Bran").json()["survives_drop"] == pytest.approx(0.8775)
    asked = {"name": "Wren", "fights": 4, "damage": "3d8", "house_rules": "short_rests = []"}
    found = server.post("/api/forecast", **asked).json()
    assert found["with_house_rules"][2] > found["dropped_by_fight"][2]


def test_campaigns_are_started_restored_and_switched_under_one_gm_token(server):
    backup = server.get("/api/files/backup.json").content
    assert server.gm.encode() not in backup and server.player.encode() not in backup
    thursday = server.get("/api/status").json()

    assert server.post("/api/campaigns", name="Friday", create=True).status_code == 200
    assert server.get("/api/status").json()["characters"] == []
    assert server.get("/api/status", server.player).status_code == 401
    assert server.post("/api/campaigns", name="thursday", create=True).status_code == 409
    for name in ("../elsewhere", "a/b", "NUL"):
        assert server.post("/api/campaigns", name=name, create=True).status_code == 200
    assert len(list(server.file.parent.glob("*.sawbones"))) == 5

    url = f"{server.url}/api/backups?filename=../old.json"
    assert server.http.post(url, content=backup, headers=server.headers()).status_code == 200
    assert server.get("/api/status").json() == thursday
    assert list(server.file.parent.glob("*old.sawbones"))

    server.post("/api/campaigns", name="Thursday")
    assert server.get("/api/status", server.player).status_code == 200
