"""The sheets of a workbook, as rows of text.

The reader allocates each sheet's whole rectangle, and aborts when it cannot. So it runs in a child
process where there can be one, and a stray far cell or a zip bomb never takes the table down.
"""

import io
import sys
import zipfile
from contextlib import suppress

import msgspec

from sawbones import limits
from sawbones.errors import BadInput, quoted

Sheets = dict[str, list[list[str]]]

CHILD_FLAG = "--read-workbook"
"""A frozen app has no `-m`. Started with this alone, it must call `main`."""
TOO_LARGE = (
    f"That is too large to read: the limit is {limits.ROSTER_CELLS:,} cells, up to the farthest"
    " stray one. Copy the rows to a new file."
)
_SECONDS = 20
_MEMORY_BYTES = 400_000_000
_UNPACKED_BYTES = 50_000_000


def read_sheets(data: bytes) -> Sheets:
    """The visible sheets that hold anything, by name."""
    try:
        answer = _answer(data) if sys.platform == "emscripten" else _childs_answer(data)
    except MemoryError:
        raise BadInput(TOO_LARGE) from None
    if isinstance(answer, str):
        raise BadInput(
            f"That workbook is damaged, locked or too large ({quoted(answer)})."
            " Save the rows as CSV, or in a new one."
        )
    return answer


def _childs_answer(data: bytes) -> Sheets | str:
    import subprocess

    arguments = [CHILD_FLAG] if getattr(sys, "frozen", False) else ["-P", "-m", __name__]
    try:
        child = subprocess.run(
            [sys.executable, *arguments],
            input=data,
            capture_output=True,
            timeout=_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except subprocess.TimeoutExpired:
        raise BadInput("That workbook takes too long to read. Save the rows as CSV.") from None
    if child.returncode:
        raise MemoryError
    answer: Sheets | str = msgspec.json.decode(child.stdout)
    return answer


def _answer(data: bytes) -> Sheets | str:
    """The sheets, or why there are none."""
    try:
        return _sheets(data)
    except (MemoryError, ImportError):
        raise
    except BaseException as error:  # A panic in the reader's Rust is no Exception.
        return str(error)


def _sheets(data: bytes) -> Sheets:
    from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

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
            sheets[about.name] = [
                [cell.value if isinstance(cell, CellError) else _text(cell) for cell in row]
                for row in rows
            ]
    return sheets


def _require_within(size: int, limit: int) -> None:
    if size > limit:
        raise MemoryError


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _cap_memory() -> None:
    if sys.platform != "win32":
        import resource

        # macOS refuses any cap, and elsewhere a lower one may be in force already.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def main() -> None:
    """The child: it answers in JSON, and fails only if the workbook is too large."""
    _cap_memory()
    answer = msgspec.json.encode(_answer(sys.stdin.buffer.read()))
    _require_within(len(answer), _UNPACKED_BYTES)
    sys.stdout.buffer.write(answer)


if __name__ == "__main__":
    main()
