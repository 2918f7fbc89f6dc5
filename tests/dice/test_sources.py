from collections import Counter
from random import Random

import pytest

from sawbones import BadInput, DieNeeded, Purpose, Roll
from sawbones.dice.sources import Dice

DAMAGE = Purpose("damage", "Bran")


def test_typed_dice_are_used_in_order_one_value_for_each_die():
    dice = Dice([2, 5, 8, 1, 3])
    assert dice.roll("2d6+3", DAMAGE) == Roll("damage", "2d6+3", (2, 5), 10, typed=2)
    assert dice.roll("d8", DAMAGE).total == 8
    assert dice.unused == (1, 3)


def test_a_plain_number_uses_no_die():
    dice = Dice([4], ask=True)
    assert (dice.roll(7, DAMAGE).total, dice.unused) == (7, (4,))


@pytest.mark.parametrize(("faces", "total"), [([6, 2], 4), ([1, 4], 0)])
def test_a_die_can_be_subtracted_and_a_roll_below_0_counts_as_0(faces, total):
    assert Dice(faces).roll("d6-d4", DAMAGE).total == total


def test_missing_dice_are_rolled_and_the_typed_ones_marked():
    roll = Dice([6]).roll("3d6", DAMAGE)
    assert (roll.faces[0], len(roll.faces), roll.typed, roll.total) == (6, 3, 1, sum(roll.faces))


@pytest.mark.parametrize("face", [0, 7, -1])
def test_a_face_that_the_die_does_not_have_is_refused(face):
    with pytest.raises(BadInput, match="1 to 6"):
        Dice([face]).roll("d6", DAMAGE)


def test_asking_names_the_die_that_is_missing():
    with pytest.raises(DieNeeded) as asked:
        Dice([3], ask=True).roll("d6 - d4", DAMAGE)
    needed = asked.value
    assert (needed.sides, needed.purpose, needed.notation, needed.position) == (
        4,
        DAMAGE,
        "d6-d4",
        1,
    )


def test_a_seed_repeats_its_rolls():
    first, again, other = (Dice(chance=Random(seed)).roll("20d20", DAMAGE) for seed in (1, 1, 2))
    assert first == again != other


def test_every_face_comes_up_about_as_often_as_any_other():
    dice = Dice(chance=Random(0))
    seen = Counter(face for _ in range(60) for face in dice.roll("100d6", DAMAGE).faces)
    assert sorted(seen) == [1, 2, 3, 4, 5, 6]
    assert all(900 < times < 1100 for times in seen.values())


def test_a_closing_half_takes_the_whole_total_and_rounds_down():
    assert Dice([1, 1]).roll("2d6+3/2", DAMAGE) == Roll("damage", "(2d6+3)/2", (1, 1), 2, typed=2)


def test_00_on_percentile_dice_is_100():
    assert Dice([0]).roll("d100", DAMAGE).faces == (100,)


def test_typed_faces_go_only_to_the_dice_that_are_asked_for():
    def send(typed, **options):
        dice = Dice(typed, chance=Random(1), ask=lambda purpose: purpose.who == "Bran", **options)
        return [dice.roll("2d20", Purpose("damage", who)).faces for who in ("Osk", "Bran", "Osk")]

    with pytest.raises(DieNeeded) as asked:
        send([7])
    assert (asked.value.purpose.who, asked.value.position) == ("Bran", 1)
    answered, cut_short = send([7, 9]), send([7], roll_rest=True)
    assert answered[1] == (7, 9)
    assert (cut_short[0], cut_short[1][0]) == (answered[0], 7)
