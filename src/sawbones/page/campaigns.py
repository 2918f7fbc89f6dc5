"""The campaigns that the GM's page can switch between: the files of one folder."""

import re
from itertools import count
from pathlib import Path

from sawbones import limits
from sawbones.errors import BadInput, Refused, quoted
from sawbones.store.locations import SUFFIX, campaigns_in, data_folder, make_default

_NAME = re.compile(rf"\w[\w '().,&-]{{0,{limits.NAME_LENGTH - 1}}}")
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)


class CampaignFolder:
    def __init__(self, first: Path, *, is_default: bool, is_demo: bool) -> None:
        # The demo's own folder is thrown away, so campaigns begun from it go where they last.
        self._is_default = is_default or is_demo
        self.folder = data_folder() if self._is_default else first.absolute().parent
        self.demo = first if is_demo else None
        self._first = [] if self._is_default else [first.absolute()]

    def files(self) -> dict[str, Path]:
        return campaigns_in(self.folder, *self._first)

    def find(self, name: str) -> Path:
        if (file := self.files().get(name)) is None:
            raise BadInput(f"There is no campaign called {quoted(name)}. Pick one from the list.")
        return file

    def new_file(self, name: str) -> Path:
        name = name.strip()
        if not _NAME.fullmatch(name) or _WINDOWS_DEVICES.fullmatch(name):
            raise BadInput(
                f"{quoted(name)} will not do as a file's name. Use letters, digits and spaces."
            )
        if name.casefold() in map(str.casefold, self.files()):
            raise Refused(f"There is a campaign called {name} already. Pick another name.")
        return self.folder / f"{name}{SUFFIX}"

    def file_for_backup(self, filename: str) -> Path:
        stem = re.sub(r"[^\w -]", "", filename.removesuffix(".json"))[:40].strip(" -") or "Campaign"
        files = (self.folder / f"{stem} restored {number}{SUFFIX}" for number in count(1))
        return next(file for file in files if not file.exists())

    def remember(self, file: Path) -> None:
        """So that the command line, and the next start, open the same campaign."""
        if self._is_default:
            make_default(file)
