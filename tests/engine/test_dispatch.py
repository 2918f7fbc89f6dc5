import pytest

from sawbones import BadInput, commands
from sawbones.dice.sources import Dice, Roll
from sawbones.engine.dispatch import apply


def test_playing_a_command_leaves_the_party_handed_in_alone(table):
    party = table.add("Bran", hp=40).party
    after, _ = apply(party, commands.Hit("Bran", 7), Dice())
    assert (party.characters[0].hp, after.characters[0].hp) == (40, 33)


def test_any_source_of_dice_will_do(table):
    class Sixes:
        def roll(self, amount, purpose):
            return Roll(purpose.reason, amount, (6,), 6)

    assert table.add("Bran", hp=40).hit("Bran", "d6", dice=Sixes())["Bran"].hp == 34


@pytest.mark.parametrize(("dice", "reason"), [([6, 2, 3], "left over .2 and 3."), ([7], "1 to 6")])
def test_a_surplus_or_impossible_die_is_refused_even_when_the_blow_kills(table, dice, reason):
    before = table.add("Rat", hp=1, monster=True).party
    with pytest.raises(BadInput, match=reason):
        table.hit("Rat", "d6", dice=dice)
    assert table.party == before


@pytest.mark.parametrize("command", [commands.Undo(), commands.Redo()])
def test_undo_and_redo_are_no_business_of_the_rules(table, command):
    with pytest.raises(BadInput, match="Campaign"):
        apply(table.party, command, Dice())
