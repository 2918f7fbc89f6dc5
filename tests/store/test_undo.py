import pytest

from sawbones import BadInput, Refused


@pytest.fixture(autouse=True)
def _party(table):
    table.add("Bran", 40, abilities={"Adaptable": 4}).add("Wren", 20).add("Ogre", 9, monster=True)


def last_id(table):
    return table.result.entry.id


def test_undo_walks_back_and_redo_restores_the_same_dice(table):
    states = [table.status]
    states.append(table.hit(["Bran", "Ogre"], "2d6", dice=[6, 6]).status)
    states.append(table.end_fight().status)
    states.append(table.long_rest(dice=[5, 3]).status)
    for earlier in states[-2::-1]:
        assert table.undo().status == earlier
    for later in states[1:]:
        assert table.redo().status == later
    with pytest.raises(Refused, match="nothing to redo"):
        table.redo()


def test_any_other_change_ends_the_chance_to_redo(table):
    table.hit("Bran", 5).undo().hit("Wren", 1)
    with pytest.raises(Refused, match="nothing to redo"):
        table.redo()
    table.undo().redo()
    with pytest.raises(Refused, match="nothing to redo"):
        table.redo()


def test_undo_stops_at_the_beginning(table):
    assert table.undo().undo().undo().status.characters == []
    with pytest.raises(Refused, match="nothing to undo"):
        table.undo()


def test_an_older_hit_goes_and_leaves_the_fight_and_other_rolls_alone(table):
    wrong = last_id(table.hit("Bran", 30))
    table.hit("Wren", "1d6", dice=[4]).undo(wrong)
    assert (table["Bran"].hp, table["Wren"].hp, table.status.in_fight) == (40, 16, True)
    assert table.redo()["Bran"].hp == 10


def test_a_removed_character_comes_back_to_their_place(table):
    removal = last_id(table.remove("Bran"))
    table.hit("Wren", 1).undo(removal)
    assert [c.name for c in table.status.characters] == ["Bran", "Wren", "Ogre"]


@pytest.mark.parametrize(
    "later",
    [
        lambda table: table.check("Bran", "str", dice=[1]),
        lambda table: table.end_fight(trivial=True),
        lambda table: table.wait(1, "minutes"),
        lambda table: table.add("Pip", 3),
        lambda table: table.set("Wren", "name", "Robin"),
        lambda table: table.house_rules("camp_days = 2"),
    ],
)
def test_a_later_entry_is_in_the_way_until_it_is_undone(table, later):
    wrong = last_id(table.hit("Bran", 30, hazard=True))
    blocker = last_id(later(table))
    with pytest.raises(Refused, match=f"Entry {blocker} .* set Bran's hp to 40"):
        table.undo(wrong)
    assert table.undo().undo(wrong)["Bran"].hp == 40


def test_only_a_standing_entry_can_be_undone(table):
    hit = last_id(table.hit("Bran", 1))
    undo = last_id(table.undo())
    for entry, error in [(hit, Refused), (undo, Refused), (99, BadInput)]:
        with pytest.raises(error):
            table.undo(entry)
