"""One character as a file gives it, in text, and the recruit that this comes to."""

import re
from contextlib import suppress
from typing import Any

from msgspec import Struct

from sawbones.errors import BadInput, located, quoted
from sawbones.exchange import cells
from sawbones.exchange.columns import Column
from sawbones.exchange.kinds import Kind
from sawbones.model.commands import Add, Recruit
from sawbones.model.fields import ability_name
from sawbones.model.plurals import one_of, without_count
from sawbones.model.terms import ATTRIBUTES
from sawbones.model.validation import convert

DEFAULTABLE = ("level", *ATTRIBUTES, "luck", "rerolls")


class Entry(Struct):
    place: str
    """Where it stands, for messages: `Row 4`."""
    cells: dict[Column, str]
    abilities: list[tuple[str, str, str]] = []
    """Each as its name, its current uses and its maximum."""

    def text(self, field: str, *, maximum: bool = False) -> str:
        cell = self.cells.get(Column(field, maximum), "")
        return "" if cells.is_blank(cell) else cells.unguarded(cell.strip())

    def pair(self, field: str) -> tuple[str, str]:
        return self.text(field), self.text(field, maximum=True)

    @property
    def fields(self) -> list[str]:
        """Those that it gives a value for."""
        filled = (column.field for column, text in self.cells.items() if not cells.is_blank(text))
        return list(dict.fromkeys(filled))


def recruit_from(entry: Entry, kind: Kind) -> tuple[Recruit, list[str]]:
    """The recruit, and what was left out of it."""
    name = cells.unguarded(entry.cells.get(Column("name"), "").strip())
    if not name:
        raise BadInput("the name is missing")
    if "hp" not in entry.fields:
        raise BadInput(f"hit points are missing for {quoted(name)}")
    draft = _Draft(entry, {"name": name, "abilities": {}})
    if reminder := entry.text("when-staggered"):
        draft.sheet["when_staggered"] = reminder
    if kind == "monster":
        draft.read_monster()
    else:
        draft.read_character(hireling=kind == "hireling")
    return Recruit(convert(draft.sheet, Add, "The character"), draft.current), draft.ignored


class _Draft(Struct):
    entry: Entry
    sheet: dict[str, Any]
    current: dict[str, int] = {}
    ignored: list[str] = []

    def read_character(self, *, hireling: bool) -> None:
        now, most = map(cells.without_hit_dice, self.entry.pair("hp"))
        if cells.are_dice(most or now) or self._count() != 1:
            raise BadInput(
                "only monsters have a count, or dice for HP. Write Monster for it in a Type column"
            )
        left, maximum = pool("hp", cells.at_least_zero(now), most)
        if not maximum:
            raise BadInput(f"the maximum HP is missing. Give it too, like {left}/20")
        self.sheet |= {"hp": maximum, "hireling": hireling}
        self._note_current("hp", left, maximum)
        for field in self.entry.fields:
            self._read(field)
        for ability in self.entry.abilities:
            self._add_ability(*ability)

    def read_monster(self) -> None:
        """It is prepared at full strength. A bestiary's other columns are often prose."""
        count = self._count()
        given = count if self.entry.text("count") else None
        name = without_count(self.sheet["name"], given, "in a Count column")
        self.sheet |= {
            "name": name if count == 1 else one_of(name),
            "hp": _rolled("hp", *map(cells.without_hit_dice, self.entry.pair("hp"))),
            "count": count,
            "monster": True,
            "encounter": self.entry.text("encounter") or name,
        }
        for field in self.entry.fields:
            trial = _Draft(self.entry, {"name": "-", "hp": 1, "abilities": {}})
            with suppress(BadInput):
                trial._read(field)
                if not trial.ignored:
                    convert(trial.sheet, Add)
                    self._read(field)
                    continue
            self.ignored.append(f"{_label(field)} of some monsters")
        self.current = {}

    def _count(self) -> int | str:
        return _rolled("count", self.entry.text("count") or "1", "")

    def _read(self, field: str) -> None:
        now, most = self.entry.pair(field)
        if field.startswith("spell-"):
            self._add_ability(field, now, most)
        elif field in ("abilities", "spells"):
            for item, count in cells.uses(now):
                if count:
                    self._add_ability(_spell_level(item) if field == "spells" else item, count, "")
                else:
                    self.ignored.append(f"{item} under {field.title()} (no uses)")
        elif field in ATTRIBUTES and re.fullmatch(r"[-+]\d", now):
            raise BadInput(f"{_label(field)}: {quoted(now)} is a modifier. Give the score")
        elif field in DEFAULTABLE:
            left, self.sheet[field] = pool(field, now, most)
            self._note_current(field, left, self.sheet[field])

    def _add_ability(self, typed: str, now: str, most: str) -> None:
        name = ability_name(typed)
        if name in self.sheet["abilities"]:
            raise BadInput(f"{quoted(name)} is given twice")
        left, self.sheet["abilities"][name] = pool(name, now, most)
        self._note_current(name, left, self.sheet["abilities"][name])

    def _note_current(self, field: str, left: int, maximum: int) -> None:
        if left < maximum:
            self.current[field] = left


def _spell_level(item: str) -> str:
    level = re.fullmatch(r"(?i)(?:spell|level|lvl|l)?[- ]?([1-9])(?:st|nd|rd|th)?(?: level)?", item)
    return f"spell-{level[1]}" if level else item


def _label(field: str) -> str:
    return "HP" if field == "hp" else field[:1].upper() + field[1:].replace("-", " ")


def pool(field: str, now: str, most: str) -> tuple[int, int]:
    """What is left, and the maximum. One value alone is a full pool."""
    label = _label(field)
    left, maximum = _counted(label, now) if now else _counted(f"Max {label}", most)
    if now and most:
        stated, beyond = _counted(f"Max {label}", most)
        if beyond is not None or maximum not in (None, stated):
            raise BadInput(f"{label}: {quoted(now)} and {quoted(most)} disagree about the maximum")
        maximum = stated
    maximum = left if maximum is None else maximum
    if left > maximum or (field in ("level", "count") and left != maximum):
        raise BadInput(f"{label}: {left} does not fit a maximum of {maximum}")
    return left, maximum


def _rolled(field: str, now: str, most: str) -> int | str:
    cell = most or now
    with located(_label(field)):
        if cells.are_dice(cell):
            return cells.dice(cell)
        cells.check_number(cell)
    return pool(field, now, most)[1]


def _counted(label: str, cell: str) -> tuple[int, int | None]:
    with located(label):
        return cells.pool(cell)
