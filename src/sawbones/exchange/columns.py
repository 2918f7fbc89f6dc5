"""Which row of a roster is its header, and what the headings mean."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from sawbones.errors import BadInput, quoted
from sawbones.exchange import cells
from sawbones.model.names import fold, listed
from sawbones.model.terms import ATTRIBUTES

Rows = Sequence[Sequence[str]]

HEADER_WITHIN = 100
_WIDEST_HEADER = 500

_MONSTER = "(?:monster|creature|enemy|enemie|foe|npc)s?"
_HEADINGS = {
    "name": "names?|(?:player)?characters?|(?:character|char|pc|hero)s?names?",
    "pc": "pcs?",
    "player": "players?(?:names?)?|hero(?:es)?|combatants?|who",
    "monster": f"{_MONSTER}(?:names?)?",
    "is-monster": f"is{_MONSTER}",
    "is-pc": "is(?:player|pc|playercharacter)",
    "kind": "(?:character|combatant|creature|monster)?(?:type|kind)",
    "encounter": "encounters?(?:name|title)?",
    "count": f"count|quantity|qty|howmany|(?:number|num|no)?appearing|(?:number|no)of{_MONSTER}",
    "when-staggered": "(?:when|on|if)staggered",
    "hp": "(?:hps?|hitpoints?|health(?:points)?){1,2}",
    "level": "level|lvl",
    "luck": "luck",
    "rerolls": "rerolls?|rerollpool|rerolldice",
    "abilities": "(?:class)?abilit(?:y|ies)",
    "spells": "spells|spelluses|spellslots",
    "hireling": "(?:is)?hireling",
    **{short: f"(?:{short}|{long}){{1,2}}" for short, long in ATTRIBUTES.items()},
    "will": "(?:wil|will|willpower){1,2}",
    "perc": "(?:per|perc|perception){1,2}",
    **{f"spell-{n}": f"spells?(?:level)?{n}|(?:level|lvl){n}spells?" for n in range(1, 10)},
}
_NOW, _MAXIMUM = "current|curr?|now|left|remaining", "maximum|max|total"
_HEADING = re.compile(
    f"(?P<now>{_NOW})?(?P<max>{_MAXIMUM})?(?:"
    + "|".join(f"(?P<{field.replace('-', '_')}>{words})" for field, words in _HEADINGS.items())
    + f")(?:score)?(?P<now_after>{_NOW})?(?P<max_after>{_MAXIMUM})?"
)
_POOLS = {"hp", "luck", "rerolls", *ATTRIBUTES, *(f"spell-{n}" for n in range(1, 10))}
# These head the names where no column is called Name, the first before the last.
_STAND_INS = ("pc", "monster", "player")


class Column(NamedTuple):
    field: str
    is_maximum: bool = False


class Layout(NamedTuple):
    columns: dict[Column, int]
    lists_monsters: bool
    """The names stand under a heading such as Monster."""


def column_of(heading: str) -> Column | None:
    match = _HEADING.fullmatch(_letters(heading))
    if match is None:
        return None
    field = next(field for field in _HEADINGS if match[field.replace("-", "_")])
    # `HP (current/max)` heads cells like 12/20.
    is_maximum = bool(match["max"] or match["max_after"]) and not _says_current(heading)
    return None if is_maximum and field not in _POOLS else Column(field, is_maximum)


def may_be_a_count(heading: str) -> bool:
    """It may as well number the rows, so it is not read."""
    return _letters(heading) in ("number", "num", "no", "amount") or heading.strip() == "#"


def _says_current(heading: str) -> bool:
    return bool(re.search(f"^(?:{_NOW})|(?:{_NOW})(?:{_MAXIMUM})?$", _letters(heading)))


def _letters(heading: str) -> str:
    # The signs stay, since `HP %` and `Con +` are other things than HP and Con.
    return re.sub(r"[^\w%+]|_", "", fold(heading[:100]))


def likeness_to_a_header(row: Sequence[str]) -> tuple[int, int, bool]:
    filled = [cell for cell in row[:_WIDEST_HEADER] if cell]
    columns = set(filter(None, map(column_of, filled)))
    fields = {column.field for column in columns}
    needed = ("hp" in fields) + bool(fields & {"name", *_STAND_INS})
    # A lone # heads a column of row numbers.
    is_comment = bool(row) and row[0].strip() != "#" and cells.is_aside(row[0])
    if needed < 2 and any(cell.strip()[:1].isdecimal() for cell in filled):
        return 0, 0, False  # a row of data, though a cell may say `pc`
    return needed, len(columns), bool(filled) and not is_comment


def header_index(rows: Rows) -> int:
    """The first of the rows that look most like a header, below any titles and comments."""
    filled = islice((index for index, row in enumerate(rows) if any(row)), HEADER_WITHIN)
    return max(filled, key=lambda index: likeness_to_a_header(rows[index]), default=0)


def layout_of(header: Sequence[str], body: Rows, row_number: int) -> Layout:
    meanings = _meanings(header, body)
    fields = {column.field for column in meanings.values()}
    names = next((field for field in ("name", *_STAND_INS) if field in fields), None)
    columns: dict[Column, int] = {}
    for index, column in meanings.items():
        if column.field in (names, "pc"):
            column = Column("name")
        elif column.field in _STAND_INS:
            continue
        if columns.setdefault(column, index) != index:
            both = f"{quoted(header[columns[column]])} and {quoted(header[index])}"
            raise BadInput(f"Row {row_number}: {both} head the same thing. Rename or drop one.")
    missing = [] if names else ["names are missing (head a column Name or Character)"]
    if "hp" not in fields:
        missing.append("hit points are missing (head a column HP, Max HP or Hit Points)")
    if missing:
        parted = " Part the columns with commas, semicolons or tabs."
        way_on = parted if len(header) == 1 else " Each character takes one row below it."
        raise BadInput(f"Row {row_number} was read as the header, but {listed(missing)}.{way_on}")
    return Layout(columns, lists_monsters=names == "monster")


def _meanings(header: Sequence[str], body: Rows) -> dict[int, Column]:
    meanings: dict[int, Column] = {}
    for index, heading in enumerate(header[:_WIDEST_HEADER]):
        if index - 1 in meanings and re.fullmatch("max(imum)?|cur(rent)?", _letters(heading)):
            heading = meanings[index - 1].field + heading
        if column := column_of(heading):
            meanings[index] = column
    has_names = Column("name") in meanings.values()
    current = {column for index, column in meanings.items() if _says_current(header[index])}
    for index, column in meanings.items():
        below = (row[index] for row in body if index < len(row) and row != header)
        if column.field == "monster" and has_names:
            meanings[index] = Column("is-monster")
        elif column.field in _STAND_INS and cells.are_flags(below):
            meanings[index] = Column("is-monster" if column.field == "monster" else "is-pc")
        elif column in current and column.field in _POOLS and not _says_current(header[index]):
            meanings[index] = Column(column.field, is_maximum=True)  # HP, beside Current HP
    return meanings
