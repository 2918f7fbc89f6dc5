"""What an uploaded roster or a change of rules would do, shown before anything is saved."""

import re
from typing import Any
from urllib.parse import urlencode

from msgspec import Struct

from sawbones.dice.notation import dice_of_range
from sawbones.errors import BadInput, quoted
from sawbones.exchange.text import as_text
from sawbones.model import commands
from sawbones.model.names import listed
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import Name, Note
from sawbones.model.validation import convert
from sawbones.model.values import as_numbers
from sawbones.page.views import rows
from sawbones.page.views.asked import Asked
from sawbones.page.views.controls import does
from sawbones.page.views.drawing import draw
from sawbones.present import words
from sawbones.rulesets.changes import as_toml, differences
from sawbones.rulesets.labels import SETTINGS
from sawbones.rulesets.loading import DICE_SETTINGS, chapter, house_rules, overlay, read_toml

_MOST_SHOWN = 100
_MOST_SHEETS = 12


class _Upload(Struct):
    filename: Note = ""
    encoding: Name | None = None
    sheet: Note | None = None
    monsters: bool = False


class _RulesForm(Struct):
    toml: str | None = None
    """Given only if the text was edited."""
    settings: dict[str, bool | str] = {}


def roster(asked: Asked, data: bytes) -> str:
    from sawbones.exchange.roster import preview, read_roster

    upload, party = asked.query(_Upload), asked.campaign.party(encounters=True)
    read = read_roster(
        data, upload.filename, party, upload.encoding, upload.sheet, monsters=upload.monsters
    )
    recruits, encounters = preview(read, party), list(read.encounters.items())
    others = {f"Read sheet {s} instead": {"sheet": s} for s in read.other_sheets[:_MOST_SHEETS]}
    if recruits:
        others["These are all monsters"] = {"monsters": "true"}
    return draw(
        "dialogs/import-preview.html",
        encoding=read.encoding,
        recruits=[(c, rows.uses_left(c)) for c in recruits],
        encounters=[(title, words.monsters(sheets)) for title, sheets in encounters[:_MOST_SHOWN]],
        unshown=max(0, len(encounters) - _MOST_SHOWN),
        replaces=listed(read.replaces),
        ignored=", ".join(read.ignored) or "nothing",
        defaulted=words.defaulted_values(read.defaulted, len(recruits)),
        add=does(f"Add {read.summary}", read.command, "primary"),
        rereadings={label: urlencode(query) for label, query in others.items()},
    )


def rules_file(asked: Asked, data: bytes) -> str:
    return _rules(asked, house_rules(as_text(data) if data else ""))


def rules_form(asked: Asked, data: dict[str, Any]) -> str:
    form = convert(data, _RulesForm)
    toml = as_toml(asked.party.rules) if form.toml is None else form.toml
    settings = {key: _setting(key, typed) for key, typed in form.settings.items()}
    return _rules(asked, overlay(read_toml(toml) | settings))


def _setting(key: str, typed: bool | str) -> object:
    """A form sends text. A slip in it is told by the field's label, not by a file's key."""
    value: object = typed
    if key == "short_rests":
        value = as_numbers(typed, "short rests")
    elif isinstance(typed, str) and re.fullmatch("[0-9]{1,9}", typed):
        value = int(typed)
    try:
        overlay({key: value})
    except BadInput:
        if key not in SETTINGS:
            raise
        if key in DICE_SETTINGS and isinstance(typed, str) and (dice := dice_of_range(typed)):
            raise BadInput(
                f"{SETTINGS[key]} cannot be a range. For {quoted(typed)}, give {dice}."
            ) from None
        usual = getattr(chapter(), key)
        usual = listed(map(str, usual)) if isinstance(usual, tuple) else usual
        reason = (
            f"{SETTINGS[key]} cannot be {quoted(typed)}. Try something like the book's {usual}."
        )
        raise BadInput(reason) from None
    return value


def _rules(asked: Asked, rules: Ruleset) -> str:
    return draw(
        "dialogs/house-rules-preview.html",
        differences=differences(rules, asked.party.rules),
        adopt=does("Play by these", commands.HouseRules(as_toml(rules)), "primary"),
    )
