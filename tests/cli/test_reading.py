import pytest

from sawbones.cli.terminal import width


@pytest.fixture(autouse=True)
def _a_hard_day(cli):
    cli("add Bran --hp 40 --level 4 --con 13 --ability Adaptable:4")
    cli(f"add '{'龍' * 40}' --hp 99999 --con 99 --luck 99 --rerolls 99")
    cli("add Goblin --hp 7 --monster --count 2")
    cli("injure Bran 2 --dice 20")
    cli("choose Bran accept --dice 4")
    cli("injure Bran 14 --dice 4")
    cli("wait 21 hours")
    cli("hit Bran Goblin-1 20")


def test_status_tells_all_in_80_columns_without_colour(cli):
    screen = cli("status")
    assert max(map(width, screen.splitlines())) <= 80
    assert "\x1b" not in screen
    for fact in [
        "21:00",
        "in a fight",
        "wound drains in 3 h",
        "16/36",
        "Staggered",
        "Dead",
        "3 2 1 +1",
    ]:
        assert fact in screen
    assert "One usable hand" in screen
    assert screen.endswith("sawbones tend Bran\n")


def test_status_with_a_name_is_that_character_in_full(cli):
    screen = cli("status bran")
    assert "Adaptable 4 of 4" in screen
    assert "Injury 1: Arm or Hand Injury (lost: below the elbow)" in screen
    assert "Goblin" not in screen
    assert [c["name"] for c in cli.json("status bran")["characters"]] == ["Bran"]
    assert max(map(width, cli("status 龍").splitlines())) <= 80


def test_the_log_is_read_by_character_by_day_and_by_page(cli):
    def summaries(options):
        return [entry["summary"] for entry in cli.json(f"log {options}")["entries"]]

    cli("end-fight --trivial")
    cli("wait 4 hours --dice 1")
    cli("spend Bran luck")
    assert summaries("Goblin-2") == ["add Goblin"]
    assert summaries("--day 2") == ["wait 4 hours", "spend Bran luck"]
    assert summaries("--before 3 --last 1") == [f"add {'龍' * 40}"]
    assert "Day 2\n  11  01:00  spend Bran luck" in cli("log")


def test_undo_says_what_it_took_back(cli):
    told = cli("undo")
    assert "Hit Bran and Goblin-1 for 20" in told
    assert "Goblin-1 dies." in told
    assert "[taken back]" in cli("log")


def test_the_demo_plays_its_scene_and_keeps_nothing(cli):
    before = cli.json("status")
    scene = cli("demo --text")
    assert "Mostly Dead" in scene
    assert "Took back" in scene
    assert cli.json("status") == before
