import pytest

from sawbones import State, events
from tests.rules.moments import give, refused, rows, span, the, told


def test_a_hit_takes_hit_points_and_opens_a_fight(table):
    table.add("Bran", hp=40).hit("Bran", 7)
    assert (table["Bran"].hp, table.status.in_fight) == (33, True)
    assert told(table, events.FightOpened)
    table.hit("Bran", 3)
    assert span(the(table, events.Damaged).hp) == (33, 30, 40)
    assert not told(table, events.FightOpened)


def test_one_roll_hits_every_target_once(table):
    table.add("Bran", hp=40).add("Ogre", hp=30, monster=True)
    table.hit(["Bran", "Ogre", "bran"], "2d6+3", dice=[2, 5])
    assert (table["Bran"].hp, table["Ogre"].hp) == (30, 20)


def test_a_roll_below_0_neither_hurts_nor_heals(table):
    table.add("Bran", hp=40).hit("Bran", 5).hit("Bran", "1d4-3", dice=[1])
    assert table["Bran"].hp == 35


def test_hit_points_and_amounts_reach_9999(table):
    table.add("Titan", hp=9999, monster=True).hit("Titan", 9998)
    assert table["Titan"].hp == 1
    assert table.heal("Titan", 9999)["Titan"].hp == 9999


def test_a_hazard_opens_no_fight(table):
    table.add("Bran", hp=40).hit("Bran", 7, hazard=True)
    assert (table["Bran"].hp, table.status.in_fight) == (33, False)


def test_a_monster_dies_at_0_and_leaves_the_list_with_the_fight(table):
    table.add("Goblin", hp=5, monster=True, count=2).hit("Goblin-1", 50)
    assert (table["Goblin-1"].hp, table["Goblin-1"].state) == (0, State.DEAD)
    assert the(table, events.Died).cause == "damage"
    assert [c.name for c in table.end_fight().status.characters] == ["Goblin-2"]


def test_a_spared_monster_is_down_and_holds_nothing_up(table):
    table.add("Ogre", hp=5, monster=True).hit("Ogre", 9, spare=True).end_fight().wait(1, "hours")
    assert (table["Ogre"].state, table.status.owed) == (State.DOWN, [])


def test_a_spared_monster_is_healed_with_no_roll_on_the_table(table):
    table.add("Ogre", hp=5, monster=True).hit("Ogre", 9, spare=True).heal("Ogre", 2)
    assert (table["Ogre"].state, table["Ogre"].hp, rows(table, "Ogre")) == (State.UP, 2, [])


@pytest.mark.parametrize("hireling", [False, True])
def test_a_pc_or_hireling_at_0_is_down_with_no_die_rolled(table, hireling):
    table.add("Wren", hp=12, hireling=hireling).hit("Wren", 500).end_fight()
    assert (table["Wren"].hp, table["Wren"].state) == (0, State.DOWN)


def test_damage_to_the_down_or_dying_does_nothing(table):
    give(table.add("Wren", hp=12), "Wren", 6).drop("Wren").hit("Wren", 50, hazard=True)
    assert table["Wren"].state is State.DOWN
    table.examine("Wren", dice=[1]).hit("Wren", 50)
    assert (table["Wren"].hp, table["Wren"].state) == (0, State.DYING)


def test_only_a_hazard_reaches_someone_away(table):
    table.add("Bran", hp=40).leave("Bran")
    with refused("rejoin", "Bran", match="hazard"):
        table.hit("Bran", 5)
    assert table.hit("Bran", 5, hazard=True)["Bran"].hp == 35


def test_one_roll_heals_every_target_up_to_the_maximum(table):
    table.add("Bran", hp=40).add("Wren", hp=12).hit("Bran", 10).hit("Wren", 2)
    table.heal(["Bran", "Wren"], "d8+2", dice=[4])
    assert [span(each.hp) for each in told(table, events.Healed)] == [(30, 36, 40), (10, 12, 12)]
    assert (table["Bran"].hp, table["Wren"].hp) == (36, 12)


def test_healing_at_full_hp_is_accepted_and_changes_nothing(table):
    before = table.add("Bran", hp=40).party
    assert table.heal("Bran", 5).party == before


def test_a_fight_in_which_nobody_was_hit_can_be_ended(table):
    table.add("Bran", hp=40).end_fight()
    assert the(table, events.FightEnded).trivial is False
    assert "short-rest" in table["Bran"].options


def test_the_dead_pc_stays_on_the_roster_after_the_fight(table):
    assert table.add("Wren", hp=12).kill("Wren").end_fight()["Wren"].state is State.DEAD


@pytest.fixture
def ribs(table):
    return give(table.add("Bran", hp=40), "Bran", 6)


@pytest.mark.parametrize(("con", "will"), [(14, 8), (8, 14)])
@pytest.mark.parametrize(("die", "loses"), [(14, False), (15, True)])
def test_broken_ribs_ask_for_the_better_of_con_and_will(ribs, con, will, die, loses):
    ribs.edit("Bran", {"con": con, "will": will}).hit("Bran", 1, dice=[die])
    assert (ribs["Bran"].loses_next_action, ribs["Bran"].pending) == (loses, None)
    assert the(ribs, events.Tested).asked_by == "Broken Ribs"


@pytest.mark.parametrize(("amount", "nonphysical"), [(5, True), (0, False), (40, False)])
def test_ribs_ignore_a_hit_that_is_not_physical_does_nothing_or_fells(ribs, amount, nonphysical):
    assert not told(ribs.hit("Bran", amount, nonphysical=nonphysical), events.Tested)


def test_the_amount_is_rolled_first_and_then_one_check_for_each_with_ribs(ribs):
    give(ribs.add("Wren", hp=12), "Wren", 6, 6).hit(["Bran", "Wren"], "d4", dice=[3, 1, 20])
    assert (ribs["Bran"].loses_next_action, ribs["Wren"].loses_next_action) == (False, True)


def test_a_later_success_does_not_win_a_lost_action_back(ribs):
    ribs.hit("Bran", 1, dice=[20]).hit("Bran", 1, dice=[1])
    assert ribs["Bran"].loses_next_action


@pytest.mark.parametrize(
    "then",
    [
        lambda table: table.attempt("Bran", "act"),
        lambda table: table.end_fight(),
        lambda table: table.leave("Bran").end_fight(),
        lambda table: table.wait(1, "minutes"),
        lambda table: table.set("Wren", "state", "dying").aid("Wren", dice=[1, 20]),
        lambda table: table.hit("Bran", 99),
        lambda table: table.set("Bran", "state", "dying"),
        lambda table: table.kill("Bran"),
    ],
    ids=["attempt", "end", "end while away", "wait", "aid", "drop", "set state", "kill"],
)
def test_the_lost_action_is_forgotten_once_its_moment_has_passed(ribs, then):
    ribs.hit("Bran", 1, hazard=True, dice=[20]).wait(0, "minutes")
    assert ribs["Bran"].loses_next_action
    ribs.add("Wren", hp=12)
    assert not then(ribs)["Bran"].loses_next_action
