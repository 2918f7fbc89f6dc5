"""What a blocked undo advises."""

import re
from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sawbones import BadInput, Refused
from tests.table import Table


@pytest.fixture(autouse=True)
def _wren(table):
    table.add("Wren", 20, abilities={"Tricks": 4})


def blocked(table, entry=2):
    with pytest.raises(Refused, match="is in the way") as raised:
        table.undo(entry)
    return raised.value


def test_the_set_gives_back_only_that_entrys_share(table):
    table.hit("Wren", 12).spend("Wren", "Tricks").hit("Wren", 5).spend("Wren", "Tricks")
    assert blocked(table).fix == ("set", "Wren", "hp", "15")
    assert blocked(table, 3).fix == ("set", "Wren", "Tricks", "3")


def test_damage_past_zero_counts_in_full(table):
    assert blocked(table.hit("Wren", 12).hit("Wren", 9)).fix == ("set", "Wren", "hp", "11")


def test_healing_past_the_maximum_is_lost(table):
    table.hit("Wren", 10).heal("Wren", 15).hit("Wren", 6)
    assert blocked(table).reason.endswith("Wren's hp would still be 14.")


def test_nobody_is_raised_who_would_have_fallen_anyway(table):
    refusal = blocked(table.hit("Wren", 5).hit("Wren", 30))
    assert refusal.reason.endswith("Without it, Wren's hp would still be 0.")
    assert refusal.fix == ()


def test_no_number_is_guessed_past_a_rest(table):
    table.hit("Wren", 10).hit("Wren", 4).end_fight()
    refusal = blocked(table.short_rest("Wren", successes=1).choose("Wren", "hp"))
    assert refusal.reason.endswith("Before entry 2, Wren's hp was 20.")
    assert refusal.fix == ()


def test_a_monster_that_would_have_lived_is_revived_first(table):
    table.add("Ogre", 9, monster=True).hit("Ogre", 5).hit("Ogre", 6)
    assert blocked(table, 3).reason.endswith("Instead, revive Ogre and set Ogre's hp to 3.")


def test_an_injury_is_cured_only_while_it_lasts(table):
    table.injure("Wren", 15, dice=[2]).hit("Wren", 1)
    assert blocked(table).fix == ("cure", "Wren", "fiat", "1")
    assert "cure Wren's" not in blocked(table.cure("Wren", "fiat")).reason


def move(verb, *arguments, **fields):
    return st.tuples(st.just(verb), st.tuples(st.just("Wren"), *arguments), st.just(fields))


AMOUNTS = st.integers(0, 25)
MOVES = st.one_of(
    move("hit", AMOUNTS, hazard=True),
    move("hit", st.integers(1, 6), hazard=True),
    move("heal", AMOUNTS),
    move("spend", st.sampled_from(["Tricks", "luck"])),
    move("set", st.sampled_from(["hp", "luck", "Tricks"]), st.integers(1, 4)),
    move("set", st.just("max-hp"), st.integers(10, 30)),
    move("level_up", st.integers(1, 6)),
    move("long_rest"),
    move("kill"),
)


def played(moves):
    """The table, and those of the moves that it took."""
    table, taken = Table(loose=True).add("Wren", 20, abilities={"Tricks": 4}), []
    for verb, arguments, fields in moves:
        with suppress(Refused, BadInput):
            getattr(table, verb)(*arguments, **fields)
            taken.append((verb, arguments, fields))
    return table, taken


@settings(max_examples=400)
@given(st.lists(MOVES, min_size=3, max_size=7), st.integers(0, 1))
def test_a_suggested_value_is_that_of_play_without_the_entry(moves, skipped):
    table, taken = played(moves)
    assume(len(taken) > skipped + 1)
    other, others = played(taken[:skipped] + taken[skipped + 1 :])
    with table, other:
        assume(len(others) == len(taken) - 1)
        wren = other["Wren"]
        truth = {"hp": wren.hp, "luck": wren.luck, "Tricks": wren.abilities["Tricks"].left}
        try:
            table.undo(skipped + 2)
        except Refused as refusal:
            for pool, value in re.findall(r"s (\w+) (?:to|would still be) (\d+)", refusal.reason):
                assert truth[pool] == int(value)
