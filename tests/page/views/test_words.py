"""Every screen and dialog speaks a GM's words, from templates that can be read."""

from pathlib import Path

import pytest

import sawbones.page
from sawbones import SawbonesError
from sawbones.access import GM, WATCHER
from sawbones.model.ruleset import Ruleset
from sawbones.page.views import dialogs, previews
from sawbones.page.views.forms import command_from_form
from sawbones.rulesets.loading import packaged
from tests.page.views.seeing import Seen, asked, dialog, player, screen, slips_in

# The dialog of phones needs a server, so the test for thumbs reads that one.
DIALOGS = [name for name in dialogs.FOR_EVERYONE | dialogs.FOR_THE_GM if name != "phones"]
SLIPS = [
    {"command": "add", "hp": "5"},
    {"command": "add", "name": "Ash", "hp": "many"},
    {"command": "add", "name": "Ash", "hp": "5", "level": "x", "rerolls": "1"},
    {"command": "add", "name": "Ash", "hp": "5", "abilities": "Rage 99999"},
    {"command": "add", "name": "Ash", "hp": "5", "spells": "0:1"},
    {"command": "add", "monster": True, "monsters": "999d999 rats 1"},
    {"command": "add", "monster": True, "monsters": "rat 1", "when_staggered": "x" * 3000},
    {"command": "edit", "name": "Isolde", "values": {"spell-1": "9"}},
    {"command": "edit", "name": "Isolde", "values": {"max-hp": "lots"}},
    {"command": "edit", "name": "Isolde", "values": {"hp": "99"}},
    {"command": "edit", "name": "Isolde", "values": {"short-rests": "7"}},
    {"command": "edit", "name": "Isolde", "values": {"new-abilities": "Luck 2"}},
    {"command": "check", "name": ["Bran"], "attribute": "str", "modifier": "1d4"},
    {"command": "long-rest", "days": "99999"},
    {"command": "wait", "amount": "soon", "unit": "days"},
    {"command": "level-up", "name": ["Bran"], "hp": "x"},
    {"command": "afflict", "name": ["Bran"], "title": "Fever", "days": "a few"},
]


def a_night(table):
    """Yields after each scene."""
    yield table.house_rules(packaged("gritty")).undo()
    table.add("Wight", "4d8", encounter="Crypt", when_staggered="howls").encounter("Crypt")
    table.set("Lurker", "hidden", False).spend("Isolde", "spell-1").spend("Bran", "reroll-die")
    yield table.edit("Isolde", {"max-spell-3": 1, "drained-con": 1, "gm-note": "A spy"})
    table.injure("Isolde", 14, dice=[1]).injure("Ulf", 6).afflict(["Pip", "Ogre"], "Fever")
    yield table.set("Ulf", "injury-1", 4).set("Ulf", "max-hp", 40).set("Ulf", "loses-action", True)
    yield (
        table.hit("Wren", 99).hit(["Isolde", "Bran"], 6, half="Bran").attempt("Bran", "move-twice")
    )
    yield table.end_fight().examine("Wren", dice=[20]).save(["Bran", "Pip"], dice=[20, 1])
    table.choose("Wren", "reroll", dice=[1]).choose("Bran", "accept").call_rest()
    yield table.short_rest("Isolde", successes=2)
    table.choose("Isolde", ["spell-1", "hp"]).cure(
        "Isolde", "minor-injury", spend="spell-2", by="Isolde"
    )
    yield table.kill("Wren").promote("Pip").leave("Ulf").long_rest(days=1, dice=[4])
    yield table.long_rest(days=40).house_rules(packaged("gentle"))


def all_that_is_shown(table):
    bran = player(table, "Bran", "Isolde")
    for actor in (GM, bran, WATCHER):
        yield "screen", screen(table, actor)
    for name in DIALOGS:
        for who in ("Isolde", "Ogre", "Ulf") if name in ("character", "edit") else ("Isolde",):
            try:
                yield name, dialog(table, f"{name}?name={who}&title=Crypt&compare=book&days=1")
            except SawbonesError as error:
                yield f"no {name}", Seen(error.reason)
    yield "log", dialog(table, "log")
    yield "log", dialog(table, "log", bran)


def test_no_screen_or_dialog_shows_a_name_from_the_code(table):
    drawn, found = set(), set()
    for _ in a_night(table):
        for name, seen in all_that_is_shown(table):
            drawn.add(name)
            found |= slips_in(f"{seen.text} {seen.hints}")
    assert found == set()
    assert drawn >= set(DIALOGS)


def test_no_preview_shows_one(table):
    every_switch = {
        name: not value
        for name in Ruleset.__struct_fields__
        if isinstance(value := getattr(table.party.rules, name), bool)
    }
    roster = b"Name,HP,Spell 1,Monster\nAsh,9,2,\nRat,1d4,,yes\n"
    for html in (
        previews.rules_file(asked(table), packaged("gritty").encode()),
        previews.rules_form(asked(table), {"settings": every_switch}),
        previews.roster(asked(table, "roster?filename=a.csv"), roster),
    ):
        assert slips_in(Seen(html).text) == set()


@pytest.mark.parametrize("form", SLIPS)
def test_no_refusal_of_a_form_shows_one(table, form):
    with pytest.raises(SawbonesError) as refusal:
        table.campaign.do(command_from_form(form))
    assert slips_in(refusal.value.reason) == set()


@pytest.mark.parametrize(
    "settings",
    [
        {"camp_days": "soon"},
        {"rerolls_per_roll": "99"},
        {"rerolls_per_roll": "-1"},
        {"short_rests": "99"},
    ],
)
def test_no_refusal_of_a_house_rule_shows_one(table, settings):
    with pytest.raises(SawbonesError) as refusal:
        previews.rules_form(asked(table), {"settings": settings})
    assert slips_in(refusal.value.reason) == set()


@pytest.mark.parametrize(
    "text",
    ["injury-1 is set", "spell-1", "long_rest_shares_roll", "with --campaign", "None", "['a']"],
)
def test_the_search_finds_such_names(text):
    assert slips_in(text)


def test_no_line_of_a_template_is_over_120_characters():
    templates = list(Path(sawbones.page.__file__).parent.parent.rglob("templates/**/*.html"))
    too_long = [
        f"{template.name}:{number}"
        for template in templates
        for number, line in enumerate(template.read_text("utf-8").splitlines(), 1)
        if len(line) > 120
    ]
    assert len(templates) > 20
    assert too_long == []
