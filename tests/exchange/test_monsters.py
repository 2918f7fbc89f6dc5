"""A monster list imports as prepared encounters, and never as PCs."""

from pathlib import Path

import pytest

from sawbones.exchange.roster import read_roster
from tests.exchange.rosters import NOBODY, refusal, roster

MARKED = {
    "Monster": "Name,HP,Monster\nOsk,12,no\nWight,9,yes\n",
    "a tick": "Name,HP,Monster?\nOsk,12,\nWight,9,x\n",
    "NPC": "Name,NPC,HP\nOsk,FALSE,12\nWight,TRUE,9\n",
    "Type": "Name,Type,HP\nOsk,pc,12\nWight,Monster,9\n",
    "Kind": "Name,Kind,HP\nOsk,Player Character,12\nWight,enemy,9\n",
    "a creature's type": "Name,Type,HP\nOsk,,12\nWight,Undead (incorporeal),9\n",
    "is_player": "name,is_player,hp\nOsk,1,12\nWight,0,9\n",
    "is_player unticked": "name,isPlayer,hp\nOsk,true,12\nWight,,9\n",
    "PC as a tick": "Name,PC,HP\nOsk,y,12\nWight,n,9\n",
    "Player as a tick": "Name,Player,HP\nOsk,yes,12\nWight,no,9\n",
    "a count of one": "Name,Type,HP,Count\nOsk,PC,12.0,1.0\nWight,Monster,9.0,1.0\n",
    "Encounter alone": "Name,HP,Encounter\nOsk,12,\nWight,9,Wight\n",
}


def prepared(read):
    return {
        title: [(sheet.name, sheet.count, sheet.hp) for sheet in sheets]
        for title, sheets in read.encounters.items()
    }


@pytest.mark.parametrize("way", MARKED)
def test_every_way_of_marking_a_monster_prepares_it(way):
    read = roster(MARKED[way])
    assert [recruit.sheet.name for recruit in read.characters] == ["Osk"]
    assert prepared(read) == {"Wight": [("Wight", 1, 9)]}
    assert (read.summary, read.ignored) == ("1 character and 1 prepared encounter", [])


@pytest.mark.parametrize("heading", ["Monster", "Creature name", "Enemies"])
def test_names_under_such_a_heading_are_all_monsters(heading):
    assert prepared(roster(f"{heading},HP\nWight,9\n")) == {"Wight": [("Wight", 1, 9)]}


def test_a_list_with_no_mark_can_be_called_monsters():
    read = read_roster(b"Name,Type,HP\nWight,Spook,3d8", "a.csv", NOBODY, monsters=True)
    assert prepared(read) == {"Wight": [("Wight", 1, "3d8")]}


@pytest.mark.parametrize(
    ("cell", "hp"),
    [
        ("3d8", "3d8"),
        ("2D8 \N{EN DASH} 1 hp", "2d8-1"),
        ("18 (4d8)", 18),
        ("22 (4d8 + 4)", 22),
        ("4d8 (18 hp)", 18),
        ("5/12", 12),
    ],
)
def test_hit_points_are_read_as_they_are_printed(cell, hp):
    assert prepared(roster(f"Monster,HP\nWight,{cell}\n")) == {"Wight": [("Wight", 1, hp)]}


def test_rows_gather_under_their_encounter():
    read = roster(
        "Monster;No. Appearing;HP;Encounter;When Staggered\n"
        "Goblin;2d6;1d8;Camp;\nOgre;;34;CAMP;Rages\nRat;12;1;;\n"
    )
    assert prepared(read) == {
        "Camp": [("Goblin", "2d6", "1d8"), ("Ogre", 1, 34)],
        "Rat": [("Rat", 12, 1)],
    }
    assert read.encounters["Camp"][1].when_staggered == "Rages"


def test_a_bestiarys_prose_is_passed_over_and_its_scores_are_kept():
    read = roster('Monster,HP,Str,Perception,Abilities\nOgre,34,19,+3,"Reach 10, smells bad"\n')
    (ogre,) = read.encounters["Ogre"]
    assert (ogre.str, ogre.perc, ogre.abilities) == (19, None, {})
    assert read.ignored == ["Perc of some monsters", "Abilities of some monsters"]


def test_a_pack_is_named_for_one_of_it():
    read = roster("Monster,HP,Number of monsters\nWOLVES,9,2D4\nMr Bones,30,\n40 Thieves,9,1\n")
    assert prepared(read) == {
        "WOLVES": [("WOLF", "2d4", 9)],
        "Mr Bones": [("Mr Bones", 1, 30)],
        "40 Thieves": [("40 Thieves", 1, 9)],
    }


def test_a_column_that_may_count_monsters_or_number_the_rows_is_pointed_out():
    hinted = roster("Monster,HP,Number,AC\nRat,1,6,12\n").ignored
    assert hinted == ["Number (head it Count if it says how many)", "AC"]
    assert roster("Name,HP,Number\nOsk,9,6\n").ignored == ["Number"]


def test_a_type_can_make_a_hireling():
    (pip,) = roster("Name,Type,HP\nPip,Henchman,4\n").characters
    assert pip.sheet.hireling


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Type,HP\nOsk,PC,9\nWight,Spook,9\n", "Row 3: 'Spook' could be a PC or a monster"),
        ("Name,Monster,HP\nOsk,maybe,9\n", "Row 2: 'maybe' is neither yes nor no"),
        ("Name,Monster,Hireling,HP\nOsk,yes,yes,9\n", "Row 2: one cell marks it as a monster"),
        ("Name,HP,Count\nGoblin,7,4\n", "Row 2: only monsters have a count"),
        ("Monster,HP\nTitan,999d6\n", "Row 2: HP: '999d6' cannot be rolled"),
        (
            "Monster,HP,Count\nRat,1,2-8\n",
            "Count: '2-8' looks like a range",
        ),
        ("Monster,HP\nRat,1-8\n", "HP: '1-8' looks like a range. Give its dice, like 1d8"),
        ("Monster,HP,Count\nRat,1,02-Aug\n", "changed it. Retype it as a number or dice"),
        ("Monster,HP\n3 Orcs,7\n", "Row 2: '3 Orcs' seems to say how many. Give 3 in a Count"),
        ("Monster,HP,Count\nRat,1,0\n", "count must be a whole number from 1 to 99,999, not '0'"),
        ("Monster,HP,Count\nRat,1,1d4 (2d6)\n", "Row 2: Count: "),
        ("Monster,HP,Count\nRat,1,99d99\n", "Row 2: A campaign holds up to 5,000"),
        ("Monster,HP,Count\nRat,1,a few\n", "Row 2: Count: 'a few' is not a whole number"),
    ],
)
def test_a_doubtful_row_is_named(text, cause):
    assert cause in refusal(text)


def test_a_long_list_is_one_short_answer_and_a_second_import_replaces_the_first(cli):
    rows = "".join(f"Beast {n},{n % 9 + 1}d8\n" for n in range(700))
    Path("list.csv").write_text(f"Name,HP\n{rows}")
    said = cli("import list.csv --monsters")
    assert "Imported 700 prepared encounters" in said
    assert len(said.splitlines()) < 20
    assert cli.json("status")["characters"] == []
    assert "Replaces what was prepared as Beast 0" in cli("import list.csv --monsters")
    (beast,) = cli.json('encounter "Beast 1" --dice 3,4')["status"]["characters"]
    assert (beast["kind"], beast["hp"]) == ("monster", 7)


def test_the_template_imports_as_it_is(cli):
    cli("import list.csv --template --monsters")
    said = cli("import list.csv")
    assert "Goblin camp: 2d6 × Goblin (1d8 HP) and Ogre (34 HP)." in said
    assert "Ignored: nothing" in said
