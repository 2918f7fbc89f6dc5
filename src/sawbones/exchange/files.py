"""Reading and writing the files that users name."""

import os
from pathlib import Path

from charset_normalizer import from_bytes

from sawbones import limits
from sawbones.errors import BadInput, quoted


def read(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}. Check the name.") from None
    if len(data) > most_bytes:
        raise BadInput(f"{path} is over the limit of {most_bytes:,} bytes. Is it the right file?")
    return data


def as_text(data: bytes, encoding: str | None = None) -> str:
    best = from_bytes(
        data, cp_isolation=[encoding] if encoding else ["utf_8", "utf_16", "cp1252"], threshold=1
    ).best()
    if best is None:
        expected = quoted(encoding) if encoding else "UTF-8, UTF-16 or Windows-1252"
        raise BadInput(f"That file is not text in {expected}. Save it as UTF-8.")
    return str(best)


def house_rules_text(path: Path) -> str:
    return as_text(read(path, limits.HOUSE_RULES_BYTES))


def write(path: Path, data: bytes, *, overwrite: bool) -> None:
    """The file appears whole, or an old one stays as it was."""
    if path.exists() and not overwrite:
        raise BadInput(f"{path} exists already. Pick a new name, or add --overwrite.")
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise BadInput(f"{path} cannot be written: {error.strerror}. Pick another place.") from None
