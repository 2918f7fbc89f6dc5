import pytest

from sawbones import BadInput, commands, limits


@pytest.fixture
def crypt(table):
    table.add("Ghoul", "2d8", count="1d4", encounter="The Crypt")
    return table.add("Wight", 30, when_staggered="It shrieks", encounter="the crypt")


def on_table(table):
    return [(character.name, character.hp) for character in table.status.characters]


def titles(table, search=""):
    return [encounter.title for encounter in table.campaign.encounters(search)]


def test_the_count_is_rolled_and_then_each_ones_hit_points_at_least_one(table):
    table.add("Goblin", "1d8-2", count="1d4+1", monster=True, dice=[2, 5, 1, 8])
    assert on_table(table) == [("Goblin-1", 3), ("Goblin-2", 1), ("Goblin-3", 6)]


def test_an_encounter_waits_off_the_table_and_can_be_used_again(crypt):
    assert (on_table(crypt), titles(crypt)) == ([], ["The Crypt"])
    crypt.encounter("crypt", dice=[2, 3, 4, 8, 8]).encounter("The", hidden=True, dice=[1, 1, 1])
    assert on_table(crypt) == [
        *(("Ghoul-1", 7), ("Ghoul-2", 16), ("Wight", 30)),
        *(("Ghoul-3", 2), ("Wight-2", 30)),
    ]
    assert [c.hidden for c in crypt.status.characters] == [False] * 3 + [True] * 2
    assert titles(crypt.remove(["ghouls", "wights"])) == ["The Crypt"]


def test_preparing_editing_and_removing_are_undone_like_any_entry(crypt):
    before = crypt.campaign.encounters()
    crypt.edit_encounter("crypt", [commands.Add("Rat", 2, count=9)], "Cellar")
    assert crypt.text == "The prepared encounter Cellar now has 9 × Rat (2 HP)."
    assert titles(crypt.encounters("cell", remove=True)) == []
    assert crypt.undo().undo().campaign.encounters() == before


def test_a_list_that_is_imported_again_replaces_its_encounters(crypt):
    bat = commands.Recruit(commands.Add("Bat", 1, encounter="The Crypt"))
    crypt.campaign.do(commands.Import([bat, bat]))
    assert [monster.name for monster in crypt.campaign.encounters()[0].monsters] == ["Bat", "Bat"]


def test_a_search_looks_at_titles_and_monsters(crypt):
    crypt.add("Wight", 9, encounter="Wight's Barrow").add("Bat", 1, encounter="Belfry")
    assert titles(crypt, "wight") == ["Wight's Barrow", "The Crypt"]
    assert titles(crypt, "GHOUL cry") == ["The Crypt"]


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (commands.Encounter("Swamp"), "no encounter called 'Swamp'. Choose The Crypt"),
        (commands.Add("Rat", 1, count="200d100", monster=True), "up to 5,000"),
        (commands.Add("Rat", "200d6", count=200, encounter="Nest"), "the limit is 20,000"),
        (commands.Add("Rat", "lots", encounter="Nest"), "not an amount"),
        (commands.Add("Rat", "0", encounter="Nest"), "1 or more"),
        (commands.Add("Rat", 1, count="0", monster=True), "1 or more"),
        (commands.Add("Rat", 1, hireling=True, encounter="Nest"), "not both"),
        (commands.Encounters("crypt", remove=False), "to be removed"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(crypt, command, why):
    before = crypt.campaign.party(encounters=True)
    with pytest.raises(BadInput, match=why):
        crypt.campaign.do(command)
    assert crypt.campaign.party(encounters=True) == before


def test_encounters_and_their_kinds_have_limits(crypt, monkeypatch):
    monkeypatch.setattr(limits, "ENCOUNTERS", 1)
    monkeypatch.setattr(limits, "ENCOUNTER_KINDS", 2)
    for title, why in (("Nest", "up to 1 encounters"), ("The Crypt", "up to 2 kinds")):
        with pytest.raises(BadInput, match=why):
            crypt.add("Rat", 1, encounter=title)


def test_a_new_encounter_replaces_none(crypt):
    rats = [commands.Add("Rat", 2)]
    with pytest.raises(BadInput, match="already"):
        crypt.edit_encounter("the crypt", rats, create=True)
    assert titles(crypt.edit_encounter("The", rats, create=True)) == ["The", "The Crypt"]
