"""Reading and writing the files that users name."""

import os
from contextlib import suppress
from pathlib import Path

from sawbones import limits
from sawbones.errors import BadInput
from sawbones.exchange.text import as_text

SQLITE_HEADER = b"SQLite format 3\0"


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


def holds_a_campaign(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    return False


def house_rules_text(path: Path) -> str:
    return as_text(read(path, limits.HOUSE_RULES_BYTES))


def write(path: Path, data: bytes) -> None:
    """The file appears whole, or an old one stays as it was."""
    draft = path.parent / f".sawbones-{os.urandom(6).hex()}.draft"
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
