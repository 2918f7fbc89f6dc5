import pytest

from sawbones import events
from tests.rules.moments import give, the, told


@pytest.mark.parametrize(
    ("scores", "modifier"),
    [
        ((1, 4), -3),
        ((5, 6), -2),
        ((7, 8), -1),
        ((9, 12), 0),
        ((13, 14), 1),
        ((15, 16), 2),
        ((17, 18), 3),
        ((19, 20), 4),
        ((21, 22), 5),
        ((29, 30), 9),
    ],
)
def test_a_score_gives_its_modifier_and_con_a_bonus_of_no_less_than_0(table, scores, modifier):
    for score in scores:
        name = f"Con {score}"
        table.add(name, hp=9, con=score, luck=8).save(name, "con", dice=[20])
        assert the(table, events.Tested).test.target == 8 + modifier
        assert table[name].bonus_checks == max(0, modifier)


def test_the_con_bonus_follows_the_current_score(table):
    table.add("Bran", hp=40, con=15).drain("Bran", "con", 1)
    assert table["Bran"].bonus_checks == 1


def test_losses_add_up_and_leave_the_base_score_alone(table):
    table.add("Bran", hp=40, str=15).drain("Bran", "str", 1).drain("Bran", "str", 3)
    give(table, "Bran", 12, 12, 13)
    assert table["Bran"].attributes == {
        "str": 7,
        "dex": 10,
        "con": 10,
        "int": 8,
        "perc": 10,
        "will": 10,
        "cha": 10,
    }
    assert table["Bran"].base_attributes["str"] == 15


def test_an_attribute_stops_at_1(table):
    table.add("Bran", hp=40).drain("Bran", "will", 30)
    assert table["Bran"].attributes["will"] == 1


def test_losing_con_leaves_maximum_hp_alone(table):
    table.add("Bran", hp=40, con=18).drain("Bran", "con", 12)
    assert (table["Bran"].hp, table["Bran"].max_hp) == (40, 40)


@pytest.mark.parametrize("monster", [False, True])
@pytest.mark.parametrize(
    ("maximum", "hp", "staggered"),
    [
        (40, 21, False),
        (40, 20, True),
        (41, 21, False),
        (41, 20, True),
        (40, 1, True),
        (40, 0, False),
        (1, 1, False),
    ],
)
def test_staggered_is_above_0_and_at_most_half(table, monster, maximum, hp, staggered):
    table.add("Grim", hp=maximum, monster=monster).hit("Grim", maximum - hp)
    assert table["Grim"].staggered is staggered


def test_staggered_is_announced_as_it_comes_and_as_it_goes(table):
    table.add("Bran", hp=40).hit("Bran", 20)
    assert the(table, events.Staggered) == events.Staggered(True, who="Bran")
    assert not told(table.hit("Bran", 1), events.Staggered)
    assert the(table.heal("Bran", 2), events.Staggered).now is False


def test_a_fall_is_not_announced_as_the_end_of_staggered(table):
    table.add("Bran", hp=40).hit("Bran", 20).hit("Bran", 20)
    assert not told(table, events.Staggered)


def test_staggered_is_measured_against_the_current_maximum(table):
    table.add("Bran", hp=40).hit("Bran", 22).injure("Bran", 14, dice=[5])
    assert (table["Bran"].hp, table["Bran"].max_hp, table["Bran"].staggered) == (18, 35, False)


def test_a_falling_maximum_takes_hp_down_and_a_rising_one_does_not_lift_it(table):
    table.add("Bran", hp=40).set("Bran", "max-hp", 30)
    assert table["Bran"].hp == 30
    table.set("Bran", "max-hp", 60)
    assert (table["Bran"].hp, table["Bran"].staggered) == (30, True)
