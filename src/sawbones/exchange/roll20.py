"""A character from the game's Roll20 sheet, as the VTT Enhancement Suite exports it."""

import re
from itertools import chain, count

import msgspec
from msgspec import Struct

from sawbones import limits
from sawbones.errors import BadInput
from sawbones.exchange import cells
from sawbones.exchange.columns import Column
from sawbones.exchange.entries import Entry, pool
from sawbones.model.fields import ability_name
from sawbones.model.names import fold
from sawbones.model.terms import ATTRIBUTES

_FIELDS: dict[str, str] = {long: short for short, long in ATTRIBUTES.items()}
_FIELDS |= {field: field for field in ("hp", "luck", "rerolls", "level")}
_UNTOUCHED_MAX = "10"
_NO_CHARACTER = "That file holds no Roll20 character. Export one from Roll20."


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
            _put(entry, Column(_FIELDS[key], True), _maximum(_FIELDS[key], attribute))
        elif spells := re.fullmatch(r"spellscast([1-6])", key):
            # The current value may count the spells used or those left, so it is passed over.
            _put(entry, Column(f"spell-{spells[1]}", True), attribute.max)
        elif row := re.fullmatch(
            r"(?i)repeating_features_(.+?)_(featurename|feature_uses)", attribute.name
        ):
            features.setdefault(row[1], {})[row[2].lower()] = attribute
        else:
            ignored.append(attribute.name)
    if len(features) > 10 * limits.ABILITIES:
        raise BadInput(f"A character has up to {limits.ABILITIES} abilities. Delete some features.")
    for parts in features.values():
        title, uses = (parts.get(part, _Attribute("")) for part in ("featurename", "feature_uses"))
        name, now, most = _text(title.current), _text(uses.current), _text(uses.max)
        if name and (now or most) and _is_ability(name, now, most):
            entry.abilities.append((_unused(name, entry), now, most))
        elif name and (now or most):
            ignored.append(f"{name} (its name or uses do not fit an ability)")
        else:
            ignored.append(f"{name or 'a feature'} (no {'uses' if name else 'name'})")
    return entry, ignored


def _maximum(field: str, attribute: _Attribute) -> str:
    """The sheet rolls on the score alone, and leaves its Max at 10 unless a player edits it."""
    now, most = _text(attribute.current), _text(attribute.max)
    if field == "level" or (field in ATTRIBUTES and now and most == _UNTOUCHED_MAX):
        return ""
    # Nor does the sheet keep any value within its Max.
    return "" if _is_number(now) and _is_number(most) and int(now) > int(most) else most


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


def _is_ability(name: str, now: str, most: str) -> bool:
    try:
        return pool(ability_name(name), now, most)[1] <= limits.USES
    except BadInput:
        return False


def _unused(name: str, entry: Entry) -> str:
    """A second feature of one name is numbered."""
    taken = {fold(other) for other, _, _ in entry.abilities}
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return next(each for each in names if fold(each) not in taken)


def _character(text: str) -> _Character:
    try:
        export = msgspec.json.decode(text, type=_Export)
    except msgspec.ValidationError:
        raise BadInput(_NO_CHARACTER) from None
    except (msgspec.DecodeError, RecursionError):
        raise BadInput("That Roll20 export is cut short or garbled. Export it again.") from None
    if export.sawbones_backup is not None:
        raise BadInput("That is a backup of a whole campaign. Restore it instead.")
    character = export.character or export
    if character.attribs is None:
        raise BadInput(_NO_CHARACTER)
    return character


def _put(entry: Entry, column: Column, value: str | float | bool | None) -> None:
    text = _text(value)
    if text and entry.cells.setdefault(column, text) != text:
        raise BadInput(
            f"The sheet gives {column.field.upper()} twice, differently. Delete one in Roll20."
        )


def _text(value: str | float | bool | None) -> str:
    return (
        "" if value is None or cells.is_blank(str(value)) else str(value).strip().removesuffix(".0")
    )
