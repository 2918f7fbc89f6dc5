"""The odds agree with seeded play: by the book, and under every setting that a house can change."""

from functools import cache, partial
from typing import get_args

import pytest

from sawbones.model.injury_table import Row
from sawbones.model.ruleset import Ruleset
from sawbones.odds import forecast, odds
from tests.odds import play
from tests.table import Table

PLAN = {"fights": 2, "damage": "2d6", "days": 3}
FIGURES = ["drop", "Luck save", "short rests", "untended", "tended", "forecast", "camp", "inn"]

SETTINGS = {
    "check_die": "30",
    "always_fails_from": "5",
    "skill_bonus": "5",
    "skill_cap": "3",
    "modifiers": "[[4, -3], [99, 6]]",
    "points_per_further_modifier": "1\nmodifiers = [[4, -3], [6, 0]]",
    "attribute_floor": "14",
    "default_attribute": "3",
    "starting_luck": "2",
    "luck_per_level": "4.0",
    "luck_save_cap": "3",
    "luck_save_cost": "5",
    "luck_floor_per_level": "5.0",
    "rerolls_per_level": "0.0",
    "hireling_rerolls_per_level": "2.0",
    "rerolls_per_roll": "2",
    "staggered_at": "0.9",
    "magic_wakes_the_down": "true",
    "aid_minutes": '"1d2+299"\n[injuries.wound]\nevery_hours = 6',
    "waking_hp": "9",
    "short_rests": "[1]",
    "short_rest_needs_fight": "false",
    "short_rest_heals": "0.2",
    "rests_return": '"dawn"\nrests_return_hours = 72',
    "rests_return_hours": "25",
    "dawn_hour": '0\nrests_return = "dawn"',
    "round_healing": '"up"',
    "camp_days": '"2d6"',
    "inn_days": "1",
    "long_rest_shares_roll": "false",
    "fight_adds_days": "9",
    "long_rest_lapses_hours": "1",
    "long_rest_luck": "5",
    "long_rest_heals": "0.9",
    "long_rest_bonus_hp": '"3d6"',
    "long_rest_ends_attribute_injuries": "false",
    "away_timers_run": "true",
    "body_part_days": "2",
    "injury_die": '"1d60"',
}
ROW_SETTINGS = {
    "rolls": 'minor_scar.rolls = "20"\nshock.rolls = "16-19"',
    "name": 'wound.name = "Rot"',
    "effect": 'wound.effect = "It stinks."',
    "cures": 'wound.cures = ["malady"]',
    "lost_cures": 'arm.lost_cures = ["malady"]',
    "disadvantage": 'muscle.disadvantage = [{ attribute = "will" }, { attribute = "con" }]',
    "check_on": 'muscle.check_on = "damage"\nmuscle.check_with = ["con"]',
    "check_with": 'ribs.check_with = ["str"]',
    "miss_chance": "eye.miss_chance = 90",
    "extents": 'arm.extents = ["thumb"]',
    "pair": "ear.pair = 1",
    "days": 'brain.days = "1d4+8"',
    "needs_rest": "muscle.needs_rest = false",
    "severities": 'brain.severities = ["grave"]',
    "question": 'weapon.question = "Which?"',
    "answers": 'weapon.answers = ["magical"]\narmour.answers = ["none"]',
    "magic_escapes": 'weapon.answers = ["magical"]\nweapon.magic_escapes = 100',
    "attributes": 'muscle.attributes = ["con", "con", "will"]',
    "loss": 'muscle.loss = "1d4+6"',
    "drain": 'wound.drain = "1d20"',
    "every_hours": "wound.every_hours = 9",
    "tending_days": 'wound.tending_days = "1d6+2"',
}
HOUSE_RULES = {name: f"{name} = {value}" for name, value in SETTINGS.items()} | {
    f"injuries.{name}": f"[injuries]\n{rows}" for name, rows in ROW_SETTINGS.items()
}


def by_step(chances, last):
    return dict(enumerate(chances[:last], start=1))


def parties(rules):
    """Wren with an ear lost and Con torn; then with a wound too, whose next drain is near."""
    with Table(rules, loose=True, seed=4) as table:
        table.add("Wren", hp=26, level=2, con=14).hit("Wren", 9).end_fight(trivial=True)
        if table.injure("Wren", "ear", dice=[20])["Wren"].pending:
            table.choose("Wren", "accept")
        table.injure("Wren", "muscle", dice=[3, 2, 8])
        hurt = table.injure("Wren", "brain").party
        table.injure("Wren", "wound", dice=[6]).wait(1, "hours")
        return hurt, table.party


@cache
def figures(rules):
    """For each figure: a party, a story to play with it, and what the odds expect of that."""
    hurt, wounded = parties(rules)
    found, with_wound = odds(hurt, "Wren"), odds(wounded, "Wren")
    rests = {(n, found.short_rest_hp): chance for n, chance in found.short_rest_success.items()}
    kills, dropped = with_wound.wound_kills, forecast(hurt, "Wren", **PLAN).dropped_by_fight
    return {
        "drop": (wounded, play.a_drop, with_wound.drop | {"passed": with_wound.survives_drop}),
        "Luck save": (hurt, play.a_luck_save, {"kept": found.luck_save.with_reroll}),
        "short rests": (hurt, play.each_short_rest, rests),
        "untended": (wounded, play.a_wound_left_alone, by_step(kills.untended_by_day, 8)),
        "tended": (wounded, play.a_wound_tended, {"dead": kills.tended}),
        "forecast": (hurt, partial(play.days_of_fights, **PLAN), by_step(dropped, 6)),
        **{
            place: (hurt, partial(play.resting_until_fit, place=place), by_step(chances, 14))
            for place, chances in found.fit_by_day.items()
        },
    }


@cache
def by_the_book(figure, games):
    party, story, _ = figures("")[figure]
    return play.played(party, story, games)


@pytest.mark.parametrize("figure", FIGURES)
def test_each_figure_is_how_often_it_happens(figure):
    assert list(figures("")) == FIGURES
    play.assert_as_often(by_the_book(figure, 600), figures("")[figure][2])


def test_no_setting_is_left_out():
    assert {*SETTINGS, "injuries"} == set(Ruleset.__struct_fields__)
    of_rows = {field for shape in get_args(Row) for field in shape.__struct_fields__}
    assert {*ROW_SETTINGS, "key"} == of_rows


@pytest.mark.parametrize("setting", HOUSE_RULES)
def test_the_odds_follow_a_setting_or_it_changes_no_game(setting):
    for figure, (party, story, expected) in figures(HOUSE_RULES[setting]).items():
        if expected == pytest.approx(figures("")[figure][2]):
            assert play.played(party, story, 12) == by_the_book(figure, 12), figure
        else:
            play.assert_as_often(play.played(party, story, 120), expected)


@pytest.mark.parametrize(("hours", "fights"), [(8, 4), (48, 2), (49, 4), (168, 1)])
def test_a_forecast_waits_for_rests_to_come_back(hours, fights):
    with Table(f"rests_return_hours = {hours}") as table:
        party = table.add("Wren", hp=30, con=15, will=12).party
    plan = {"fights": fights, "damage": "2d4", "days": 12 // fights}
    expected = by_step(forecast(party, "Wren", **plan).dropped_by_fight, 12)
    play.assert_as_often(play.played(party, partial(play.days_of_fights, **plan), 200), expected)
