import csv
import io

from hypothesis import assume, given
from hypothesis import strategies as st

from sawbones.errors import BadInput
from sawbones.exchange.party_csv import party_csv
from tests.exchange.rosters import characters, hit_points
from tests.table import Table

NAMES = st.sampled_from(
    ["=SUM(A1)", "+1 Sword", "@Bran", "'=x", "#Hash", "Total", "None", "Name", "Rage 2", "a (1)"]
) | st.text("ab1 éÖ李⚔,;|:\"'=@#/()x", min_size=1, max_size=8)


@given(NAMES, NAMES, st.integers(0, 20), st.integers(0, 3), st.booleans())
def test_the_party_comes_back_as_it_went_out(name, ability, damage, drained, hireling):
    with Table(loose=True) as table:
        try:
            table.add(name, 20, level=3, con=14, abilities={ability: 2}, spells={2: 1})
        except BadInput:
            assume(False)
        (pc,) = table.status.characters
        table.spend(pc.name, "spell-2").spend(pc.name, "luck").drain(pc.name, "con", drained)
        table.add("Zoë", 7, hireling=hireling, when_staggered=f"{name}!")
        table.hit(pc.name, damage, hazard=True)
        assert characters(party_csv(table.party)) == table.status.characters


def test_no_cell_looks_like_a_formula(table):
    table.add("=1+1", 9, abilities={"@SUM(A1)": 1})
    _, row = csv.reader(io.StringIO(party_csv(table.party).decode("utf-8-sig")))
    assert (row[0], row[-3]) == ("'=1+1", "'@SUM(A1): 1 of 1;")


def test_monsters_and_the_dead_are_left_out(table):
    table.add("Bran", 9).add("Wren", 5).add("Ogre", 30, monster=True).kill("Wren")
    assert hit_points(party_csv(table.party)) == [("Bran", 9, 9)]


def test_the_template_imports_as_it_is(cli):
    cli("import party.csv --template")
    assert "Ignored: nothing" in cli("import party.csv")
    assert "--overwrite" in cli.refusal("import party.csv --template")
    cli("export party.csv --overwrite")
    cli("new other.sawbones")
    assert "Imported 2 characters" in cli("import party.csv --campaign other.sawbones")
