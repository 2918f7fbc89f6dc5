"""Turns a CSV file or a workbook into rows of text."""

import csv
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, product
from typing import TYPE_CHECKING

from sawbones import limits
from sawbones.errors import BadInput
from sawbones.exchange.columns import HEADER_WITHIN, header_index, likeness_to_a_header
from sawbones.exchange.workbook import TOO_LARGE, read_sheets
from sawbones.model.names import pick

if TYPE_CHECKING:
    from _csv import Reader

Grid = list[list[str]]

_SEPARATORS = ",;\t|:"


def from_text(text: str) -> Grid:
    """The headings tell the separator. Lines above them are never parsed, so may hold anything."""
    lines = io.StringIO(text, newline=None)
    top = [line[:5000] for line in islice(lines, HEADER_WITHIN)] or [""]
    above, separator = max(
        product(range(len(top)), _SEPARATORS),
        key=lambda guess: likeness_to_a_header(_first_row(top[guess[0] :], guess[1])),
    )
    if sum(map(text.count, (separator, "\n", "\r"))) > limits.ROSTER_CELLS:
        raise BadInput(TOO_LARGE)
    lines.seek(0)
    return [[] for _ in islice(lines, above)] + _rows(list(lines), separator, first=above + 1)


def _rows(lines: list[str], separator: str, first: int) -> Grid:
    """People type and paste quotes that are only quotes: `"Red" to her friends`."""
    rows: Grid = []
    done = 0
    while done < len(lines):
        start, reader = done, _reader(map(lines.__getitem__, range(done, len(lines))), separator)
        with suppress(csv.Error):
            for row in reader:
                # No pasted cell holds a tab, so a lone quote has run on into its neighbours.
                if separator == "\t" and any("\t" in cell for cell in row):
                    break
                rows.append(row)
                done = start + reader.line_num
        if done < len(lines):
            if separator != "\t" and lines[done].count('"') % 2:
                raise BadInput(f"Row {first + len(rows)} has a quote that is never closed. Add it.")
            rows.append(_with_loose_quotes(lines[done].rstrip("\n"), separator))
            done += 1
    return rows


def _reader(lines: Iterable[str], separator: str) -> "Reader":
    # Unless it is strict, a quote left open swallows the rows below it without a word.
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _with_loose_quotes(line: str, separator: str) -> list[str]:
    """Only quotes around a whole cell are taken off."""
    parts = re.escape(separator)
    cell = rf'{parts} *(?:"((?:[^"\t]|"")*+)" *(?={parts}|$)|([^{parts}]*))'
    return [bare or whole.replace('""', '"') for whole, bare in re.findall(cell, separator + line)]


def _first_row(lines: list[str], separator: str) -> list[str]:
    try:
        return next(_reader(lines, separator))
    except csv.Error:
        return _with_loose_quotes(lines[0], separator)


def from_workbook(data: bytes, wanted: str | None) -> tuple[Grid, list[str]]:
    """That sheet or the first with a roster, and the names of the others that hold anything."""
    sheets = read_sheets(data)
    if not sheets:
        return [], []
    if wanted is None:
        name = max(
            sheets, key=lambda s: likeness_to_a_header(sheets[s][header_index(sheets[s])])[0]
        )
    else:
        name = pick(wanted, list(sheets), "sheet")
    return sheets[name], [other for other in sheets if other != name]
