"""Every setting of the ruleset changes play."""

import pytest

from sawbones import State, events
from sawbones.model.ruleset import Ruleset
from tests.rules.moments import DAY, HOUR, give, refused, rows, the
from tests.table import Table


def bran(table, **sheet):
    return table.add("Bran", **{"hp": 40, "level": 4} | sheet)


def hurt(table):
    """Bran has lost 31 HP in a fight."""
    return bran(table).hit("Bran", 31).end_fight()


def dying(table):
    return bran(table).set("Bran", "state", "dying")


def target(table):
    return the(table, events.Tested).test.target


def first_die(table, kind):
    return the(table, kind).roll.notation


def back_in(table):
    hurt(table).wait(2, "hours").short_rest("Bran", successes=1)
    return table["Bran"].coming_back["rest-3"] // HOUR


def short_rested(table):
    return hurt(table).short_rest("Bran", successes=1).choose("Bran", "hp")["Bran"].hp


def long_rested(table):
    return hurt(table).long_rest(dice=[1, 1])["Bran"].hp


def saved(table):
    return bran(table, luck=5).save("Bran", dice=[1])["Bran"].luck


def skilled(table):
    return target(bran(table, dex=15).check("Bran", "dex", skilled=True))


def resting(table):
    return bran(table).long_rest(days=0, dice=[3])


# A house rule, a moment of play, what it gives by the book, and what under the rule.
RULES = [
    (
        "check_die = 30",
        lambda t: the(bran(t).check("Bran", "str"), events.Tested).rolls[0].notation,
        "d20",
        "d30",
    ),
    ("always_fails_from = 18", lambda t: target(bran(t, str=25).check("Bran", "str")), 19, 17),
    ("skill_bonus = 3", skilled, 16, 18),
    ("skill_cap = 15", skilled, 16, 15),
    ("modifiers = [[9, 0], [12, 2]]", lambda t: bran(t)["Bran"].bonus_checks, 0, 2),
    ("points_per_further_modifier = 1", lambda t: bran(t, con=22)["Bran"].bonus_checks, 5, 7),
    (
        "attribute_floor = 3",
        lambda t: bran(t).drain("Bran", "str", 50)["Bran"].attributes["str"],
        1,
        3,
    ),
    ("default_attribute = 8", lambda t: bran(t)["Bran"].attributes["cha"], 10, 8),
    ("starting_luck = 5", lambda t: bran(t)["Bran"].luck, 12, 7),
    ("luck_per_level = 1.0", lambda t: bran(t).level_up("Bran", 1)["Bran"].luck, 13, 15),
    ("luck_save_cap = 9", lambda t: target(bran(t).save("Bran")), 12, 9),
    ("luck_save_cost = 2", saved, 4, 3),
    ("luck_floor_per_level = 1.25", saved, 4, 5),
    ("rerolls_per_level = 0.5", lambda t: bran(t)["Bran"].rerolls, 4, 2),
    ("hireling_rerolls_per_level = 0.25", lambda t: bran(t, hireling=True)["Bran"].rerolls, 0, 1),
    (
        "rerolls_per_roll = 0",
        lambda t: bool(bran(t).save("Bran", dice=[20])["Bran"].pending),
        True,
        False,
    ),
    ("staggered_at = 0.2", lambda t: hurt(t)["Bran"].staggered, True, False),
    (
        "magic_wakes_the_down = true",
        lambda t: "heal" in bran(t).drop("Bran")["Bran"].options,
        False,
        True,
    ),
    ('aid_minutes = "1d3+10"', lambda t: dying(t).aid("Bran", dice=[2, 17]).status.minutes, 2, 12),
    ("waking_hp = 5", lambda t: dying(t).aid("Bran", dice=[2, 17])["Bran"].hp, 1, 5),
    ("waking_hp = 5", lambda t: dying(t).heal("Bran", 2, dice=[17])["Bran"].hp, 2, 5),
    ("waking_hp = 50", lambda t: dying(t).revive("Bran")["Bran"].hp, 1, 40),
    ("waking_hp = 50", lambda t: dying(t).aid("Bran", dice=[2, 17])["Bran"].hp, 1, 40),
    (
        "short_rests = [1, 4, 4]",
        lambda t: hurt(t).short_rest("Bran")["Bran"].short_rests,
        [2, 1],
        [4, 1],
    ),
    (
        "short_rest_needs_fight = false",
        lambda t: "short-rest" in bran(t)["Bran"].options,
        False,
        True,
    ),
    ("short_rest_heals = 1.0", short_rested, 24, 40),
    ('rests_return = "dawn"', back_in, 24, 4),
    ("rests_return_hours = 8", back_in, 24, 8),
    ('dawn_hour = 1\nrests_return = "dawn"', back_in, 24, 23),
    ('round_healing = "up"', short_rested, 24, 25),
    ('round_healing = "up"', long_rested, 25, 26),
    ('camp_days = "1d6+7"', lambda t: resting(t)["Bran"].long_rest_days_left, 3, 10),
    ('camp_days = "1d6-5"', lambda t: resting(t)["Bran"].long_rest_days_left, 3, 1),
    (
        'inn_days = "2d2"',
        lambda t: first_die(bran(t).long_rest(inn=True), events.LongRestBegun),
        "1d4",
        "2d2",
    ),
    (
        "long_rest_shares_roll = false",
        lambda t: len(bran(t).add("Wren", hp=9).long_rest(days=0).result.events),
        1,
        2,
    ),
    ("fight_adds_days = 3", lambda t: resting(t).end_fight()["Bran"].long_rest_days_left, 4, 6),
    ("fight_adds_days = 0", lambda t: len(resting(t).end_fight().result.events), 2, 1),
    (
        "long_rest_lapses_hours = 48",
        lambda t: resting(t).wait(47, "hours")["Bran"].long_rest_days_left,
        None,
        3,
    ),
    ("long_rest_luck = 3", lambda t: bran(t).set("Bran", "luck", 1).long_rest()["Bran"].luck, 2, 4),
    ("long_rest_heals = 0.0", long_rested, 25, 10),
    ('long_rest_bonus_hp = "1d4+5"', long_rested, 25, 30),
    (
        "long_rest_ends_attribute_injuries = false",
        lambda t: rows(give(bran(t), "Bran", 12).long_rest(dice=[1]), "Bran"),
        [],
        [12],
    ),
    (
        "away_timers_run = true",
        lambda t: rows(give(bran(t), "Bran", 8, 15).leave("Bran").wait(3, "days"), "Bran"),
        [8, 15],
        [15],
    ),
    (
        "body_part_days = 14",
        lambda t: give(bran(t), "Bran", 1)["Bran"].injuries[0].rest_days_left,
        60,
        14,
    ),
    (
        'injury_die = "1d30"',
        lambda t: first_die(bran(t).injure("Bran"), events.RowChosen),
        "1d20",
        "1d30",
    ),
    (
        "injuries.eye.days = 7",
        lambda t: give(bran(t), "Bran", 1)["Bran"].injuries[0].rest_days_left,
        60,
        7,
    ),
    (
        "injuries.eye.miss_chance = 50",
        lambda t: (
            the(
                give(bran(t), "Bran", 1).attempt("Bran", "attack", dice=[50]), events.Attempted
            ).outcome
        ),
        "goes ahead",
        "missed",
    ),
    (
        "injuries.ear.pair = 1",
        lambda t: len(
            bran(t, rerolls=0).injure("Bran", 4, dice=[20]).injure("Bran", 4)["Bran"].injuries
        ),
        2,
        1,
    ),
    (
        "injuries.weapon.magic_escapes = 90",
        lambda t: rows(bran(t).injure("Bran", 9).choose("Bran", "magical", dice=[90]), "Bran"),
        [9],
        [],
    ),
    (
        "injuries.ankle.needs_rest = false",
        lambda t: rows(give(bran(t), "Bran", 15).wait(3, "days"), "Bran"),
        [15],
        [],
    ),
    (
        "injuries.muscle.needs_rest = false",
        lambda t: rows(give(bran(t), "Bran", 12).wait(3, "days"), "Bran"),
        [12],
        [],
    ),
    (
        "injuries.brain.needs_rest = true",
        lambda t: rows(give(bran(t), "Bran", 8).wait(3, "days"), "Bran"),
        [],
        [8],
    ),
    ('injuries.wound.drain = "1d10+3"', lambda t: give(bran(t), "Bran", 14)["Bran"].max_hp, 38, 35),
    (
        "injuries.wound.every_hours = 12",
        lambda t: give(bran(t), "Bran", 14)["Bran"].injuries[0].minutes_to_drain,
        DAY,
        12 * HOUR,
    ),
    (
        'injuries.wound.tending_days = "1d3-3"',
        lambda t: give(bran(t), "Bran", 14).tend("Bran", dice=[2])["Bran"].injuries[0].minutes_left,
        2 * DAY,
        DAY,
    ),
]


@pytest.mark.parametrize(
    ("rule", "moment", "by_the_book", "by_the_rule"), RULES, ids=[rule for rule, *_ in RULES]
)
def test_a_house_rule_changes_play(rule, moment, by_the_book, by_the_rule):
    with Table(loose=True) as book, Table(rule, loose=True) as house:
        assert (moment(book), moment(house)) == (by_the_book, by_the_rule)


def test_every_setting_is_tried_above():
    tried = {rule.split()[0].partition(".")[0] for rule, *_ in RULES}
    assert tried == set(Ruleset.__struct_fields__)


def test_new_rules_apply_from_now_and_old_injuries_keep_their_terms(table):
    give(bran(table), "Bran", 14).house_rules("injuries.wound.drain = 1")
    assert the(table, events.RulesChanged).differences
    table.injure("Bran", 14).wait(1, "days", dice=[9])
    assert table["Bran"].max_hp == 40 - 2 - 1 - 9 - 1


def test_magic_that_wakes_the_down_does_so_in_a_fight_with_no_death_check(table):
    bran(table.house_rules("magic_wakes_the_down = true")).hit("Bran", 99).heal("Bran", 4, dice=[7])
    assert (table["Bran"].state, table["Bran"].hp, rows(table, "Bran")) == (State.UP, 4, [7])
    with refused("revive", "Bran"):
        table.kill("Bran").heal("Bran", 4)


def test_a_failure_can_be_rerolled_as_often_as_the_house_allows(table):
    bran(table.house_rules("rerolls_per_roll = 2")).injure("Bran", 1, note="left", dice=[20])
    assert table.choose("Bran", "reroll", dice=[20])["Bran"].injuries == []
    (eye,) = table.choose("Bran", "reroll", dice=[20])["Bran"].injuries
    assert (eye.lost, eye.note, table["Bran"].rerolls) == (True, "left", 2)
    assert table.save("Bran", dice=[20]).choose("Bran", "reroll", dice=[1])["Bran"].pending is None


@pytest.mark.parametrize(("tries", "dice"), [(0, []), (2, [1]), (2, [20, 20]), (3, [20, 20, 20])])
def test_so_can_a_check_of_a_short_rest(table, tries, dice):
    hurt(table.house_rules(f"rerolls_per_roll = {tries}")).short_rest("Bran", 2, dice=[1, 20])
    for die in dice:
        table.choose("Bran", "reroll", dice=[die])
    assert "reroll" not in table["Bran"].pending.options


def test_a_rest_taken_at_dawn_is_back_at_the_next(table):
    hurt(table.house_rules('rests_return = "dawn"')).wait(6, "hours").short_rest(
        "Bran", successes=1
    )
    assert table["Bran"].coming_back == {"rest-3": DAY}


def test_a_house_with_no_short_rests_points_to_the_long_one(table):
    with refused(match="long rest"):
        hurt(table.house_rules("short_rests = []")).short_rest("Bran")


def test_a_floor_does_not_lift_a_score_that_was_born_below_it(table):
    bran(table.house_rules("attribute_floor = 5"), str=3).drain("Bran", "str", 1)
    assert table["Bran"].attributes["str"] == 3


def test_shares_are_worked_out_as_on_paper(table):
    table.house_rules('short_rest_heals = 0.28\nround_healing = "up"')
    bran(table).hit("Bran", 25).end_fight().short_rest("Bran", successes=1).choose("Bran", "hp")
    assert table["Bran"].hp == 15 + 7


def test_the_worst_of_two_miss_chances_is_rolled(table):
    give(bran(table.house_rules("injuries.ear.miss_chance = 60")), "Bran", 1, 4)
    assert the(table.attempt("Bran", "attack", dice=[60]), events.Attempted).outcome == "missed"


def test_a_rest_idle_for_longer_than_new_rules_allow_lapses_without_turning_time_back(table):
    resting(table).wait(10, "hours").house_rules("long_rest_lapses_hours = 2").wait(1, "hours")
    assert the(table, events.LongRestGivenUp).minutes == 10 * HOUR


def test_waking_hp_stop_at_the_maximum_and_are_no_gift_to_the_standing(table):
    dying(table.house_rules("waking_hp = 50")).aid("Bran", dice=[1, 17])
    assert the(table, events.Woke).hp == 40
    assert the(table.kill("Bran").revive("Bran"), events.Revived).hp == 40
    assert table.set("Bran", "hp", 1).heal("Bran", 1)["Bran"].hp == 2


def test_a_bad_leg_hampers_no_dex_check_that_is_not_about_moving(table):
    give(bran(table.house_rules('injuries.ribs.check_with = ["dex"]')), "Bran", 3, 6)
    assert the(table.hit("Bran", 1, dice=[1]), events.Tested).edge is None


def test_picks_that_new_rules_make_useless_can_only_be_given_up(table):
    hurt(table).short_rest("Bran", successes=3).house_rules("short_rest_heals = 0.0")
    with refused(match="Choose done"):
        table.choose("Bran", "hp")
