import re
from pathlib import Path

import pytest

from sawbones.errors import Refused
from sawbones.exchange.sheet import sheets
from tests.table import Table


def boxes(html, label):
    """The boxes that follow a label: how many, and how many of them are crossed."""
    row = re.search(rf'{label}.*?class="boxes">(.*?)</span></span>', html, re.DOTALL)[1]
    return row.count("<i>"), row.count("×")


def test_a_sheet_has_current_values_and_a_box_for_each_day_and_use(table):
    table.add("Wren", 21, con=15, rerolls=0, abilities={"Tricks": 3}).spend("Wren", "Tricks")
    table.hit("Wren", 4).end_fight().short_rest("Wren", checks=2, successes=0)
    html = sheets(table.injure("Wren", "eye", dice=[1]).party)
    assert "<b>17</b> of 21" in html
    assert "Staggered at 10 or less" in html
    assert "Perc checks by sight are at disadvantage" in html
    assert "Cure Minor Injury or Regenerate ends it" in html
    assert boxes(html, "Eye Injury") == (60, 0)
    assert boxes(html, "Tricks") == (3, 1)
    assert (boxes(html, "3 checks"), boxes(html, "2 checks")) == ((1, 0), (1, 1))
    assert boxes(html, "Bonus checks") == (2, 0)


def test_each_living_pc_gets_a_page_with_nothing_of_the_gms_on_it(table):
    table.add("Bran", 9).add("<b>Pip", 5).add("Wren", 5).add("Ogre", 30, monster=True).kill("Wren")
    html = sheets(table.set("Bran", "gm-note", "A changeling").party)
    assert re.findall("<h1>(.*)</h1>", html) == ["Bran", "&lt;b&gt;Pip"]
    assert "changeling" not in html
    assert re.findall("<h1>(.*)</h1>", sheets(table.party, ["br"])) == ["Bran"]


def test_an_injury_has_a_box_for_each_day_until_it_really_ends(table):
    table.add("Bran", 9).injure("Bran", "muscle", dice=[1, 2, 8])
    assert "8 days of rest to mend, or a finished long rest." in sheets(table.party)
    html = sheets(table.long_rest(inn=True, days=2, dice=[3]).party)
    assert "Ends with this long rest, in 1 day." in html
    assert boxes(html, "Muscle Tear") == (1, 0)


def test_a_sheet_follows_the_house_rules():
    with Table('magic_wakes_the_down = true\n[injuries.wound]\nname = "Rot"') as table:
        html = sheets(table.add("Bran", 9).injure("Bran", 14, dice=[1]).party)
    assert "healing magic wakes the down" in html
    assert "Rot (-1 max HP)" in html
    assert "Pestilent" not in html


def test_there_must_be_somebody_to_print(table):
    with pytest.raises(Refused, match="no living PC"):
        sheets(table.party)


def test_a_second_printing_leaves_the_first_alone(cli):
    cli("add Bran --hp 9")
    cli("sheet")
    cli("sheet")
    assert {file.name for file in Path().glob("*.html")} == {
        "sheets-day-1.html",
        "sheets-day-1-2.html",
    }
