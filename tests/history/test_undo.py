import pytest

from sawbones import BadInput, Refused, limits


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
def test_what_came_later_stays_as_it_was(table, later):
    wrong = last_id(table.hit("Bran", 30, hazard=True))
    with_it = later(table).party
    assert table.undo(wrong)["Bran"].hp == 40
    assert table.redo().party == with_it


def test_a_wrong_hit_goes_after_the_fight_and_the_rest(table):
    wrong = last_id(table.hit("Bran", 10).hit("Bran", 20))
    table.end_fight().short_rest("Bran", checks=1, dice=[3]).choose("Bran", "hp").undo(wrong)
    assert table.text.endswith("Bran now: HP 25 → 35.")
    assert table.campaign.log()[-2].text == "Bran recovers 5 HP (half of 10 lost): 30 → 35 of 40."
    assert table.undo()["Bran"].hp == 30


def test_with_its_only_hit_gone_there_was_no_fight(table):
    wrong = last_id(table.hit("Bran", 5))
    assert not table.set("Wren", "gm-note", "x").undo(wrong).status.in_fight
    assert "No fight is on now." in table.text


@pytest.mark.parametrize(
    ("then", "why"),
    [
        (lambda t: t.hit("Bran", 36).end_fight().examine("Bran", dice=[1]), "Bran is up"),
        (lambda t: t.end_fight().long_rest(dice=[2, 3]), "other dice"),
    ],
)
def test_the_entry_that_is_in_the_way_is_named_and_nothing_changes(table, then, why):
    wrong = last_id(table.hit("Bran", 4))
    blocker, before = last_id(then(table)), (table.party, table.campaign.log())
    with pytest.raises(Refused, match=f"Entry {blocker} .* is in the way.*{why}"):
        table.undo(wrong)
    assert (table.party, table.campaign.log()) == before


def test_no_later_name_comes_to_mean_someone_else(table):
    wrong = last_id(table.add("Rat", 9, monster=True))
    table.add("Rat", 5, monster=True).hit("Rat", 1)
    with pytest.raises(Refused, match="would mean someone else"):
        table.undo(wrong)


def test_newcomers_keep_their_ids_and_so_their_phones(table):
    wrong = last_id(table.add("Pip", 3))
    ash = table.add("Ash", 9).party.characters[-1]
    assert table.undo(wrong).party.characters[-1] == ash


def test_undo_reaches_only_so_far_but_can_always_walk_back(table, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_REACH", 2)
    wrong = last_id(table.hit("Bran", 1))
    table.hit("Wren", 1).hit("Wren", 1).hit("Wren", 1)
    with pytest.raises(Refused, match="more than 2 entries back"):
        table.undo(wrong)
    assert table.undo().undo(wrong)["Bran"].hp == 40


def test_only_a_standing_entry_can_be_undone(table):
    hit = last_id(table.hit("Bran", 1))
    undo = last_id(table.undo())
    for entry, error in [(hit, Refused), (undo, Refused), (99, BadInput)]:
        with pytest.raises(error):
            table.undo(entry)


@pytest.mark.parametrize(
    ("move", "told"),
    [
        (lambda table: table.hit("Wren", 10), "Wren now: HP 10 → 20; no longer Staggered."),
        (lambda table: table.heal("Bran", 5), "Bran now: HP 25 → 20; Staggered."),
    ],
)
def test_an_older_undo_says_plainly_how_each_stands_now(table, move, told):
    entry = last_id(move(table.hit("Bran", 20)))
    assert told in table.hit("Ogre", 1).undo(entry).text
