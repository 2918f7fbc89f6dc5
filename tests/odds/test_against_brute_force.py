"""Each fast algorithm gives what the real commands give over every way the dice can fall."""

from collections import Counter, defaultdict
from itertools import product
from math import prod

import pytest

from sawbones.dice.notation import parse
from sawbones.dice.sources import Dice, Purpose
from sawbones.engine.dispatch import apply
from sawbones.model import commands as c
from sawbones.odds import forecast, odds
from sawbones.odds.enumeration import outcomes, totals
from sawbones.rules.choices import answers
from sawbones.rules.stats import bonus_checks_left, days_to_mend, lost_hp
from tests.table import Table


def close(expected):
    return pytest.approx(expected, abs=1e-12, rel=0)


def after(parties, command_for):
    """Plays the command that each party calls for, if any, and merges equal results."""
    results = defaultdict(float)
    for party, chance in parties.items():
        command = command_for(party, party.characters[0])
        branches = outcomes(lambda dice, p=party, c=command: apply(p, c, dice)[0] if c else p)
        for result, share in branches.items():
            results[result] += chance * share
    return results


def chance_that(parties, holds):
    return sum(chance for party, chance in parties.items() if holds(party.characters[0]))


def settled(parties):
    while chance_that(parties, lambda wren: wren.pending):
        parties = after(parties, lambda p, w: w.pending and c.Choose("Wren", answers(p, w)[0]))
    return parties


@pytest.mark.parametrize(
    "amount", [0, 7, "d8", "3d4+2", "2d6-5", "d4-9", "d6-d4", "2+d3-2d4+d1", "2d4-3/2"]
)
def test_totals_are_those_of_every_set_of_faces(amount):
    sides = [abs(die) for die in parse(amount).dice]
    faces = product(*(range(1, n + 1) for n in sides))
    counts = Counter(Dice(typed).roll(amount, Purpose("damage")).total for typed in faces)
    assert dict(totals(amount)) == close({total: n / prod(sides) for total, n in counts.items()})


@pytest.mark.parametrize("target", [0, 1, 9, 19, 20, 25])
def test_a_roll_against_a_target_keeps_its_chance(target):
    purpose = Purpose("check", target=target)
    found = outcomes(lambda dice: dice.roll("d20", purpose).total <= target)
    assert found.get(True, 0) == close(min(target, 20) / 20)
    assert sum(found.values()) == close(1)


@pytest.mark.parametrize(
    ("rules", "damage"),
    [
        ("", "2d3"),
        ("", "d6-2"),
        ("", "d20"),
        ("", 3),
        ("short_rests = []", "d4"),
        ('short_rests = [1, 2]\nshort_rest_heals = 0.3\nround_healing = "up"', "d4+1"),
    ],
)
def test_a_forecast_is_the_real_hits_and_rests(rules, damage):
    with Table(rules) as table:
        party = table.add("Wren", hp=11, con=13, will=8, rerolls=0).set("Wren", "hp", 9).party
    parties, expected = {party: 1.0}, []
    for fight in range(4):
        parties = after(parties, lambda _, wren: wren.is_up and c.Hit("Wren", damage))
        parties = after(parties, lambda *_: c.EndFight())
        expected.append(chance_that(parties, lambda wren: not wren.is_up))
        if fight < len(party.rules.short_rests):
            parties = after(
                parties,
                lambda p, w: w.is_up and c.ShortRest("Wren", bonus=bonus_checks_left(w, p.rules)),
            )
            parties = settled(parties)
    found = forecast(party, "Wren", fights=4, damage=damage, days=1)
    assert found.dropped_by_fight == close(expected)


@pytest.mark.parametrize(
    "rules",
    [
        "",
        "rerolls_per_roll = 3",
        'injury_die = "2d10"\n[injuries.eye]\ndrop = true',
        '[injuries.weapon]\nanswers = ["magical"]\n[injuries.wound]\ndrain = "2d4"',
    ],
)
def test_the_fates_are_the_real_examining_and_aid(rules):
    def fate(wren):
        if not wren.is_alive:
            return "dead"
        if all("Scar" in injury.name for injury in wren.injuries):
            return "scarred"
        return "maimed" if wren.injuries[0].lost else "hurt"

    with Table(f"aid_minutes = 1\n{rules}") as table:
        party = table.add("Wren", hp=6, con=8, luck=6, rerolls=2).drop("Wren").party
    parties = settled(after({party: 1.0}, lambda *_: c.Examine("Wren")))
    parties = settled(after(parties, lambda _, wren: wren.is_alive and c.Aid("Wren")))
    for name, chance in odds(party, "Wren").drop.items():
        assert chance == close(chance_that(parties, lambda wren, name=name: fate(wren) == name))


def test_a_wound_may_drain_while_aid_is_given(table):
    table.add("Wren", hp=6, con=10, rerolls=0).injure("Wren", 14, dice=[1])
    early = odds(table.party, "Wren").drop["dead"]
    late = odds(table.wait(24 * 60 - 2, "minutes").party, "Wren").drop["dead"]
    assert early == close(0.5 + 0.5 * 0.05 * 0.6)
    # A drain of 5 or more kills; a smaller one leaves less for a new wound to take.
    drained = 0.6 + sum(0.1 * 0.05 * (0.6 + lost / 10) for lost in range(1, 5))
    assert late == close(0.5 + 0.5 * (drained * 2 / 3 + 0.05 * 0.6 / 3))


@pytest.mark.parametrize("max_hp", [7, 11, 15, 19])
@pytest.mark.parametrize(("drain", "hours"), [("1d2", 24), ("1d2-1", 9), ("1d3", 36)])
def test_wounds_are_the_real_passing_days(max_hp, drain, hours):
    def dead_by_day(parties, days):
        for _ in range(days):
            parties = after(parties, lambda _, wren: wren.is_alive and c.Wait(1, "days"))
            yield chance_that(parties, lambda wren: not wren.is_alive)

    with Table(f'[injuries.wound]\ndrain = "{drain}"\nevery_hours = {hours}') as table:
        table.add("Wren", hp=max_hp)
        table.injure("Wren", 14, dice=[2]).tend("Wren", dice=[3]).wait(2, "hours")
        table.injure("Wren", 14, dice=[1]).tend("Wren", dice=[1]).wait(3, "hours")
        party = table.injure("Wren", 14, dice=[2]).party
    kills = odds(party, "Wren").wound_kills
    by_day = kills.untended_by_day[:5]
    assert by_day == close(list(dead_by_day({party: 1.0}, len(by_day))))
    *_, tended = dead_by_day(after({party: 1.0}, lambda *_: c.Tend("Wren")), 3)
    assert kills.tended == close(tended)


@pytest.mark.parametrize("hours_rested", [0, 10])
@pytest.mark.parametrize("lost", [0, 13])
@pytest.mark.parametrize(
    "rules",
    [
        "",
        'camp_days = "1d4-1"\nlong_rest_heals = 0.3\nround_healing = "up"',
        "long_rest_ends_attribute_injuries = false",
        "long_rest_ends_attribute_injuries = false\n[injuries.muscle]\nneeds_rest = false",
    ],
)
def test_days_until_fit_are_the_real_long_rests(rules, lost, hours_rested):
    def is_fit(wren):
        return not (lost_hp(wren) or any(map(days_to_mend, wren.injuries)))

    with Table(rules) as table:
        table.add("Wren", hp=20, con=16).hit("Wren", lost).end_fight()
        table.injure("Wren", 12, dice=[3, 4, 3]).injure("Wren", 16, dice=[2])
        if hours_rested:
            table.leave("Wren", resting=True, dice=[3]).wait(hours_rested, "hours").rejoin("Wren")
            table.set("Wren", "injury-1", 3)
        party = table.party
    found = odds(party, "Wren").fit_by_day["camp"][:9]
    parties, expected = {party: 1.0}, []
    for _ in found:
        parties = after(parties, lambda *_: c.LongRest(days=1))
        expected.append(chance_that(parties, is_fit))
    assert found == close(expected)
