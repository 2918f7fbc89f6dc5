"""Reading and writing the files that users name."""

import os
from contextlib import suppress
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from sawbones import limits
from sawbones.errors import BadInput, quoted


def read(path: Path, most_bytes: int) -> bytes:
    try:
        # A pipe has no size, and shows that it is too large only when it is read.
        size = path.stat().st_size or most_bytes
        with path.open("rb") as file:
            data = file.read(size + 1) if size <= most_bytes else None
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}. Check the name.") from None
    if data is None or len(data) > most_bytes:
        raise BadInput(f"{path} is over the limit of {most_bytes:,} bytes. Is it the right file?")
    return data


def as_text(data: bytes, encoding: str | None = None) -> str:
    encodings = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
    fitting = from_bytes(data, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    # Windows-1252 fits nearly any bytes, and often looks tidier than a short file's real UTF-8.
    best = min(fitting, key=lambda match: match.encoding == "cp1252", default=None)
    if best is None:
        expected = quoted(encoding) if encoding else "UTF-8, Windows-1252 or UTF-16 with a BOM"
        raise BadInput(
            f"That is not text in {expected}. If it is the right file, save it as UTF-8."
        )
    return str(best)


def house_rules_text(path: Path) -> str:
    return as_text(read(path, limits.HOUSE_RULES_BYTES))


def write(path: Path, data: bytes, *, overwrite: bool) -> None:
    """The file appears whole, or an old one stays as it was."""
    if os.path.lexists(path) and not overwrite:
        raise BadInput(f"{path} exists already. Pick a new name, or add --overwrite.")
    draft = path.parent / f".sawbones-{os.getpid()}.draft"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise BadInput(f"{path} cannot be written: {error.strerror}. Pick another place.") from None
