"""What is typed into a form is read as it was meant, or refused."""

import json

import pytest

from sawbones import BadInput, commands
from sawbones.page.views import previews
from sawbones.page.views.forms import command_from_form, uses_in
from tests.page.views.seeing import Seen, asked, dialog


def send(table, **form):
    return table.campaign.do(command_from_form(form))


@pytest.mark.parametrize(
    ("text", "uses"),
    [
        ("Adaptable 4 Rage 2", {"Adaptable": 4, "Rage": 2}),
        ("Second Wind 2; Rage: 3", {"Second Wind": 2, "Rage": 3}),
        ("Adaptable:4 Rage:2", {"Adaptable": 4, "Rage": 2}),
        ("Rank 2 Shot: 3, Rage x2", {"Rank 2 Shot": 3, "Rage": 2}),
        ("3:1", {"spell-3": 1}),
        ("1:3 2:1", {"spell-1": 3, "spell-2": 1}),
        ("Rage 2 3:1", {"Rage": 2, "spell-3": 1}),
        ("level 2: 1, spell-3 2", {"spell-2": 1, "spell-3": 2}),
        (" , ", {}),
    ],
)
def test_abilities_and_spell_levels(text, uses):
    assert uses_in(text) == uses


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Adaptable 4 Rage", "How many uses does 'Rage' have?"),
        ("Rage 1d4", "How many uses"),
        ("Rage 2/4", "How many uses"),
        ("Rage -2", "How many uses"),
        ("4 3 2", "level then uses"),
        ("Rage 2 3", "level then uses"),
        ("Rage 2, rage 3", "Rage is there twice"),
        ("1:3, level 1 2", "Level 1 spell is there twice"),
        ("Rage " * 500, "too long"),
    ],
)
def test_uses_that_could_mean_two_things_are_refused(text, reason):
    with pytest.raises(BadInput, match=reason):
        uses_in(text)


def test_dice_as_hit_points_are_rolled(table):
    command = command_from_form({"command": "add", "monster": True, "monsters": "Troll 4d8"})
    table.campaign.do(command, dice=[1, 2, 3, 4], ask=True)
    assert table["Troll"].hp == 10


def test_a_new_character_gets_abilities_and_spells_from_either_field(table):
    send(table, command="add", name="Ash", hp="12", abilities="Adaptable 4 Rage 2", spells="1:3")
    uses = {name: each.max for name, each in table["Ash"].abilities.items()}
    assert uses == {"Adaptable": 4, "Rage": 2, "spell-1": 3}


def test_an_edit_adds_a_spell_level_and_takes_a_sign(table):
    send(table, command="edit", name="Isolde", values={"new-abilities": "3:1", "max-hp": "+3"})
    assert list(table["Isolde"].abilities) == ["spell-1", "spell-2", "spell-3"]
    assert table["Isolde"].max_hp == 20


@pytest.mark.parametrize(("typed", "modifier"), [("+2", 2), ("\N{MINUS SIGN}2", -2), ("3", 3)])
def test_a_save_takes_the_modifier_and_none_of_a_checks_ticks(typed, modifier):
    form = {"command": "save", "name": ["Bran"], "modifier": typed, "skilled": True, "for": "sight"}
    assert command_from_form(form) == commands.Save(["Bran"], modifier=modifier)


def test_an_affliction_with_no_spell_ticked_has_no_cure_but_the_gms(table):
    send(table, command="afflict", name=["Bran"], title="Curse")
    assert table["Bran"].injuries[0].cures == ("fiat",)


def encounter_form(table, path, **typed):
    seen = dialog(table, path)
    shown = {field["name"]: field["value"] for field in seen.each("input")} | typed
    kinds = {k.removeprefix("kinds."): v for k, v in shown.items() if v and k != "new_title"}
    form = json.loads(seen.each("form")[0]["data-do"])
    return form | {"new_title": shown["new_title"], "kinds": kinds}


def test_editing_an_encounter_keeps_what_the_form_does_not_show(table):
    table.add("Wight", "4d8", level=4, con=16, when_staggered="howls", encounter="Crypt")
    table.add("Rat", 1, count=9, encounter="Crypt")
    typed = {"kinds.0.when_staggered": "", "kinds.1.name": "", "kinds.2.name": "Bat"}
    with pytest.raises(BadInput, match="Row 3, 'Bat', needs its hit points"):
        send(table, **encounter_form(table, "encounter?title=Crypt", **typed))
    typed |= {"kinds.2.hp": "1d4", "new_title": "Vault"}
    send(table, **encounter_form(table, "encounter?title=Crypt", **typed))
    (vault,) = table.campaign.encounters()
    assert vault.title == "Vault"
    assert [(m.name, m.hp, m.level, m.con, m.when_staggered) for m in vault.monsters] == [
        ("Wight", "4d8", 4, 16, ""),
        ("Bat", "1d4", 1, None, ""),
    ]


@pytest.mark.parametrize(("count", "name"), [("1d4", "Skeleton"), ("", "Skeletons")])
def test_a_prepared_monster_is_read_as_the_quick_box_reads_it(table, count, name):
    typed = {"kinds.1.count": count, "kinds.1.name": "skeletons", "kinds.1.hp": "7 (2d6)"}
    send(table, **encounter_form(table, "encounter", new_title="Crypt", **typed))
    assert [(m.name, m.hp) for m in table.campaign.encounters()[0].monsters] == [(name, "7")]


def test_a_count_in_a_prepared_monsters_name_is_asked_for_and_then_leaves_the_name(table):
    typed = {"new_title": "Cave", "kinds.1.name": "2d6 goblins", "kinds.1.hp": "5"}
    with pytest.raises(BadInput, match="Give 2d6 under How many"):
        send(table, **encounter_form(table, "encounter", **typed))
    send(table, **encounter_form(table, "encounter", **typed, **{"kinds.1.count": "2d6"}))
    (goblins,) = table.campaign.encounters()[0].monsters
    assert (goblins.count, goblins.name) == ("2d6", "Goblin")


def test_a_prepared_monster_without_a_name_is_refused_by_its_row(table):
    with pytest.raises(BadInput, match="Row 2 needs the monster's name"):
        send(table, **encounter_form(table, "encounter", new_title="Crypt", **{"kinds.1.hp": "7"}))


def test_a_new_encounter_never_replaces_an_old_one(table):
    table.add("Wight", 30, encounter="Crypt")
    typed = {"new_title": "crypt", "kinds.0.name": "Rat", "kinds.0.hp": "1"}
    with pytest.raises(BadInput, match="already"):
        send(table, **encounter_form(table, "encounter", **typed))


def rules_from(table, **settings):
    preview = Seen(previews.rules_form(asked(table), {"settings": settings}))
    send(table, **preview.command("Play by these"))
    return table.party.rules


def test_house_rules_are_read_from_text(table):
    rules = rules_from(
        table, short_rests="three, two", short_rest_heals="0.25", rerolls_per_roll="2", inn_days="2"
    )
    assert (rules.short_rests, rules.short_rest_heals) == ((3, 2), 0.25)
    assert (rules.rerolls_per_roll, rules.inn_days) == (2, 2)
    with pytest.raises(BadInput, match="short rests as numbers"):
        rules_from(table, short_rests="lots")
    with pytest.raises(BadInput, match=r"at an inn cannot be a range\. For '2-8', give 2d4"):
        rules_from(table, inn_days="2-8")
