"""Monsters, groups and helpers, as they are typed."""

import pytest


@pytest.fixture(autouse=True)
def _party(cli):
    cli("add Bran --hp 40 --rerolls 0 --ability Rage:2")
    cli("add Mira --hp 40 --spells 1:2")


def test_encounters_are_listed_searched_shown_and_dropped(cli):
    assert "Nothing is prepared yet" in cli("encounters")
    cli("add Ghoul --hp 2d8 --count 2 --encounter 'Old Crypt' --when-staggered Howls")
    cli("add Ghoul --hp 9 --encounter 'Old Well'")
    assert cli("encounters ghoul").splitlines() == [
        "Old Crypt: 2 × Ghoul (2d8 HP)",
        "Old Well: Ghoul (9 HP)",
    ]
    assert "Ghoul, when Staggered: Howls" in cli("encounters crypt")
    assert "Ghoul-2 appears, with 16 HP" in cli("encounter old crypt --dice 1,1,8,8")
    assert "could be" in cli.refusal("encounters old --remove")
    cli("encounters well --remove")
    assert [each["title"] for each in cli.json("encounters")["encounters"]] == ["Old Crypt"]


def test_a_blast_ends_with_the_command_that_deals_it(cli):
    assert "sawbones hit" not in cli("save Bran Mira dex --dice 3,19")
    last = cli("choose Mira accept").splitlines()[-1]
    assert last == "  sawbones hit Bran Mira AMOUNT --half passed"
    assert "40 → 33" in cli(last.removeprefix("  sawbones").replace("AMOUNT", "15"))


@pytest.mark.parametrize(
    ("line", "summary"),
    [
        ("save Bran", "save Bran"),
        ("save Bran Mira", "save Bran and Mira"),
        ("save party dexterity --modifier +2", "save Bran and Mira dex"),
        ("check Bran Mira str --modifier -2", "check Bran and Mira str"),
        ("set party luck -1", "set Bran and Mira luck -1"),
        ("level-up party --hp 1d6", "level-up Bran and Mira"),
        ("drain Bran luck 2", "drain Bran luck 2"),
        ("hit Bran 4d6 / 2", "hit Bran 4d6/2"),
        ("afflict Bran 'Marsh fever' --cures malady,regenerate", "afflict Bran Marsh fever"),
        ("wait 1 month", "wait 1 months"),
    ],
)
def test_what_is_typed_is_understood(cli, line, summary):
    assert cli.json(line)["entry"]["summary"] == summary


def test_status_shows_what_is_left_to_spend(cli):
    cli("heal Bran 1 --by Mira --spend spell-1")
    assert {"  Rage 2/2", "  Level 1 spells 1/2"} <= set(cli("status").splitlines())


def test_nobody_elses_open_choice_is_repeated(cli):
    assert "sawbones choose Mira" in cli("injure Mira 9")
    assert "Mira" not in cli("hit Bran 3")
    assert "A short rest succeeds" not in cli("end-fight")


def test_downtime_gives_its_detail_on_request(cli):
    cli("hit Bran 30 --hazard")
    told = cli("long-rest --days 60")
    assert len(told.splitlines()) == 4
    assert "Bran recovers" in cli(told.splitlines()[-1].removeprefix("  sawbones"))
