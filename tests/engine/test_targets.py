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


def test_a_plural_that_also_begins_a_name_is_never_guessed(table):
    table.add("Rat", 2, monster=True, count=2).add("Ratso", 9)
    with pytest.raises(BadInput, match="the whole group or Ratso"):
        named(table, "rats")
    assert named(table.add("Rats", 9), "rats") == ["Rats"]


def test_a_pack_is_all_of_it(table):
    table.add("Ogre", 9, monster=True).add("Ogre", 9, monster=True).add("Ogre 7", 9, monster=True)
    assert named(table, "ogres") == ["Ogre", "Ogre-2", "Ogre 7"]
    assert not table.kill("Ogre-2").remove("ogres").status.characters


def test_the_start_of_a_pcs_name_is_no_plural(table):
    assert named(table.add("Jo", 9).add("Josh", 9), "jos") == ["Josh"]


@pytest.mark.parametrize("typed", ["Stirge-1", "stirge1", "stirge 1"])
def test_a_number_is_whole(table, typed):
    table.add("Stirge", 9, monster=True, count=10).hit("Stirge-1", 9).end_fight()
    with pytest.raises(BadInput, match="no character"):
        named(table, typed)


@pytest.mark.parametrize(
    "goes",
    [
        lambda table: table.add("Ann", 9).remove("Ann"),
        lambda table: table.add("Ann", 9).set("Ann", "name", "Beth"),
        lambda table: table.add("Ann", 9, monster=True).hit("Ann", 9).end_fight(),
    ],
)
def test_a_name_that_has_gone_is_not_the_start_of_another(table, goes):
    goes(table.add("Annika", 9))
    with pytest.raises(BadInput, match="any more"):
        table.kill("ann")
    assert named(table, "anni") == ["Annika"]
    assert named(table.add("Ann", 9), "ann") == ["Ann"]


def test_the_last_of_a_pack_still_answers_to_its_name(table):
    table.add("Ogre", 9, monster=True).add("Ogre", 9, monster=True).remove("Ogre")
    assert named(table, "ogre") == ["Ogre-2"]


@pytest.mark.parametrize("typed", ["ratx", "bats"])
def test_nothing_else_is_taken_for_a_pack(table, typed):
    table.add("Rat", 2, monster=True, count=2)
    with pytest.raises(BadInput, match="no character"):
        named(table, typed)


@pytest.mark.parametrize(
    "command",
    [
        commands.Attempt("rats", "attack"),
        commands.ShortRest("party"),
        commands.Set("rats", "name", "Bob"),
        commands.Heal("Bran", 1, by="rats"),
    ],
)
def test_a_command_for_one_takes_no_group(table, command):
    table.add("Rat", 2, monster=True, count=2).add("Bran", 9)
    with pytest.raises(BadInput, match="one at a time"):
        table.campaign.do(command)


@pytest.mark.parametrize(
    ("name", "typed"), [("Źdźbło", "zdzblo"), ("Bjørn", "BJORN"), ("Æthel", "aethel")]
)
def test_a_name_can_be_typed_on_an_english_keyboard(table, name, typed):
    assert named(table.add(name, 9), typed) == [name]


def test_a_name_as_typed_wins_over_one_with_a_stroke(table):
    assert named(table.add("Łuk", 9).add("Luk", 9), "luk") == ["Luk"]
