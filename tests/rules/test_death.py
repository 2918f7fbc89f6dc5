import pytest

from sawbones import BadInput, State, events
from tests.rules.moments import DAY, give, refused, rows, the


@pytest.fixture
def down(table):
    return table.add("Bran", hp=40).add("Wren", hp=12, con=8, rerolls=0).drop("Wren")


@pytest.fixture
def dying(down):
    return down.examine("Wren", dice=[1])


@pytest.mark.parametrize(("die", "state"), [(8, State.DYING), (9, State.DEAD)])
def test_a_con_check_tells_mostly_dead_from_all_dead(down, die, state):
    down.examine("Wren", dice=[die])
    assert (down["Wren"].state, down["Wren"].hp, down["Wren"].luck) == (state, 0, 11)
    assert down.status.minutes == 0


def test_the_death_check_uses_the_current_con(down):
    down.drain("Wren", "con", 1).examine("Wren", dice=[8])
    test = the(down, events.Tested).test
    assert (test.base, test.modifier, test.target) == (7, 0, 7)
    assert the(down, events.Died).cause == "death check"


def test_no_con_saves_from_a_20(down):
    assert down.set("Wren", "con", 22).examine("Wren", dice=[20])["Wren"].state is State.DEAD


@pytest.mark.parametrize(
    ("answer", "dice", "state", "rerolls"),
    [
        ("reroll", [8], State.DYING, 1),
        ("reroll", [9], State.DEAD, 1),
        ("accept", [], State.DEAD, 2),
    ],
)
def test_a_failed_death_check_waits_for_the_reroll(table, answer, dice, state, rerolls):
    table.add("Wren", hp=12, con=8, rerolls=2).drop("Wren").examine("Wren", dice=[9])
    assert table["Wren"].state is State.DOWN
    wren = table.choose("Wren", answer, dice=dice)["Wren"]
    assert (wren.state, wren.rerolls, wren.luck, wren.pending) == (state, rerolls, 11, None)


def test_a_body_that_cannot_be_recovered_is_dead_with_no_check(down):
    assert down.kill("Wren")["Wren"].state is State.DEAD
    assert the(down, events.Died).cause == "fiat"


def test_healing_magic_does_not_wake_the_down(down):
    with refused("examine", "Wren"):
        down.heal("Wren", 5)


@pytest.mark.parametrize("minutes", [1, 2, 3])
def test_aid_takes_1d3_minutes_wakes_at_1_hp_and_leaves_a_mark(dying, minutes):
    dying.aid("Wren", dice=[minutes, 7])
    assert (dying["Wren"].state, dying["Wren"].hp, rows(dying, "Wren")) == (State.UP, 1, [7])
    assert dying.status.minutes == the(dying, events.Woke).minutes == minutes


def test_aid_never_takes_4_minutes(dying):
    with pytest.raises(BadInput, match="d3"):
        dying.aid("Wren", dice=[4, 7])


@pytest.mark.parametrize(("amount", "hp"), [("d4-1", 1), ("d4+4", 5), ("d4+50", 12)])
def test_magic_wakes_the_dying_at_once_and_still_leaves_a_mark(dying, amount, hp):
    dying.heal("Wren", amount, dice=[1, 7])
    assert (dying["Wren"].state, dying["Wren"].hp, rows(dying, "Wren")) == (State.UP, hp, [7])
    assert dying.status.minutes == 0


def test_one_casting_wakes_two_who_each_roll_on_the_table(dying):
    dying.drop("Bran").examine("Bran", dice=[1]).heal(["Bran", "Wren"], 3, dice=[7, 17])
    assert (rows(dying, "Bran"), rows(dying, "Wren")) == ([7], [17])


def test_a_passer_by_can_aid_one_while_another_lies_unexamined(dying):
    dying.drop("Bran").aid("Wren", dice=[2, 17])
    assert (dying["Wren"].state, dying["Bran"].state) == (State.UP, State.DOWN)


def about_to_drain(table, name):
    """The wound leaves a maximum of 2, and drains again in a minute."""
    table.add("Bran", hp=4).add("Wren", hp=4)
    give(table, name, 14).wait(DAY - 1, "minutes")
    return table.drop("Wren").examine("Wren", dice=[1])


def test_a_wound_can_kill_in_the_minutes_of_aid(table):
    about_to_drain(table, "Wren").aid("Wren", dice=[3, 2, 17])
    assert (table["Wren"].state, table.status.minutes) == (State.DEAD, DAY)
    assert the(table, events.DiceLeftOver).faces == (17,)


def test_the_death_of_another_does_not_break_off_the_aid(table):
    about_to_drain(table, "Bran").aid("Wren", dice=[3, 2, 17])
    assert (table["Bran"].state, table["Wren"].state) == (State.DEAD, State.UP)
    assert table.status.minutes == DAY + 2


def test_a_death_on_the_table_excuses_no_surplus_die(dying):
    dying.set("Wren", "max-hp", 5)
    with pytest.raises(BadInput, match="left over"):
        dying.aid("Wren", dice=[1, 14, 10, 6])


@pytest.mark.parametrize("state", ["down", "dying"])
def test_revive_puts_the_fallen_up_at_1_hp_with_no_roll(down, state):
    wren = down.set("Wren", "state", state).revive("Wren")["Wren"]
    assert (wren.state, wren.hp, wren.injuries) == (State.UP, 1, [])


def test_revive_clears_pestilent_wounds_and_no_other_injury(table):
    give(table.add("Wren", hp=4), "Wren", 14, 7, 14)
    assert table["Wren"].state is State.DEAD
    wren = table.revive("Wren")["Wren"]
    assert (wren.state, wren.hp, wren.max_hp, rows(table, "Wren")) == (State.UP, 1, 4, [7])
