import pytest

from sawbones import DieNeeded, events
from tests.rules.moments import DAY, give, rows, span, the, told


@pytest.fixture
def bran(table):
    return table.add("Bran", hp=40, level=4, con=13, abilities={"Adaptable": 4}, spells={1: 2})


@pytest.mark.parametrize(("inn", "sides"), [(False, 6), (True, 4)])
def test_a_long_rest_takes_1d6_days_or_1d4_at_an_inn(bran, inn, sides):
    with pytest.raises(DieNeeded) as asked:
        bran.long_rest(inn=inn)
    assert (asked.value.sides, asked.value.purpose.who) == (sides, "Bran")
    bran.long_rest(inn=inn, dice=[sides])
    assert (bran.status.minutes, bran["Bran"].long_rest_days_left) == (sides * DAY, None)


def test_those_who_begin_together_share_one_roll(bran):
    with pytest.raises(DieNeeded) as asked:
        bran.add("Wren", hp=12).long_rest()
    assert asked.value.purpose.who == ""
    bran.long_rest(days=0, dice=[5])
    assert (bran["Bran"].long_rest_days_left, bran["Wren"].long_rest_days_left) == (5, 5)
    assert the(bran, events.LongRestBegun).names == ("Bran", "Wren")


def test_a_long_rest_brings_all_five_benefits(bran):
    bran.edit("Bran", {"hp": 7, "Adaptable": 0, "spell-1": 1, "rerolls": 1, "luck": 5})
    rested = bran.drain("Bran", "str", 4).long_rest(dice=[2, 3])["Bran"]
    assert [ability.left for ability in rested.abilities.values()] == [4, 2]
    assert (rested.rerolls, rested.attributes["str"], rested.luck) == (4, 10, 6)
    assert rested.hp == 7 + 16 + 3 + 1
    finished = the(bran, events.LongRestFinished)
    assert (finished.abilities, finished.rerolls, finished.attributes) == (True, True, True)
    assert span(finished.luck) == (5, 6, 12)
    assert span(the(bran, events.Recovered).hp) == (7, 27, 40)


def test_the_unhurt_roll_no_d4_and_are_told_of_nothing_restored(bran):
    bran.drain("Bran", "str", 0).long_rest(dice=[1])
    finished = the(bran, events.LongRestFinished)
    assert (finished.abilities, finished.rerolls, finished.attributes) == (False, False, False)
    assert (bran["Bran"].luck, told(bran, events.Recovered)) == (12, [])


def test_the_bonus_die_is_a_d4_and_hp_stop_at_the_maximum(bran):
    with pytest.raises(DieNeeded) as asked:
        bran.set("Bran", "hp", 39).long_rest(dice=[1])
    assert asked.value.sides == 4
    assert bran.long_rest(dice=[1, 4])["Bran"].hp == 40


def test_a_poor_con_takes_nothing_off(bran):
    assert bran.edit("Bran", {"hp": 20, "con": 3}).long_rest(dice=[1, 1])["Bran"].hp == 31


def test_con_is_back_before_hp_is_worked_out(bran):
    bran.edit("Bran", {"hp": 20, "con": 17}).drain("Bran", "con", 4)
    bran.injure("Bran", 12, dice=[3, 4, 8]).long_rest(dice=[1, 1])
    assert bran["Bran"].hp == 20 + 10 + 1 + 3


def test_a_finished_rest_ends_tears_and_head_injuries_early_and_no_others(bran):
    give(bran, "Bran", 12, 13, 15).long_rest(dice=[1])
    assert rows(bran, "Bran") == [15]
    assert [ended.by for ended in told(bran, events.InjuryEnded)] == ["rest", "rest"]


def test_a_tear_mends_with_its_own_days_if_they_come_first(bran):
    give(bran, "Bran", 12).long_rest(days=3, dice=[6])
    assert (rows(bran, "Bran"), bran["Bran"].attributes["str"]) == ([], 10)


def test_an_unfinished_rest_brings_nothing(bran):
    bran.edit("Bran", {"hp": 7, "luck": 5}).long_rest(days=2, dice=[3])
    assert (bran["Bran"].hp, bran["Bran"].luck, bran["Bran"].long_rest_days_left) == (7, 5, 1)


@pytest.mark.parametrize("trivial", [False, True])
def test_each_fight_adds_a_day(bran, trivial):
    bran.long_rest(days=1, dice=[3]).end_fight(trivial=trivial).end_fight(trivial=trivial)
    assert bran["Bran"].long_rest_days_left == the(bran, events.LongRestExtended).days_left == 4
    assert bran.long_rest().status.minutes == 5 * DAY


def test_neither_a_hazard_nor_the_fight_of_others_adds_a_day(bran):
    bran.long_rest(days=0, dice=[3]).hit("Bran", 1, hazard=True)
    assert bran.leave("Bran", resting=True).end_fight()["Bran"].long_rest_days_left == 3


def test_a_rest_is_given_up_after_24_hours_without_rest_but_its_days_stay_counted(bran):
    give(bran.set("Bran", "hp", 7), "Bran", 15).long_rest(days=2, dice=[3])
    assert bran.wait(23, "hours").wait(59, "minutes")["Bran"].long_rest_days_left == 1
    rester = bran.wait(1, "hours")["Bran"]
    assert (rester.long_rest_days_left, rester.hp, rester.injuries[0].rest_days_left) == (
        None,
        7,
        1,
    )
    assert the(bran, events.LongRestGivenUp).minutes == 3 * DAY


def test_a_day_of_rest_starts_the_24_hours_anew(bran):
    bran.long_rest(days=0, dice=[3]).wait(23, "hours").long_rest(days=1).wait(23, "hours")
    assert bran["Bran"].long_rest_days_left == 2


def test_long_rests_may_follow_one_another_at_once(bran):
    bran.set("Bran", "luck", 5).long_rest(dice=[1]).long_rest(dice=[2])
    assert (bran["Bran"].luck, bran.status.minutes) == (7, 3 * DAY)


def test_one_thing_restored_among_several_is_told(bran):
    bran.spend("Bran", "spell-1").drain("Bran", "str", 0).drain("Bran", "dex", 1)
    finished = the(bran.long_rest(dice=[1]), events.LongRestFinished)
    assert (finished.abilities, finished.attributes) == (True, True)
