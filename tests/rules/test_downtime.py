import pytest

from sawbones import BadInput, commands, events, limits
from sawbones.engine.warnings import risks
from tests.rules.moments import DAY, HOUR, give, refused, the, told


@pytest.fixture
def pair(table):
    return table.add("Bran", hp=40).add("Wren", hp=12)


def days_left(table):
    return [character.long_rest_days_left for character in table.status.characters]


@pytest.mark.parametrize(("unit", "minutes"), [("minutes", 5), ("hours", 300), ("days", 7200)])
def test_waiting_rolls_its_amount_and_moves_the_clock(pair, unit, minutes):
    pair.wait(1, "minutes").wait("d6+1", unit, dice=[4])
    assert pair.status.minutes == 1 + minutes
    passed = the(pair, events.TimePassed)
    assert (passed.passed, passed.roll.total, passed.cut_short) == (minutes, 5, False)


@pytest.mark.parametrize(
    "pass_time",
    [lambda table: table.wait(1, "minutes"), lambda table: table.long_rest("Bran", dice=[1])],
    ids=["wait", "long rest"],
)
@pytest.mark.parametrize(
    ("scene", "fix"),
    [
        (lambda table: table.hit("Wren", 1), ["end-fight"]),
        (lambda table: table.drop("Wren"), ["examine", "Wren"]),
        (lambda table: table.drop("Wren").examine("Wren", dice=[1]), ["aid", "Wren"]),
        (lambda table: table.injure("Wren", 9), ["choose", "Wren"]),
        (lambda table: table.drop("Wren").examine("Wren", dice=[20]), ["choose", "Wren"]),
    ],
    ids=["fight", "down", "dying", "choice", "reroll"],
)
def test_time_waits_for_what_is_unsettled(pair, pass_time, scene, fix):
    scene(pair)
    with refused(*fix):
        pass_time(pair)
    assert not {"wait", "long-rest"} & set(pair.status.options)


def test_neither_the_dead_nor_a_body_left_behind_hold_time_up(pair):
    pair.kill("Bran").drop("Wren").leave("Wren").wait(1, "hours")
    assert pair.status.minutes == HOUR


def test_the_party_rests_without_monsters_the_dead_or_those_away(pair):
    pair.add("Ogre", hp=9, monster=True).add("Pip", hp=4, hireling=True).add("Old Tom", hp=4)
    pair.leave("Wren").kill("Old Tom").long_rest(days=0, dice=[2])
    assert days_left(pair) == [2, None, None, 2, None]


def test_a_rest_needs_somebody_to_take_it(table):
    with refused(match="nobody here"):
        table.long_rest()


def test_0_days_only_begins_the_rest(pair):
    pair.long_rest("Wren", days=0, dice=[4])
    assert (days_left(pair), pair.status.minutes) == ([None, 4], 0)
    assert [type(event) for event in pair.result.events] == [events.LongRestBegun]


def test_a_rest_is_begun_for_those_in_none_and_runs_until_all_have_finished(pair):
    pair.set("Bran", "luck", 1).long_rest("Bran", days=0, dice=[2]).long_rest(dice=[5])
    finished = [(event.who, event.minutes) for event in told(pair, events.LongRestFinished)]
    assert finished == [("Bran", 2 * DAY), ("Wren", 5 * DAY)]
    assert (days_left(pair), pair["Bran"].luck) == ([None, None], 2)


def test_the_rest_of_one_who_is_not_named_neither_sets_the_length_nor_goes_on(pair):
    pair.long_rest("Bran", days=0, dice=[6]).long_rest("Wren", dice=[2])
    assert (days_left(pair), pair.status.minutes) == ([None, None], 2 * DAY)
    assert the(pair, events.LongRestGivenUp).who == "Bran"


def test_given_days_pass_exactly_with_rest_after_rest(pair):
    pair.set("Bran", "luck", 1).long_rest("Bran", days=7, inn=True, dice=[2, 3, 4])
    assert (pair.status.minutes, days_left(pair), pair["Bran"].luck) == (7 * DAY, [2, None], 3)
    assert {begun.place for begun in told(pair, events.LongRestBegun)} == {"inn"}
    assert the(pair, events.LongRestPaused).days_left == 2


def test_no_new_rest_begins_after_the_last_day(pair):
    assert days_left(pair.long_rest(days=5, dice=[2, 3])) == [None, None]


def test_one_command_passes_only_so_many_days(pair):
    with pytest.raises(BadInput, match="shorter steps"):
        pair.wait(limits.DAYS_PER_COMMAND * 24 + 1, "hours")
    assert pair.wait(limits.DAYS_PER_COMMAND, "days").status.minutes == 3660 * DAY


def test_a_larger_party_passes_fewer_days_at_once(pair, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTER_DAYS_PER_COMMAND", 10)
    pair.add("Ogre", hp=9, monster=True)
    for how in ({"days": 6}, {"dice": [6]}):
        with pytest.raises(BadInput, match="At most 5 days"):
            pair.long_rest(**how)
    assert pair.leave("Wren").wait(10, "days").status.minutes == 10 * DAY


def warned_of(table, command):
    return [who.name for risk, who in risks(table.party, command) if risk == "wound"]


@pytest.mark.parametrize(
    ("command", "warned"),
    [
        (commands.Wait(DAY - 1, "minutes"), []),
        (commands.Wait(24, "hours"), ["Wren"]),
        (commands.Wait("4d6", "hours"), ["Wren"]),
        (commands.LongRest(), ["Wren"]),
        (commands.LongRest(days=1), ["Wren"]),
        (commands.LongRest(days=0), []),
        (commands.EndFight(), []),
    ],
)
def test_the_table_is_warned_before_time_passes_over_an_untended_drain(pair, command, warned):
    assert warned_of(give(pair, "Wren", 14), command) == warned


@pytest.mark.parametrize(
    "scene",
    [
        lambda table: table.tend("Wren", dice=[3]),
        lambda table: table.leave("Wren"),
        lambda table: table.hit("Bran", 1),
    ],
    ids=["tended", "away", "fight"],
)
def test_there_is_no_warning_when_no_untended_wound_would_drain(pair, scene):
    assert warned_of(scene(give(pair, "Wren", 14)), commands.Wait(1, "days")) == []


def test_the_warning_looks_as_far_ahead_as_the_rest_can_run(pair):
    give(pair.house_rules("injuries.wound.every_hours = 120"), "Wren", 14)
    assert warned_of(pair, commands.LongRest()) == ["Wren"]
    assert warned_of(pair, commands.LongRest(inn=True)) == []
    pair.long_rest(inn=True, days=0, dice=[4]).end_fight()
    assert warned_of(pair, commands.LongRest(inn=True)) == ["Wren"]


def test_the_longer_rest_of_one_who_is_away_does_not_stretch_the_warning(pair):
    give(pair.house_rules("injuries.wound.every_hours = 120"), "Wren", 14)
    pair.leave("Bran", resting=True, dice=[6])
    assert warned_of(pair, commands.LongRest(inn=True)) == []


@pytest.mark.parametrize(("longest", "left"), [(2, [1]), (3, []), (5, [])])
def test_one_who_finishes_early_mends_on_while_the_others_rest(pair, longest, left):
    give(pair, "Bran", 15).long_rest("Bran", days=0, dice=[1]).long_rest(dice=[longest])
    assert [injury.rest_days_left for injury in pair["Bran"].injuries] == left


def test_downtime_leaves_only_those_in_a_rest_who_would_gain_by_it(pair):
    pair.hit("Bran", 39, hazard=True).long_rest(inn=True, days=5, dice=[4, 1, 4])
    assert days_left(pair) == [3, None]
    assert the(pair, events.LongRestPaused).who == "Bran"


def test_a_first_rest_is_kept_though_it_would_give_nothing(pair):
    assert days_left(pair.long_rest(days=2, dice=[4])) == [2, 2]


def test_one_left_resting_comes_back_with_no_idle_rest(pair):
    pair.leave("Wren", resting=True, dice=[2]).wait(1, "days")
    assert days_left(pair.rejoin("Wren")) == [None, 1]
    pair.leave("Wren", resting=True).wait(2, "days", dice=[6])
    assert days_left(pair.rejoin("Wren")) == [None, None]


def test_a_month_is_thirty_days(pair):
    assert pair.wait(2, "months").status.minutes == 60 * DAY


def test_only_those_who_rested_are_told_how_long_is_left(pair):
    pair.house_rules("long_rest_lapses_hours = 48").long_rest(days=0, dice=[4])
    assert the(pair.long_rest("Wren", days=1), events.LongRestPaused).who == "Wren"
