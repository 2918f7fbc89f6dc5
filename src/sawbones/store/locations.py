"""Where campaigns live when no file is named."""

import os
from pathlib import Path

from sawbones.errors import StorageError

SUFFIX = ".sawbones"
_FIRST = f"campaign{SUFFIX}"


def data_folder() -> Path:
    if home := os.environ.get("SAWBONES_HOME"):
        return Path(home).expanduser()
    # Imported here, since a command with a named campaign never needs it.
    from platformdirs import user_data_path

    return user_data_path("sawbones", appauthor=False)


def campaigns_in(folder: Path, *others: Path) -> dict[str, Path]:
    return {file.stem: file for file in sorted([*folder.glob(f"*{SUFFIX}"), *others])}


def kept_campaigns() -> dict[str, Path]:
    return campaigns_in(data_folder())


def last_campaign() -> Path:
    """The campaign last switched to, or else the first one. It may not be there."""
    pointer = data_folder() / "default.txt"
    name = pointer.read_text(encoding="utf-8", errors="replace") if pointer.is_file() else _FIRST
    return data_folder() / name.strip()


def default_campaign() -> Path:
    """Only the first campaign may be missing, as it is until someone is added."""
    chosen = last_campaign()
    if chosen.name != _FIRST and not chosen.is_file():
        raise StorageError(f"Your campaign {chosen} is gone. Put it back, or switch.", "campaigns")
    return chosen


def make_default(path: Path) -> None:
    draft = data_folder() / "default.new"
    draft.write_text(path.name, encoding="utf-8")
    draft.replace(draft.with_suffix(".txt"))
