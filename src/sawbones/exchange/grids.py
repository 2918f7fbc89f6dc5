"""Turns a CSV file or a workbook into rows of text."""

import csv
import io
import re
import zipfile

from sawbones import limits
from sawbones.errors import BadInput, quoted
from sawbones.exchange.columns import HEADER_WITHIN, header_index, known_headings

Grid = list[list[str]]

_SEPARATORS = ",;\t|"
_UNPACKED_BYTES = 50_000_000


def from_text(text: str) -> Grid:
    from clevercsv import Sniffer

    # Titles and cells with commas in them would mislead the sniffer, so it sees the header alone.
    lines = [line[:5000] for line in text[:500_000].splitlines()[:HEADER_WITHIN]] or [""]
    header = lines[header_index([re.split(f"[{_SEPARATORS}]", line) for line in lines])]
    dialect = Sniffer().sniff(re.sub(f"[^{_SEPARATORS}]+", "a", header), list(_SEPARATORS))
    separator = (dialect and dialect.delimiter) or ","
    _require_size(text.count(separator) + text.count("\n") + text.count("\r"))
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows: Grid = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        raise BadInput(f"Row {len(rows) + 1} cannot be read ({error}). Check its quotes.") from None
    return rows


def from_workbook(data: bytes) -> tuple[Grid, list[str]]:
    """The sheet with the best header, and the names of the other sheets that hold anything."""
    from python_calamine import CalamineWorkbook

    sheets: dict[str, Grid] = {}
    try:
        _require_small_workbook(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name)
            _require_size((sheet.total_height + 1) * (sheet.total_width + 1))
            if rows := sheet.to_python(skip_empty_area=False):
                sheets[name] = [[_text(cell) for cell in row] for row in rows]
    except (BadInput, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in the reader's Rust is no Exception.
        raise BadInput(
            f"That is not a workbook that can be read ({quoted(error)}). Save it again, or as CSV."
        ) from None
    if not sheets:
        return [], []
    best = max(sheets, key=lambda name: known_headings(sheets[name][header_index(sheets[name])]))
    return sheets[best], [name for name in sheets if name != best]


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _require_small_workbook(data: bytes) -> None:
    """The reader allocates a sheet's whole rectangle, so a stray far cell is caught first."""
    if not data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _UNPACKED_BYTES:
            _require_size(_UNPACKED_BYTES)
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                filled = re.findall(rb' r="([A-Z]+)([0-9]+)"[^<>/]*>', archive.read(name))
                letters = max(
                    (column for column, _ in filled), key=lambda c: (len(c), c), default=b""
                )
                width = sum((letter - 64) * 26**n for n, letter in enumerate(reversed(letters)))
                _require_size(width * max((int(row) for _, row in filled), default=0))


def _require_size(cells: int) -> None:
    if cells > limits.ROSTER_CELLS:
        raise BadInput(
            f"That sheet spans over {limits.ROSTER_CELLS:,} cells. Copy the party to a new one."
        )
