import pytest

from sawbones import BadInput, State, events
from sawbones.rules.clock import drains_ahead
from tests.rules.moments import DAY, HOUR, give, rows, the, told


@pytest.fixture
def pair(table):
    return table.add("Bran", hp=40, rerolls=0).add("Wren", hp=12)


@pytest.mark.parametrize("row", [5, 6, 15, 16])
def test_only_days_of_rest_mend_and_they_add_up_across_rests(pair, row):
    give(pair, "Bran", row).long_rest(dice=[2]).wait(30, "days")
    assert pair["Bran"].injuries[0].rest_days_left == 1
    pair.long_rest(dice=[4])
    ended = the(pair, events.InjuryEnded)
    assert (rows(pair, "Bran"), ended.by, ended.minutes) == ([], "rest", 33 * DAY)


def test_a_damaged_part_mends_on_the_60th_day_of_rest(pair):
    give(pair, "Bran", 1, 2, 3, 4).long_rest(days=59, dice=[6] * 10)
    assert rows(pair, "Bran") == [1, 2, 3, 4]
    assert rows(pair.long_rest("Bran", days=1), "Bran") == []


def test_no_rest_mends_a_lost_part_a_scar_or_damaged_gear(pair):
    give(pair.injure("Bran", 1, dice=[20]), "Bran", 7, 9, 10, 11, 17)
    assert rows(pair.long_rest(days=90, dice=[6] * 15), "Bran") == [1, 7, 9, 10, 11, 17]


def test_a_madness_subsides_with_elapsed_time_to_the_minute(pair):
    give(pair.wait(7, "minutes"), "Bran", 8).long_rest(dice=[1]).wait(2 * DAY - 1, "minutes")
    assert rows(pair, "Bran") == [8]
    ended = the(pair.wait(1, "hours"), events.InjuryEnded)
    assert (rows(pair, "Bran"), ended.by, ended.minutes) == ([], "time", 3 * DAY + 7)


def test_a_wound_rolls_a_fresh_d10_every_24_hours_from_its_minute(pair):
    give(pair.wait(7, "minutes"), "Bran", 14).wait(DAY - 1, "minutes")
    assert pair["Bran"].max_hp == 38
    pair.wait("d4", "days", dice=[2, 10, 3])
    assert (pair["Bran"].hp, pair["Bran"].max_hp) == (25, 25)
    assert [drain.minutes for drain in told(pair, events.WoundDrained)] == [DAY + 7, 2 * DAY + 7]


def test_two_wounds_drain_each_on_its_own_clock(pair):
    give(give(pair, "Bran", 14).wait(6, "hours"), "Bran", 14)
    assert pair.wait(18, "hours", dice=[5])["Bran"].max_hp == 31
    assert pair.wait(6, "hours", dice=[1])["Bran"].max_hp == 30


def test_a_tended_wound_drains_on_until_it_is_cured(pair):
    give(pair, "Bran", 14).wait(1, "hours").tend("Bran", dice=[2]).wait(9, "days", dice=[3, 4])
    assert (pair["Bran"].hp, pair["Bran"].max_hp, rows(pair, "Bran")) == (31, 40, [])
    ended = the(pair, events.InjuryEnded)
    assert (ended.by, ended.minutes) == ("tending", 2 * DAY + HOUR)


def test_a_drain_in_the_minute_of_the_cure_comes_first_and_can_kill(pair):
    give(pair, "Wren", 14).tend("Wren", dice=[1])
    assert pair.status.next_deadline.harmful
    assert pair.wait(1, "days", dice=[10])["Wren"].state is State.DEAD
    assert rows(pair, "Wren") == [14]


def test_a_wound_cured_before_its_next_drain_threatens_nothing(pair):
    give(pair, "Wren", 14).wait(1, "minutes").tend("Wren", dice=[1]).wait(
        DAY - 1, "minutes", dice=[1]
    )
    assert (pair.status.next_deadline.harmful, pair.status.next_deadline.minutes_left) == (False, 1)


def test_in_one_minute_wounds_drain_then_injuries_end_then_rests_finish(pair):
    for name in ("Wren", "Bran"):
        give(pair, name, 14).tend(name, dice=[1])
    pair.long_rest(["Wren", "Bran"], dice=[1, 8, 4, 1, 2])
    kinds = (events.WoundDrained, events.InjuryEnded, events.LongRestFinished)
    assert [(type(event), event.who) for event in told(pair, kinds)] == [
        (kind, name) for kind in kinds for name in ("Bran", "Wren")
    ]
    assert (pair["Bran"].hp, pair["Wren"].hp) == (30 + 5 + 1, 6 + 3 + 2)


def test_time_stops_at_a_death_and_reports_the_dice_left_over(pair):
    give(pair, "Wren", 14).wait(9, "days", dice=[4, 6, 7, 8])
    assert (pair["Wren"].state, pair.status.minutes) == (State.DEAD, 2 * DAY)
    assert the(pair, events.Died).cause == "wound"
    assert the(pair, events.TimePassed).cut_short
    assert the(pair, events.DiceLeftOver).faces == (7, 8)


def test_surplus_dice_are_refused_when_nobody_died(pair):
    with pytest.raises(BadInput, match="left over"):
        give(pair, "Wren", 14).wait(1, "days", dice=[4, 6])


def test_a_second_wound_does_not_drain_the_dead(pair):
    give(pair, "Wren", 14, 14).wait(1, "days", dice=[8])
    assert len(told(pair, events.WoundDrained)) == 1


def test_a_rest_cut_short_by_a_death_resumes_where_it_stopped(pair):
    give(pair, "Wren", 14).wait(18, "hours")
    give(pair, "Bran", 15).long_rest(dice=[5, 10])
    assert (pair.status.minutes, pair["Bran"].long_rest_days_left) == (DAY, 5)
    pair.long_rest()
    assert the(pair, events.InjuryEnded).minutes == 3 * DAY + 18 * HOUR
    assert pair.status.minutes == 5 * DAY + 18 * HOUR


def test_the_dead_do_not_tick(pair):
    before = give(pair, "Wren", 8, 14).kill("Wren")["Wren"]
    assert pair.long_rest(days=6, dice=[6])["Wren"] == before


def test_for_those_not_resting_the_same_days_are_ordinary_time(pair):
    give(pair.set("Wren", "hp", 3), "Wren", 8, 15).long_rest("Bran", dice=[4])
    assert (rows(pair, "Wren"), pair["Wren"].hp) == ([15], 3)
    assert pair["Wren"].injuries[0].rest_days_left == 3


def test_the_timers_of_one_who_is_away_stand_still(pair):
    pair.end_fight().short_rest("Wren", successes=0).long_rest(days=0, dice=[2])
    before = give(pair, "Wren", 8, 14, 15)["Wren"]
    assert pair.leave("Wren").long_rest().wait(30, "days").rejoin("Wren")["Wren"] == before


@pytest.mark.parametrize(("inn", "place"), [(False, "camp"), (True, "inn")])
def test_one_left_resting_takes_rest_after_rest_while_the_others_go_on(pair, inn, place):
    give(pair.set("Wren", "luck", 1), "Wren", 15).leave("Wren", resting=True, inn=inn, dice=[2])
    pair.wait(36, "hours")
    assert pair["Wren"].injuries[0].rest_days_left == 2
    wren = pair.wait(36, "hours", dice=[4])["Wren"]
    assert (wren.injuries, wren.luck, wren.long_rest_days_left) == ([], 2, 3)
    assert the(pair, events.LongRestBegun).place == wren.left_resting == place


def test_a_wound_drains_one_left_resting(pair):
    give(pair, "Wren", 14).leave("Wren", resting=True, dice=[6]).wait(5, "days", dice=[10])
    assert (pair["Wren"].state, pair.status.minutes) == (State.DEAD, DAY)


def test_one_left_resting_who_is_knocked_down_rests_no_more(pair):
    give(pair, "Wren", 15).leave("Wren", resting=True, dice=[2]).hit("Wren", 99, hazard=True)
    wren = pair.wait(5, "days")["Wren"]
    assert (wren.hp, wren.long_rest_days_left, wren.injuries[0].rest_days_left) == (0, None, 3)


@pytest.mark.parametrize(("horizon", "days"), [(2, [1, 2]), (9, [1, 2, 3])])
def test_drains_are_foreseen_up_to_the_cure_or_the_horizon(pair, horizon, days):
    wound, scar = give(pair, "Bran", 14, 7).tend("Bran", dice=[3]).party.characters[0].injuries
    assert list(drains_ahead(wound, horizon * DAY)) == [day * DAY for day in days]
    assert not drains_ahead(scar, horizon * DAY)
