"""What an uploaded roster or a change of rules would do, shown before anything is saved."""

from typing import Any

from msgspec import Struct

from sawbones.exchange.files import as_text
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import Name, Note
from sawbones.model.validation import convert
from sawbones.page.views.asked import Asked
from sawbones.page.views.screens import draw
from sawbones.rulesets.changes import as_toml, differences
from sawbones.rulesets.loading import house_rules, overlay, read_toml


class _Upload(Struct):
    filename: Note = ""
    encoding: Name | None = None
    sheet: Note | None = None


class _RulesForm(Struct):
    toml: str | None = None
    settings: dict[str, Any] = {}


def roster(asked: Asked, data: bytes) -> str:
    from sawbones.exchange.roster import preview, read_roster

    upload = asked.query(_Upload)
    read = read_roster(data, upload.filename, asked.party, upload.encoding, upload.sheet)
    recruits = preview(read, asked.party)
    return draw(
        "dialogs/import-preview.html", asked.snapshot, asked.actor, roster=read, recruits=recruits
    )


def rules_file(asked: Asked, data: bytes) -> str:
    return _rules(asked, house_rules(as_text(data) if data else ""))


def rules_form(asked: Asked, data: dict[str, Any]) -> str:
    form = convert(data, _RulesForm)
    toml = as_toml(asked.party.rules) if form.toml is None else form.toml
    return _rules(asked, overlay(read_toml(toml) | form.settings))


def _rules(asked: Asked, rules: Ruleset) -> str:
    changed = differences(rules, asked.party.rules)
    return draw(
        "dialogs/house-rules-preview.html",
        asked.snapshot,
        asked.actor,
        toml=as_toml(rules),
        differences=changed,
    )
