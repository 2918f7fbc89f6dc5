"""What a roster's headings mean."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from sawbones.errors import BadInput, quoted
from sawbones.exchange.cells import is_aside
from sawbones.model.names import fold, listed
from sawbones.model.terms import ATTRIBUTES

HEADER_WITHIN = 100
_WIDEST_HEADER = 500

_HEADINGS = {
    "name": "name|(?:player)?character|pc|(?:character|char|pc)s?name",
    "hp": "(?:hps?|hitpoints?|health(?:points)?){1,2}",
    "level": "level|lvl",
    "luck": "luck",
    "rerolls": "rerolls?|rerollpool|rerolldice",
    "abilities": "(?:class)?abilit(?:y|ies)",
    "spells": "spells|spelluses|spellslots",
    "hireling": "hireling",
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
_HAVE_NO_MAXIMUM = ("name", "level", "abilities", "spells", "hireling")
_NEEDED = {
    "name": "names are missing (head a column Name or Character)",
    "hp": "hit points are missing (head a column HP, Max HP or Hit Points)",
}


class Column(NamedTuple):
    field: str
    is_maximum: bool = False


def column_of(heading: str) -> Column | None:
    match = _HEADING.fullmatch(_letters(heading))
    if match is None:
        return None
    field = next(field for field in _HEADINGS if match[field.replace("-", "_")])
    # `HP (current/max)` heads cells like 12/20.
    is_maximum = bool(match["max"] or match["max_after"]) and not (
        match["now"] or match["now_after"]
    )
    return None if is_maximum and field in _HAVE_NO_MAXIMUM else Column(field, is_maximum)


def _letters(heading: str) -> str:
    # The signs stay, since `HP %` and `Con +` are other things than HP and Con.
    return re.sub(r"[^\w%+]|_", "", fold(heading[:100]))


def likeness_to_a_header(row: Sequence[str]) -> tuple[int, int, bool]:
    columns = set(filter(None, map(column_of, filter(None, row[:_WIDEST_HEADER]))))
    needed = _NEEDED.keys() & {column.field for column in columns}
    # A lone # heads a column of row numbers.
    is_comment = bool(row) and row[0].strip() != "#" and is_aside(row[0])
    return len(needed), len(columns), any(row) and not is_comment


def header_index(rows: Sequence[Sequence[str]]) -> int:
    """The first of the rows that look most like a header, below any titles and comments."""
    filled = islice((index for index, row in enumerate(rows) if any(row)), HEADER_WITHIN)
    return max(filled, key=lambda index: likeness_to_a_header(rows[index]), default=0)


def columns_of(header: Sequence[str], row_number: int) -> dict[Column, int]:
    columns: dict[Column, int] = {}
    column = None
    for index, heading in enumerate(header[:_WIDEST_HEADER]):
        if column and re.fullmatch("max(imum)?|cur(rent)?", _letters(heading)):
            column = column_of(column.field + heading)
        else:
            column = column_of(heading)
        if column in columns:
            both = f"{quoted(header[columns[column]])} and {quoted(heading)}"
            raise BadInput(f"Row {row_number}: {both} could both be {column.field}. Rename one.")
        if column:
            columns[column] = index
    fields = {column.field for column in columns}
    if missing := [text for field, text in _NEEDED.items() if field not in fields]:
        parted = " Part the columns with commas, semicolons or tabs."
        way_on = parted if len(header) == 1 else " Each character takes one row below it."
        raise BadInput(f"Row {row_number} was read as the header, but {listed(missing)}.{way_on}")
    return columns
