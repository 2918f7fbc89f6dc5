"""Where campaigns live when no file is named."""

import os
from pathlib import Path

SUFFIX = ".sawbones"


def data_folder() -> Path:
    if home := os.environ.get("SAWBONES_HOME"):
        return Path(home).expanduser()
    # Imported here, since a command with a named campaign never needs it.
    from platformdirs import user_data_path

    return user_data_path("sawbones", appauthor=False)


def default_campaign() -> Path:
    """The campaign last switched to on the page, or else the first one."""
    pointer = data_folder() / "default.txt"
    if pointer.is_file():
        chosen = pointer.with_name(pointer.read_text(encoding="utf-8"))
        if chosen.is_file():
            return chosen
    return pointer.with_name(f"campaign{SUFFIX}")


def make_default(path: Path) -> None:
    draft = data_folder() / "default.new"
    draft.write_text(path.name, encoding="utf-8")
    draft.replace(draft.with_suffix(".txt"))
