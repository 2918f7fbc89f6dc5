import pytest

from sawbones import BadInput, commands
from sawbones.engine.targets import targets_of


def named(table, *names):
    return [character.name for character in targets_of(table.party, commands.Hit(list(names), 1))]


@pytest.mark.parametrize(
    ("one", "pack"),
    [("Goblin", "goblins"), ("Witch", "witches"), ("Wolf", "WOLVES"), ("Harpy", "harpies")],
)
def test_a_plural_names_the_living_of_a_pack(table, one, pack):
    table.add(one, 5, monster=True, count=3).add("Ogre", 9, monster=True, count=2).kill(f"{one}-2")
    assert named(table, pack) == [f"{one}-1", f"{one}-3"]


def test_somebodys_name_wins_over_a_plural(table):
    table.add("Rat", 2, monster=True, count=2).add("Ratso", 9)
    assert named(table, "rats") == ["Ratso"]


@pytest.mark.parametrize("typed", ["ratx", "bats"])
def test_nothing_else_is_taken_for_a_pack(table, typed):
    table.add("Rat", 2, monster=True, count=2)
    with pytest.raises(BadInput, match="no character"):
        named(table, typed)


def test_a_command_for_one_takes_no_pack(table):
    with pytest.raises(BadInput, match="no character"):
        table.add("Rat", 2, monster=True, count=2).kill("rats")
