"""A character from the game's Roll20 sheet, as the VTT Enhancement Suite exports it."""

import re

import msgspec
from msgspec import Struct

from sawbones.errors import BadInput, quoted
from sawbones.exchange import cells
from sawbones.exchange.columns import Column
from sawbones.exchange.entries import Entry
from sawbones.model.terms import ATTRIBUTES

_FIELDS: dict[str, str] = {long: short for short, long in ATTRIBUTES.items()}
_FIELDS |= {field: field for field in ("hp", "luck", "rerolls", "level")}


class _Attribute(Struct):
    name: str
    current: str | float | bool | None = None
    max: str | float | bool | None = None


class _Character(Struct):
    name: str = ""
    attribs: list[_Attribute] | None = None


class _Export(_Character):
    character: _Character | None = None
    """Version 3 nests what versions 1 and 2 have at the top."""
    sawbones_backup: int | None = None


def from_roll20(text: str) -> tuple[Entry, list[str]]:
    """The character, and the sheet's fields that were ignored."""
    character = _character(text)
    entry = Entry("The Roll20 character", {Column("name"): character.name})
    features: dict[str, dict[str, _Attribute]] = {}
    ignored = []
    for attribute in character.attribs or ():
        key = attribute.name.strip().lower()
        if key in _FIELDS:
            _put(entry, Column(_FIELDS[key]), attribute.current)
            _put(entry, Column(_FIELDS[key], True), None if key == "level" else attribute.max)
        elif spells := re.fullmatch(r"spellscast([1-6])", key):
            # The current value may count the spells used or those left, so it is passed over.
            _put(entry, Column(f"spell-{spells[1]}", True), attribute.max)
        elif row := re.fullmatch(
            r"(?i)repeating_features_(.+?)_(featurename|feature_uses)", attribute.name
        ):
            features.setdefault(row[1], {})[row[2].lower()] = attribute
        else:
            ignored.append(attribute.name)
    for parts in features.values():
        title, uses = (parts.get(part, _Attribute("")) for part in ("featurename", "feature_uses"))
        name, now, most = _text(title.current), _text(uses.current), _text(uses.max)
        if name and (now or most):
            entry.abilities.append((name, now, most))
        else:
            ignored.append(f"{name or 'a feature'} (no {'uses' if name else 'name'})")
    return entry, ignored


def _character(text: str) -> _Character:
    try:
        export = msgspec.json.decode(text, type=_Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"That is no Roll20 export: {quoted(error)}. Export it again.") from None
    if export.sawbones_backup is not None:
        raise BadInput("That is a backup of a whole campaign. Use restore for it.")
    character = export.character or export
    if character.attribs is None:
        raise BadInput("That JSON has no attribs, so it is no Roll20 character. Export one.")
    return character


def _put(entry: Entry, column: Column, value: str | float | bool | None) -> None:
    text = _text(value)
    if text and entry.cells.setdefault(column, text) != text:
        raise BadInput(f"The sheet gives {column.field} twice, differently. Delete one in Roll20.")


def _text(value: str | float | bool | None) -> str:
    return (
        "" if value is None or cells.is_blank(str(value)) else str(value).strip().removesuffix(".0")
    )
