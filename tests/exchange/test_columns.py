import pytest

from sawbones.exchange.columns import Column, column_of


@pytest.mark.parametrize(
    ("column", "headings"),
    [
        (Column("name"), "Name|CHARACTER|Character Name|Character's name|Player Character"),
        (Column("hp"), "HP|Hit Points|health|Current HP|HP left|HP (current/max)|Hit Points (HP)"),
        (Column("hp", True), "MaxHP|Max. HP|max_health|Hit Points (max)|Total HP"),
        (Column("con"), "Con|constitution|Con score|Constitution (CON)"),
        (Column("perc"), "Per|Perc|Perception"),
        (Column("spell-2"), "spell-2|Spells 2|Level 2 spells"),
        (None, "cons_mod|Con mod|Con +|HP %|Temp HP|Played by|equip 1 name|Max level"),
    ],
)
def test_a_heading_means_one_thing(column, headings):
    headings = headings.split("|")
    assert {heading: column_of(heading) for heading in headings} == dict.fromkeys(headings, column)
