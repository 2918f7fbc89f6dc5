"""One character as a file gives it, in text, and the recruit that this comes to."""

import re
from typing import Any

from msgspec import Struct

from sawbones.engine.overrides import ability_name
from sawbones.errors import BadInput, quoted
from sawbones.exchange import cells
from sawbones.exchange.columns import Column
from sawbones.model.commands import Add, Recruit
from sawbones.model.terms import ATTRIBUTES
from sawbones.model.validation import convert

DEFAULTABLE = ("level", *ATTRIBUTES, "luck", "rerolls")


class Entry(Struct):
    place: str
    """Where it stands, for messages: `Row 4`."""
    cells: dict[Column, str]
    abilities: list[tuple[str, str, str]] = []
    """Each as its name, its current uses and its maximum."""


def recruit_from(entry: Entry) -> tuple[Recruit, list[str]]:
    """The recruit, and the abilities that were left out for having no uses."""
    given = {column: text for column, text in entry.cells.items() if not cells.is_blank(text)}
    name = cells.unguarded(entry.cells.get(Column("name"), "").strip())
    if not name:
        raise BadInput("the name is missing")
    sheet: dict[str, Any] = {"name": name, "abilities": {}, "spells": {}}
    current: dict[str, int] = {}
    uses, ignored = list(entry.abilities), []
    for field in dict.fromkeys(column.field for column in given):
        now, most = given.get(Column(field), ""), given.get(Column(field, True), "")
        if field.startswith("spell-"):
            uses.append((field, now, most))
        elif field in ("abilities", "spells"):
            for item, count in cells.uses(now):
                if count:
                    uses.append((_spell_level(item) if field == "spells" else item, count, ""))
                else:
                    ignored.append(f"{item} under {field.title()} (no uses)")
        elif field == "hireling":
            sheet[field] = cells.flag(now)
        elif field in ATTRIBUTES and re.fullmatch(r"[-+]\d", now.strip()):
            raise BadInput(f"{field}: {quoted(now)} is a modifier. Give the score")
        elif field == "hp" or field in DEFAULTABLE:
            left, sheet[field] = _pool(field, now, most)
            current |= {field: left} if left < sheet[field] else {}
    if "hp" not in sheet:
        raise BadInput(f"hit points are missing for {quoted(name)}")
    for ability, now, most in uses:
        ability = ability_name(ability)
        if ability in sheet["abilities"]:
            raise BadInput(f"{quoted(ability)} is given twice")
        left, sheet["abilities"][ability] = _pool(ability, now, most)
        current |= {ability: left} if left < sheet["abilities"][ability] else {}
    return Recruit(convert(sheet, Add, "The character"), current), ignored


def _spell_level(item: str) -> str:
    level = re.fullmatch(r"(?i)(?:spell|level|lvl|l)?[- ]?([1-9])(?:st|nd|rd|th)?(?: level)?", item)
    return f"spell-{level[1]}" if level else item


def _pool(field: str, now: str, most: str) -> tuple[int, int]:
    """One value alone is a full pool."""
    try:
        left, maximum = cells.pool(now or most)
        stated = cells.pool(most) if now and most else None
    except BadInput as error:
        raise BadInput(f"{field}: {error}") from None
    if stated and (stated[1] is not None or maximum not in (None, stated[0])):
        raise BadInput(f"{field}: {quoted(now)} and {quoted(most)} disagree about the maximum")
    maximum = stated[0] if stated else left if maximum is None else maximum
    if left > maximum or (field == "level" and left != maximum):
        raise BadInput(f"{field}: {left} does not fit a maximum of {maximum}")
    return left, maximum
