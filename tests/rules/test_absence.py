import pytest
from msgspec.structs import replace

from sawbones import events
from tests.rules.moments import DAY, give, refused, the
from tests.table import Table


def hurt(table):
    table.add("Bran", 40).add("Wren", 40).hit("Wren", 30, hazard=True).spend("Wren", "luck")
    return give(table, "Wren", 1, 8, 15)


@pytest.mark.parametrize("rules", ["", "away_timers_run = true"])
@pytest.mark.parametrize("hours", [10, 49, 100])
def test_catching_up_gives_what_being_left_resting_would_have(rules, hours):
    dice = [2, 4, 2, 3, 2][: {10: 1, 49: 3, 100: 5}[hours]]
    with Table(rules) as left, Table(rules) as missed:
        hurt(left).leave("Wren", inn=True, dice=dice[:1]).wait(hours, "hours", dice=dice[1:])
        hurt(missed).leave("Wren").wait(hours, "hours")
        assert missed["Wren"].missed_minutes == hours * 60
        missed.rejoin("Wren", rested=True, inn=True, dice=dice)
        assert replace(missed.party, last_id=0) == replace(left.rejoin("Wren").party, last_id=0)


def test_time_is_caught_up_once(table):
    hurt(table).leave("Wren").wait(1, "days").rejoin("Wren", rested=True, dice=[1, 1])
    before = table["Wren"]
    assert table.leave("Wren").rejoin("Wren", rested=True)["Wren"] == before


def test_a_wound_drains_in_the_time_caught_up_and_the_clock_stays(table):
    give(table.add("Bran", 9).add("Wren", 9), "Wren", 14).leave("Wren").wait(5, "days")
    table.rejoin("Wren", rested=True, dice=[6, 10, 4])
    assert (the(table, events.Died).minutes, table.status.minutes) == (DAY, 5 * DAY)


def test_only_those_who_are_up_catch_up_and_not_in_a_fight(table):
    hurt(table).leave("Wren").wait(1, "days").hit("Bran", 1)
    with refused("end-fight"):
        table.rejoin("Wren", rested=True)
    with refused(match="must be up"):
        table.end_fight().hit("Wren", 99, hazard=True).rejoin("Wren", rested=True)
