"""Turns a CSV file or a workbook into rows of text."""

import csv
import io
import subprocess
import sys
from collections.abc import Iterable, Iterator
from itertools import islice, product

import msgspec

from sawbones import limits
from sawbones.errors import BadInput, quoted
from sawbones.exchange.columns import HEADER_WITHIN, header_index, likeness_to_a_header
from sawbones.model.names import pick

Grid = list[list[str]]

_SEPARATORS = ",;\t|:"
_WORKBOOK_SECONDS = 20
_TOO_LARGE = (
    f"That is too large to read: the limit is {limits.ROSTER_CELLS:,} cells, up to the farthest"
    " stray one. Copy the party to a new file."
)


def from_text(text: str) -> Grid:
    """The headings tell the separator. Lines above them are never parsed, so may hold anything."""
    lines = io.StringIO(text, newline=None)
    top = [line[:5000] for line in islice(lines, HEADER_WITHIN)] or [""]
    above, separator = max(
        product(range(len(top)), _SEPARATORS),
        key=lambda guess: likeness_to_a_header(_first_row(top[guess[0] :], guess[1])),
    )
    if sum(map(text.count, (separator, "\n", "\r"))) > limits.ROSTER_CELLS:
        raise BadInput(_TOO_LARGE)
    lines.seek(0)
    rows: Grid = [[] for _ in islice(lines, above)]
    try:
        rows.extend(_rows(lines, separator))
    except csv.Error as error:
        raise BadInput(f"Row {len(rows) + 1} cannot be read ({error}). Check its quotes.") from None
    return rows


def _rows(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    # Unless it is strict, a quote left open swallows the rows below it without a word.
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _first_row(lines: list[str], separator: str) -> list[str]:
    try:
        return next(_rows(lines, separator))
    except csv.Error:
        return []


def from_workbook(data: bytes, wanted: str | None) -> tuple[Grid, list[str]]:
    """That sheet or the first with a roster, and the names of the others that hold anything."""
    sheets = _sheets(data)
    if not sheets:
        return [], []
    if wanted is None:
        name = max(
            sheets, key=lambda s: likeness_to_a_header(sheets[s][header_index(sheets[s])])[0]
        )
    else:
        name = pick(wanted, list(sheets), "sheet")
    return sheets[name], [other for other in sheets if other != name]


def _sheets(data: bytes) -> dict[str, Grid]:
    command = [sys.executable, "-P", "-m", "sawbones.exchange.workbook"]
    try:
        reader = subprocess.run(command, input=data, capture_output=True, timeout=_WORKBOOK_SECONDS)
    except subprocess.TimeoutExpired:
        raise BadInput("That workbook takes too long to read. Save the party as CSV.") from None
    if reader.returncode:
        raise BadInput(_TOO_LARGE)
    answer: dict[str, Grid] | str = msgspec.json.decode(reader.stdout)
    if isinstance(answer, str):
        raise BadInput(
            f"That workbook is damaged, locked or too large ({quoted(answer)})."
            " Save the party as CSV, or in a new one."
        )
    return answer
