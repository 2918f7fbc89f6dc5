"""Reads what was typed into a form as a command. Text that could mean two things is refused."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct

from sawbones.dice.notation import plain_signs
from sawbones.errors import BadInput, quoted
from sawbones.model.commands import Command, command_from
from sawbones.model.fields import ability_name
from sawbones.model.names import fold, sentence_case
from sawbones.model.plurals import without_count
from sawbones.model.terms import spell_level, supply_name
from sawbones.model.validation import convert
from sawbones.page.views.typed_monsters import kind_of_monster, monsters_in

Form = dict[str, Any]

# A form with several buttons sends all its fields, whichever was pressed.
_NOT_FOR = {
    "heal": ("name", "hazard", "nonphysical", "spare", "half"),
    "cure": ("amount",),
    "encounter": ("monster", "monsters", "when_staggered"),
    "save": ("for", "skilled", "advantage", "disadvantage", "ignore_injury"),
}
_SPELLS = re.compile(
    r"(?:(?:level|spell)[- ]?([1-9]\d?)[: ]|([1-9]\d?) ?:) ?(\d{1,9})(?: |$)", re.IGNORECASE
)
_ABILITY = re.compile(r"([^\d\s][^:]*?) ?: ?(\d{1,9})(?: |$)")
_ABILITY_WITHOUT_COLON = re.compile(r"([^\d\s].*?) [x×]?(\d{1,9})(?: |$)")
_LONGEST_TEXT = 2_000


class _EncounterForm(Struct):
    title: str
    new_title: str = ""
    sheets: list[Form] = []
    kinds: dict[Annotated[str, Meta(pattern=r"^[0-9]{1,4}\.")], str] = {}
    """Keys are like `0.name`."""


def command_from_form(form: Form) -> Command:
    verb = str(form.get("command"))
    data = {key: value for key, value in form.items() if key not in _NOT_FOR.get(verb, ())}
    if isinstance(data.get("modifier"), str):
        data["modifier"] = plain_signs(data["modifier"]).removeprefix("+")
    if verb == "add":
        data = _add(data)
    elif verb == "edit" and isinstance(data.get("values"), dict):
        data["values"] = _values(dict(data["values"]))
    elif verb == "edit-encounter" and "sheets" in data:
        data = _encounter(convert(data, _EncounterForm))
    elif verb == "afflict":
        data.setdefault("cures", ["fiat"])
    return command_from(data, strict=False)


def uses_in(text: str) -> dict[str, int]:
    """`Adaptable 4, Second Wind 2, 3:1`. A spell level comes back as `spell-3`."""
    found: dict[str, int] = {}
    for item in re.split("[,;]", _tidy(text)):
        rest = item.strip()
        while rest:
            if match := _SPELLS.match(rest):
                name, uses = f"spell-{match[1] or match[2]}", match[3]
            elif match := _ability(rest):
                name, uses = match[1], match[2]
            elif rest[0].isdecimal():
                raise BadInput(
                    f"Write each spell level as 2:1, level then uses; not {quoted(rest)}."
                )
            else:
                raise BadInput(f"How many uses does {quoted(rest)} have? Write it like Rage 2.")
            if fold(name) in map(fold, found):
                raise BadInput(f"{sentence_case(supply_name(name))} is there twice. Give it once.")
            found[name], rest = int(uses), rest[match.end() :]
    return found


def _ability(text: str) -> re.Match[str] | None:
    """A name may hold a number only where a colon ends the name, as in `Rank 2 Shot: 3`."""
    named = _ABILITY.match(text)
    return named if named and not named[1][-1].isdecimal() else _ABILITY_WITHOUT_COLON.match(text)


def _tidy(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise BadInput(f"{quoted(text)} is too long. Keep it to {_LONGEST_TEXT:,} letters.")
    return " ".join(text.split())


def _add(data: Form) -> Form:
    if "monsters" in data:
        data |= monsters_in(_tidy(str(data.pop("monsters"))))
    typed = [data.pop(key) for key in ("abilities", "spells") if isinstance(data.get(key), str)]
    for name, uses in uses_in(",".join(typed)).items():
        level = spell_level(name)
        data.setdefault("spells" if level else "abilities", {})[level or name] = uses
    return data


def _values(values: Form) -> Form:
    new = uses_in(str(values.pop("new-abilities", "")))
    return values | {f"max-{ability_name(name)}": uses for name, uses in new.items()}


def _encounter(form: _EncounterForm) -> Form:
    rows: dict[int, Form] = {}
    for key, typed in form.kinds.items():
        place, _, field = key.partition(".")
        rows.setdefault(int(place), {})[field] = typed
    old = dict(enumerate(form.sheets))
    sheets = []
    for number, row in rows.items():
        sheet = old.get(number, {})
        if "name" not in row and sheet:
            continue
        if "name" not in row:
            raise BadInput(f"Row {number + 1} needs the monster's name. Give it, or clear the row.")
        if "hp" not in row:
            raise BadInput(f"Row {number + 1}, {quoted(row['name'])}, needs its hit points.")
        name = without_count(row["name"], row.get("count"), "under How many")
        kind: Form = kind_of_monster(row.get("count", "1"), name, row["hp"])
        # A name that was left alone has been read once already.
        if row["name"] == sheet.get("name"):
            kind["name"] = row["name"]
        sheets.append(sheet | {"when_staggered": "", "monster": True} | row | kind)
    if not sheets:
        raise BadInput("An encounter needs at least one kind of monster.")
    return {
        "command": "edit-encounter",
        "title": form.title or form.new_title,
        "new_title": form.new_title,
        "monsters": sheets,
        "create": not form.title,
    }
