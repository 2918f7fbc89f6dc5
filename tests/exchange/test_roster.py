from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sawbones import limits
from sawbones.errors import BadInput
from sawbones.exchange.roster import read_roster
from tests.exchange.rosters import NOBODY, characters, hit_points, refusal, roster, uses
from tests.table import Table

PARTY = [("Bran", 12, 20), ("Zoë", 7, 7)]
SAVED = {
    "plain": "Name,HP,Max HP\nBran,12,20\nZoë,,7\n",
    "semicolons": "sep=;\r\nName;HP;Notes (a, b, c, d)\r\nBran;12/20;x, y\r\nZoë;7,0;\r\n",
    "pasted": "\tCharacter\tHealth\n\tBran\t12 of 20\n\tZoë\t7",
    "old line ends": "max_health,NAME,health\r20,Bran,12\r7,Zoë,7\r",
    "markdown": "```\n| Name | HP |\n|:--|--:|\n| Bran | 12/20 |\n| Zoë | 7 |\n```\n",
    "titles": "Thursday, at Jo's; bring dice\n\n,,\nName,HP\n\nBran,12/20\n,\nZoë,7\n",
    "title with an open quote": '"The Doomed\nName,HP\nBran,12/20\n"Zoë",7\n',
    "title with a quoted word": '"Doomed" company\nName,HP\nBran,12/20\nZoë,7\n',
    "comments": "# name, hp\nName;HP\nBran;12/20\n#Wren;9\n// away; back soon\nZoë;7\n",
    "wrapped headings": '#,"Played\nby",Name,"Hit\nPoints"\n1,Jo,Bran,12/20\n2,Al,Zoë,7\n',
    "ragged": "Name,HP,Notes\nBran,12/20\nZoë,7,,,,\n",
    "spaced": 'Name , HP\n Bran , 12/20\nZoë, "7"\n',
    "bare maximum": "Name,HP,Max,Luck,Max\nBran,12,20,9,11\nZoë,7,7,9,11\n",
    "maximum in brackets": "Name,Hit Points,Hit Points (max)\nBran,12,20\nZoë,-,7\n",
    "players": "Players,Health\nBran,12/20\nZoë,7\n",
    "players beside characters": "Player,Character,HP\nJo,Bran,12/20\nAl,Zoë,7\n",
    "players beside PCs": "Player,PC,HP\nJo,Bran,12/20\nAl,Zoë,7\n",
    "current beside plain": "Name,HP,Current HP\nBran,20,12\nZoë,7,\n",
    "current before plain": "Name,HP left,Hit Points\nBran,12,20\nZoë,7,7\n",
    "bare current": "Name,HP,Current\nBran,20,12\nZoë,7,7\n",
    "hit dice": "Name,HP,Max HP\nBran,12,20 (4d8 + 2)\nZoë,2d6 (7),\n",
    "a cell that says pc": "Who,Type,HP\nBran,pc,12/20\nZoë,pc,7\n",
    "classes under Type": "Name,Type,HP\nBran,Fighter,12/20\nZoë,Bard,7\n",
    "pasted quotes": 'Name\tNotes\tHP\nBran\t"Red" to friends\t12/20\nZoë\t"Zo\t7\n',
    "pasted quotes that pair up": 'Name\tHP\tNotes\nBran\t12/20\t"Red\nZoë\t7\t5ft 10"\n',
    "pasted lines in a cell": 'Name\tNotes\tHP\nBran\t"Red\nhair"\t12/20\nZoë\t\t7\n',
    "typed quotes": 'Name,Notes,Home,HP\n"Bran","Red" to friends,"Far, far",12/20\nZoë,,,7\n',
    "quotes in the header": 'Name\t"Real" age\tHP\nBran\t\t12/20\nZoë\t\t7\n',
    "sum": "Name,HP,Max HP\nBran,12,20\nZoë,7,7\nTotal,19,27\n",
    "header twice": "Name,HP\nBran,12/20\nName,HP\nZoë,7\n",
    "note at the side": "Name,HP,Notes\nBran,12/20,\n,,owes 5 gold\nZoë,7,\n",
}


@pytest.mark.parametrize("way", SAVED)
def test_every_ordinary_way_of_saving_gives_the_same_party(way):
    assert hit_points(SAVED[way]) == PARTY


def test_a_name_keeps_its_own_quotes():
    assert hit_points('Name\tHP\n"Red" Una\t11\n') == [('"Red" Una', 11, 11)]


@pytest.mark.parametrize("cells", ["-3,20", "\N{MINUS SIGN}3/20,"])
def test_hit_points_below_0_are_0(cells):
    assert hit_points(f"Name,HP,Max HP\nBran,{cells}\n") == [("Bran", 0, 20)]


def test_any_value_beside_its_current_one_is_the_maximum():
    (bran,) = characters("Name,HP,Luck,Current Luck,Con now,Con\nBran,9,12,7,8,10\n")
    assert (bran.luck, bran.max_luck) == (7, 12)
    assert (bran.attributes["con"], bran.base_attributes["con"]) == (8, 10)


def test_an_assumed_encoding_is_named_with_the_names_that_depend_on_it():
    data = "Name,HP\nBran,9\nŁukasz,9\n".encode("cp1250")
    choice = roster(data).encoding
    assert "assumed Western European, so check the spelling of £ukasz." in choice.sentence
    assert choice.readings == [
        ("cp1252", "Western European", "£ukasz", True),
        ("cp1250", "Central European", "Łukasz", False),
        ("cp1251", "Cyrillic", "\N{CYRILLIC CAPITAL LETTER JE}ukasz", False),
    ]
    chosen = read_roster(data, "party.csv", NOBODY, "cp1250")
    assert chosen.command.recruits[1].sheet.name == "Łukasz"
    assert [reading.sample for reading in chosen.encoding.readings if reading.is_used] == ["Łukasz"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Źdźbło", "cp1250"), ("Maťo", "cp1250"), ("Ѓорѓи", "cp1251"), ("Hélène", "mac_roman")],
)
def test_a_file_that_cannot_be_western_european_still_offers_its_spelling(name, encoding):
    data = f"Name,HP\n{name},9\n".encode(encoding)
    offered = {reading.encoding: reading.sample for reading in roster(data).encoding.readings}
    assert offered[encoding] == name
    for other, sample in offered.items():
        assert (
            read_roster(data, "party.csv", NOBODY, other).command.recruits[0].sheet.name == sample
        )


@pytest.mark.parametrize(
    "data", ["Name,HP\nŁukasz,9".encode(), "Name,HP,Notes\nBran,9,£5".encode("cp1252")]
)
def test_nothing_is_said_of_an_encoding_that_no_name_depends_on(data):
    assert roster(data).encoding is None


def test_all_of_a_character_is_read():
    (isolde,) = characters(
        "Name,Lvl,HP,Con,Str,Luck,Rerolls,Abilities,Spells,Level 3 spells,Hireling\n"
        "Isolde,3,14,13 (+1),8/10,9/12,1,Rage (1/2); Second Wind x1,1st: 3; level 2: 0/1,1,yes\n"
    )
    assert (isolde.level, isolde.luck, isolde.max_luck, isolde.rerolls) == (3, 9, 12, 1)
    assert (isolde.attributes["con"], isolde.hireling) == (13, True)
    assert (isolde.attributes["str"], isolde.base_attributes["str"]) == (8, 10)
    assert uses(isolde) == {
        "Rage": (1, 2),
        "Second Wind": (1, 1),
        "spell-1": (3, 3),
        "spell-2": (0, 1),
        "spell-3": (1, 1),
    }


def test_it_says_what_it_ignored_and_what_it_defaulted():
    read = roster("Name,HP,Con,cons_mod,Abilities\nBran,9,13,1,Stealth\nWren,5,,0,\nTotal,14\n")
    assert read.ignored == [
        "cons_mod",
        "row 4 (a comment or a sum)",
        "Stealth under Abilities (no uses)",
    ]
    assert (read.defaulted["con"], read.defaulted["str"]) == (["Wren"], ["Bran", "Wren"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Name,HP\n", "nobody below the header"),
        ("name,class,constitution\nBran,Fighter,13\n", "hit points are missing"),
        ("Class,HP\nBard,13\n", "names are missing"),
        ("Called,Type,Wounds\nBran,pc,13\n", "Row 1 was read as the header"),
        ("Name,PC,HP\nJo,Bran,13\n", "'Name' and 'PC' head the same thing"),
        ("Name,HP,Max HP\nBran,0,\n", "Row 2: the maximum HP is missing"),
        ("Name,HP\nBran,-3\n", "Row 2: the maximum HP is missing"),
        ("Name,HP,Max HP\nBran,9,lots\n", "Row 2: Max HP: 'lots' is not"),
        ("Name,HP\nBran,12-20\n", "Row 2: HP: '12-20' is not"),
        ("Name,HP\nBran,4d8\n", "Row 2: only monsters have"),
        ("Name HP\nBran 13\n", "Part the columns with commas"),
        ("Party\nName,HP,Health\nBran,1,2\n", "Row 2: 'HP' and 'Health' head the same thing"),
        ("Party\n\nName,HP\nBran,lots\n", "Row 4: HP: 'lots' is not a whole number"),
        ("Name,HP\nBran,\n", "Row 2: hit points are missing for 'Bran'"),
        ("Name,HP\n,9\n", "Row 2: the name is missing"),
        ("Name,HP\nBran,21/20\n", "Row 2: HP: 21 does not fit a maximum of 20"),
        ("Name,HP,Max HP\nBran,9/20,30\n", "disagree about the maximum"),
        ("Name,HP,Con\nBran,9,+1\n", "Row 2: Con: '+1' is a modifier"),
        ("Name,HP,Con\nBran,9,130\n", "Row 2: con must be a whole number from 1 to 99"),
        ("Name,HP\nZoë,9\nZOE,9\n", "Row 3: the name 'ZOE' is already taken by row 2"),
        ("Name,HP\nBran, the Bold,9\n", "Row 2 has more cells than the header"),
        ('Name,HP\n"Bran,9\nWren,5\n', "Row 2 has a quote that is never closed"),
        ("Name,HP\n\x1b[2JBran,9\n", "control character"),
    ],
)
def test_a_fault_is_named_with_its_row(text, cause):
    assert cause in refusal(text)


def test_each_limit_is_named():
    crowd = "".join(f"Guard {n},4\n" for n in range(limits.CHARACTERS + 1))
    assert "up to 5,000 characters" in refusal(f"Name,HP\n{crowd}")
    assert "1,000,000 cells" in refusal("Name,HP\nBran,4" + "," * limits.ROSTER_CELLS)
    assert "10,000,000 bytes" in refusal(b"a" * (limits.ROSTER_BYTES + 1))
    assert "100 abilities" in refusal("Name,HP,Abilities\nBran,4," + "a;" * 1000)


def test_an_import_is_one_undo(cli):
    Path("party.csv").write_text(SAVED["plain"], encoding="utf-8")
    assert "Imported 2 characters" in cli("import party.csv")
    assert "Row 2: the name 'Bran' is already taken" in cli.refusal("import party.csv")
    cli("undo")
    assert "Nothing was saved" in cli("import party.csv --dry-run")
    assert "nothing to undo" in cli.refusal("undo")
    assert "Imported 2 characters" in cli("import party.csv")


def test_one_bad_row_keeps_everyone_out(cli):
    Path("party.csv").write_text("Name,HP\nBran,9\nWren,lots\n")
    assert "Nothing was imported" in cli.refusal("import party.csv")
    assert "nothing to undo" in cli.refusal("undo")


HEADINGS = ["Max HP", "Max", "Con", "Max Con", "Level", "Luck", "Abilities", "Spells", "Hireling"]
CELLS = st.sampled_from(
    ["", "0", "1", "7", "3/7", "0/0", "999999999", "yes", "hp:1", "con 2", "a:1;A:2", "1:0/0", "-"]
) | st.text(max_size=6)


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(HEADINGS), max_size=3, unique=True),
    st.lists(st.lists(CELLS, min_size=1, max_size=4), max_size=2),
)
def test_whatever_is_read_can_be_saved_and_the_rest_is_refused_in_a_line(headings, rows):
    lines = [["Name", "HP", *headings], *([f"PC {n}", *row] for n, row in enumerate(rows))]
    try:
        command = roster("\n".join(map(",".join, lines))).command
    except BadInput as error:
        assert error.reason.isprintable()
    else:
        with Table() as table:
            assert len(table.campaign.do(command).status.characters) == len(command.recruits)


@given(st.binary(max_size=60), st.sampled_from(["party.csv", "party.json"]))
def test_noise_is_refused_in_a_line(noise, filename):
    assert refusal(noise, filename).isprintable()
