import pytest

from sawbones import DieNeeded, Purpose, events
from tests.rules.moments import give, span, the, told


def succeeded(table):
    return the(table, events.Tested).success


@pytest.mark.parametrize("attribute", ["str", "dex", "con", "int", "perc", "will", "cha"])
def test_a_check_succeeds_on_the_current_score_or_less(table, attribute):
    table.add("Bran", hp=9, **{attribute: 15}).drain("Bran", attribute, 2)
    assert succeeded(table.check("Bran", attribute, dice=[13]))
    assert not succeeded(table.check("Bran", attribute, dice=[14]))


@pytest.mark.parametrize(("die", "success"), [(19, True), (20, False)])
def test_a_20_always_fails(table, die, success):
    table.add("Bran", hp=9, str=25).check("Bran", "str", dice=[die])
    assert succeeded(table) is success


@pytest.mark.parametrize(
    ("advantage", "disadvantage", "dice", "kept", "edge"),
    [
        (False, False, [7], 7, None),
        (True, False, [15, 4], 4, "advantage"),
        (True, False, [4, 15], 4, "advantage"),
        (False, True, [15, 4], 15, "disadvantage"),
        (False, True, [4, 15], 15, "disadvantage"),
        (True, True, [15], 15, "cancelled"),
    ],
)
def test_advantage_keeps_the_lower_die_and_disadvantage_the_higher(
    table, advantage, disadvantage, dice, kept, edge
):
    table.add("Bran", hp=9)
    table.check("Bran", "dex", advantage=advantage, disadvantage=disadvantage, dice=dice)
    check = the(table, events.Tested)
    assert (check.who, check.kept, check.success, check.edge) == ("Bran", kept, kept <= 10, edge)


def test_disadvantage_does_not_stack_and_one_advantage_cancels_it_all(table):
    give(table.add("Bran", hp=9), "Bran", 7, 7)
    table.check("Bran", "cha", disadvantage=True, dice=[3, 12])
    assert the(table, events.Tested).hampered_by == ("Nasty Scar",)
    table.check("Bran", "cha", disadvantage=True, advantage=True, dice=[3])
    assert the(table, events.Tested).edge == "cancelled"


@pytest.mark.parametrize(("score", "target"), [(10, 11), (17, 18), (18, 18), (19, 19)])
def test_a_skill_adds_1_up_to_18(table, score, target):
    table.add("Bran", hp=9, dex=score).check("Bran", "dex", skilled=True, dice=[target])
    assert succeeded(table)
    assert table["Bran"].pending is None
    assert not succeeded(table.check("Bran", "dex", skilled=True, dice=[target + 1]))


def test_only_a_skilled_check_can_be_rerolled(table):
    table.add("Bran", hp=9).check("Bran", "dex", dice=[20])
    assert table["Bran"].pending is None
    table.check("Bran", "dex", skilled=True, dice=[20])
    assert table["Bran"].pending.options == ["reroll", "accept"]


@pytest.mark.parametrize(
    ("luck", "con", "target"), [(11, 10, 11), (11, 15, 13), (11, 6, 9), (17, 18, 18), (25, 10, 18)]
)
def test_a_luck_save_is_luck_plus_the_modifier_and_at_most_18(table, luck, con, target):
    table.add("Bran", hp=9, luck=luck, con=con, rerolls=0)
    assert not succeeded(table.save("Bran", "con", dice=[target + 1]))
    assert table["Bran"].luck == luck
    assert succeeded(table.save("Bran", "con", dice=[target]))
    assert table["Bran"].luck == luck - 1
    assert span(the(table, events.Spent).left) == (luck, luck - 1, luck)


def test_a_save_with_no_attribute_is_luck_alone(table):
    table.add("Bran", hp=9, con=18, dex=18, luck=9).save("Bran", dice=[10])
    assert not succeeded(table)


def test_a_save_can_be_hopeless(table):
    table.add("Bran", hp=9, con=3, luck=1).save("Bran", "con", dice=[1])
    assert (the(table, events.Tested).test.target, succeeded(table)) == (0, False)


@pytest.mark.parametrize(
    ("level", "luck", "left"), [(5, 4, 3), (5, 3, 3), (5, 2, 2), (4, 3, 2), (4, 2, 2), (1, 1, 1)]
)
def test_a_save_never_takes_luck_below_half_the_level(table, level, luck, left):
    table.add("Bran", hp=9, level=level, luck=luck).save("Bran", dice=[1])
    assert table["Bran"].luck == left
    assert len(told(table, events.Spent)) == luck - left


HAMPERED = {
    1: {("perc", "sight")},
    3: {("dex", "movement")},
    4: {("perc", "hearing"), ("dex", "balance")},
    7: {("cha", None)},
    16: {("dex", "initiative")},
}
CHECKS = [
    *sorted(set().union(*HAMPERED.values()), key=str),
    ("perc", None),
    ("dex", None),
    ("str", "movement"),
    ("int", "sight"),
]


@pytest.mark.parametrize("row", range(1, 18))
def test_an_injury_hampers_the_checks_of_its_row_and_no_others(table, row):
    give(table.add("Bran", hp=9), "Bran", row)
    for check in CHECKS:
        hampered = check in HAMPERED.get(row, ())
        table.check("Bran", *check, dice=[1, 20] if hampered else [1])
        assert succeeded(table) is not hampered


def test_a_nasty_scar_hampers_any_cha_check_unless_the_gm_exempts_it(table):
    give(table.add("Bran", hp=9), "Bran", 7)
    assert not succeeded(table.check("Bran", "cha", "hearing", dice=[1, 20]))
    assert succeeded(table.check("Bran", "cha", ignore_injury=True, dice=[1]))


def test_a_lost_eye_hampers_as_a_damaged_one_does(table):
    table.add("Bran", hp=9, rerolls=0).injure("Bran", 1, dice=[20])
    assert not succeeded(table.check("Bran", "perc", "sight", dice=[1, 20]))


def test_a_die_that_is_asked_for_says_whose_it_is_and_what_it_needs(table):
    table.add("Bran", hp=9, dex=14)
    with pytest.raises(DieNeeded) as asked:
        table.check("Bran", "dex")
    assert (asked.value.sides, asked.value.purpose) == (20, Purpose("check", "Bran", "dex", 14))
