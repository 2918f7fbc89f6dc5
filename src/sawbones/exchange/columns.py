"""What a roster's headings mean."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sawbones.errors import BadInput, quoted
from sawbones.model.names import fold, listed
from sawbones.model.terms import ATTRIBUTES

HEADER_WITHIN = 100

_HEADINGS = {
    "name": "name|character|charactername|charname|pcname",
    "hp": "hp|hitpoints?|health",
    "level": "level|lvl",
    "luck": "luck",
    "rerolls": "rerolls?|rerollpool|rerolldice",
    "abilities": "(?:class)?abilit(?:y|ies)",
    "spells": "spells|spelluses|spellslots",
    "hireling": "hireling",
    **{short: f"{short}|{long}" for short, long in ATTRIBUTES.items()},
    **{f"spell-{n}": f"spells?(?:level)?{n}|(?:level|lvl){n}spells?" for n in range(1, 10)},
}
_HEADING = re.compile(
    "(max(?:imum)?)?(?:cur(?:rent)?)?(?:"
    + "|".join(f"(?P<{field.replace('-', '_')}>{words})" for field, words in _HEADINGS.items())
    + ")(?:(?P<max_after>max(?:imum)?)|cur(?:rent)?|score)?"
)
_HAVE_NO_MAXIMUM = ("name", "level", "abilities", "spells", "hireling")


class Column(NamedTuple):
    field: str
    is_maximum: bool = False


def column_of(heading: str) -> Column | None:
    match = _HEADING.fullmatch(re.sub(r"[\W_]", "", fold(heading[:100])))
    if match is None:
        return None
    field = next(field for field in _HEADINGS if match[field.replace("-", "_")])
    is_maximum = bool(match[1] or match["max_after"])
    return None if is_maximum and field in _HAVE_NO_MAXIMUM else Column(field, is_maximum)


def known_headings(row: Sequence[str]) -> int:
    return len({column_of(cell) for cell in row[:500] if cell} - {None})


def header_index(rows: Sequence[Sequence[str]]) -> int:
    """The first of the rows that look most like a header, below any titles and comments."""
    scores = [known_headings(row) for row in rows[:HEADER_WITHIN]]
    return scores.index(max(scores)) if scores else 0


def columns_of(header: Sequence[str], row_number: int) -> dict[Column, int]:
    columns: dict[Column, int] = {}
    for index, heading in enumerate(header):
        if (column := column_of(heading)) is None:
            continue
        if column in columns:
            both = f"{quoted(header[columns[column]])} and {quoted(heading)}"
            raise BadInput(f"Row {row_number}: {both} could both be {column.field}. Rename one.")
        columns[column] = index
    fields = {column.field for column in columns}
    wanted = {
        "name": "names are missing (head a column Name or Character)",
        "hp": "hit points are missing (head a column HP, Max HP or Hit Points)",
    }
    if missing := [text for field, text in wanted.items() if field not in fields]:
        raise BadInput(f"Row {row_number} was read as the header, but {listed(missing)}.")
    return columns
