"""A program that reads a workbook from standard input, and prints its sheets as JSON.

The reader allocates each sheet's whole rectangle, and aborts when it cannot. In a process of its
own, a stray far cell or a zip bomb never takes the server down with it.
"""

import io
import sys
import zipfile
from contextlib import suppress

import msgspec
from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

from sawbones import limits

_MEMORY_BYTES = 400_000_000
_UNPACKED_BYTES = 50_000_000


def _sheets(data: bytes) -> dict[str, list[list[str]]]:
    if data.startswith(b"PK"):
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        _require_within(sum(member.file_size for member in members), _UNPACKED_BYTES)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets, cells = {}, 0
    for about in workbook.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
        if sheet.end:
            cells += (sheet.end[0] + 1) * (sheet.end[1] + 1)
            _require_within(cells, limits.ROSTER_CELLS)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            sheets[about.name] = [[_text(cell) for cell in row] for row in rows]
    return sheets


def _require_within(size: int, limit: int) -> None:
    if size > limit:
        raise MemoryError


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _cap_memory() -> None:
    if sys.platform != "win32":
        import resource

        # macOS refuses any cap, and elsewhere a lower one may be in force already.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def main() -> None:
    """Prints the sheets by name, or why there are none. It fails only if they are too large."""
    _cap_memory()
    try:
        answer = msgspec.json.encode(_sheets(sys.stdin.buffer.read()))
        _require_within(len(answer), _UNPACKED_BYTES)
    except MemoryError:
        sys.exit(1)
    except BaseException as error:  # A panic in the reader's Rust is no Exception.
        answer = msgspec.json.encode(str(error))
    sys.stdout.buffer.write(answer)


if __name__ == "__main__":
    main()
