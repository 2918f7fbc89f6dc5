import pytest
from msgspec.inspect import type_info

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


RANGES = [
    commands.Add("Rat", "2-8"),
    commands.Add("Rat", 3, count="2-8"),
    commands.LevelUp("Bran", "2-8"),
    commands.Hit("Bran", "2-8"),
    commands.Heal("Bran", "2-8"),
    commands.Drain("Bran", "str", "2-8"),
    commands.Afflict("Bran", "Fever", days="2-8"),
    commands.Wait("2-8", "days"),
]
RANGES_IN_SHEETS = [
    commands.Import([commands.Recruit(commands.Add("Rat", "2-8", encounter="Cellar"))]),
    commands.EditEncounter("Cellar", [commands.Add("Rat", 3, count="2-8")], create=True),
]


@pytest.mark.parametrize("command", RANGES + RANGES_IN_SHEETS, ids=lambda command: command.verb())
def test_a_printed_range_is_refused_wherever_dice_may_stand(table, command):
    with pytest.raises(BadInput, match="looks like a range"):
        table.add("Bran", hp=40).campaign.do(command)


def test_every_field_for_a_number_or_dice_is_tried_with_a_range():
    def kinds(type_):
        members = getattr(getattr(type_, "type", type_), "types", ())
        return {type(getattr(member, "type", member)).__name__ for member in members}

    number_or_text = {
        (command, field.name)
        for command in commands.COMMANDS.values()
        for field in type_info(command).fields
        if kinds(field.type) >= {"IntType", "StrType"}
        and field.name not in ("row", "injury", "value")
    }
    assert number_or_text == {
        (type(command), name)
        for command in RANGES
        for name in command.__struct_fields__
        if getattr(command, name) == "2-8"
    }
