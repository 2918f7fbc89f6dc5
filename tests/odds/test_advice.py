"""The line beside a choice."""

from typing import get_args

import pytest

from sawbones.odds.advice import Topic, advice, percent, short_rest_line


def line(table, topic):
    return advice(table.party.characters[0], table.party.rules, topic)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (1e-6, "<1%"), (0.4, "40%"), (0.9999, ">99%"), (1 - 1e-15, "100%"), (1, "100%")],
)
def test_rounding_promises_no_more_than_the_dice(chance, shown):
    assert percent(chance) == shown


def test_a_roll_is_given_with_and_without_the_reroll(table):
    table.add("Wren", hp=12, con=8, luck=11, rerolls=1)
    assert line(table, "death") == "Survives the death check: 40%, or 64% with a reroll."
    assert line(table, "luck") == "Makes a Luck (Con) save: 50%, or 75% with a reroll."
    table.spend("Wren", "reroll-die")
    assert line(table, "death") == "Survives the death check: 40%."


def test_an_offered_reroll_has_its_chance(table):
    table.add("Wren", hp=12, con=8).drop("Wren").examine("Wren", dice=[9])
    assert line(table, "choice") == "A reroll succeeds 40% of the time."


def test_a_reroll_that_cannot_succeed_is_called_a_waste(table):
    table.add("Wren", hp=12, luck=0).save("Wren", dice=[1])
    assert line(table, "choice") == "A reroll cannot succeed, so the die would be wasted."


def test_the_short_rests_that_are_left(table):
    table.add("Bran", hp=40, con=13, will=12).hit("Bran", 34).end_fight()
    assert line(table, "short-rest") == (
        "A short rest succeeds 94% on 3 checks (97% with 1 bonus), 84% on 2, 60% on 1;"
        " worth +18 HP."
    )
    bran, rules = table.party.characters[0], table.party.rules
    assert short_rest_line(bran, rules, 2 + 1) == "94% for at least one success; worth +18 HP."
    table.set("Bran", "short-rests", "1").set("Bran", "bonus-checks", 0)
    assert line(table, "short-rest") == "A short rest succeeds 60% on 1 check; worth +18 HP."
    assert line(table.set("Bran", "short-rests", "none"), "short-rest") == ""


@pytest.mark.parametrize("lost", [0, 1])
def test_a_short_rest_with_nothing_to_recover_is_called_a_waste(table, lost):
    table.add("Bran", hp=40).hit("Bran", lost).end_fight()
    assert line(table, "short-rest") == "Nothing to recover: a short rest would be wasted."
    assert line(table.spend("Bran", "reroll-die"), "short-rest").endswith("; no HP to gain.")


def test_a_reroll_for_a_pick_with_no_use_is_called_a_waste(table):
    table.add("Bran", hp=40, will=12, rerolls=3, abilities={"Adaptable": 2})
    table.hit("Bran", 34).end_fight().short_rest("Bran", dice=[1, 20, 20])
    assert line(table, "choice") == (
        "Picking hit points is worth +17 HP."
        " A reroll would be wasted: at best it wins its own die back."
    )
    table.set("Bran", "Adaptable", 1)
    assert line(table, "choice").endswith("A reroll wins a pick 60% of the time.")


def test_a_wound_tended_and_not(table):
    table.add("Wren", hp=12).injure("Wren", 14, dice=[4])
    assert line(table, "wound") == (
        "Chance that the wound kills: 68% if tended now;"
        " if not, 30% in 1 day, 79% in 2 days, 97% in 3 days."
    )
    assert line(table, "long-rest") == line(table, "wound")
    table.tend("Wren", dice=[2])
    assert line(table, "wound") == "Chance that the wound kills before it heals: 79%."


def test_a_long_rest_in_camp_against_an_inn(table):
    table.add("Wren", hp=12).hit("Wren", 1).end_fight()
    assert line(table, "long-rest") == (
        "Days until fit: camp 3, inn 2 (even odds); camp 6, inn 4 (9 times in 10)."
    )
    table.injure("Wren", 1, dice=[1])
    assert line(table, "long-rest") == "Days until fit: camp 60, inn 60."


def test_a_long_rest_with_nothing_to_restore_is_called_a_waste(table):
    table.add("Wren", hp=12).injure("Wren", 7)
    assert line(table, "long-rest") == "Fit, with nothing to restore: a long rest would be wasted."
    assert line(table.spend("Wren", "luck"), "long-rest").startswith("Fit already")


def test_there_is_no_advice_for_the_dead(table):
    table.add("Wren", hp=12).kill("Wren")
    assert {line(table, topic) for topic in get_args(Topic)} == {""}
