"""The campaigns that the GM's page can switch between: the files of one folder."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from sawbones import limits, sample
from sawbones.campaign import Campaign
from sawbones.errors import BadInput, Refused, StorageError, quoted
from sawbones.store.copies import copies, folder_of
from sawbones.store.locations import SUFFIX, campaigns_in, data_folder, make_default

# What some system forbids in a file's name is written with its full-width twin, which looks alike.
_WINDOWS_DEVICE = r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)"
_FORBIDDEN = re.compile(rf'[<>:"/\\|?*]|^\.|^(?={_WINDOWS_DEVICE}).', re.IGNORECASE)
_FULL_WIDTH = 0xFEE0
_NARROWED = {code + _FULL_WIDTH: code for code in range(ord("!"), ord("~") + 1)}
# What `backup_name` adds, and then a browser to a second download of that name.
_BACKUP_ENDING = re.compile(r"(( \d{4}-\d\d-\d\d)? day \d+( ?\(\d+\)|[ -]\d+)?)?\.json$")
_RESTORED = re.compile(r" restored \d+$")


def title_of(file: Path) -> str:
    return file.stem.translate(_NARROWED)


def stem_of(title: str) -> str:
    return _FORBIDDEN.sub(lambda found: chr(ord(found[0]) + _FULL_WIDTH), title)


def backup_name(title: str, day: int) -> str:
    return f"{stem_of(title)} {date.today()} day {day}.json"


class CampaignFolder:
    def __init__(self, first: Path, *, is_default: bool) -> None:
        self._is_default = is_default
        self.folder = data_folder() if is_default else first.absolute().parent
        self.demo: Path | None = None
        self._first = [] if self._is_default else [first.absolute()]
        self._samples: TemporaryDirectory[str] | None = None

    def files(self) -> dict[str, Path]:
        found = campaigns_in(self.folder, *filter(Path.exists, self._first))
        return {title_of(file): file for file in found.values()}

    def find(self, name: str) -> Path:
        if (file := self.files().get(name.translate(_NARROWED))) is None:
            raise BadInput(f"There is no campaign called {quoted(name)}. Pick one from the list.")
        return file

    def new_file(self, name: str, *, instead_of: Path | None = None) -> Path:
        name = " ".join(name.split())
        if not 0 < len(name) <= limits.NAME_LENGTH or not name.isprintable():
            raise BadInput(f"Give the campaign a name of 1 to {limits.NAME_LENGTH} letters.")
        file = self._file(name)
        others = (other for other in self.files().values() if other != instead_of)
        if title_of(file).casefold() in (title_of(other).casefold() for other in others):
            raise Refused(f"There is a campaign called {name} already. Pick another name.")
        return file

    def file_for_backup(self, filename: str) -> Path:
        """Under the campaign's own name, unless that is taken."""
        stem = _RESTORED.sub("", _BACKUP_ENDING.sub("", filename).removesuffix(SUFFIX))
        name = " ".join("".join(filter(str.isprintable, stem)).split()) or "Campaign"
        endings = chain([""], (f" restored {number}" for number in count(1)))
        files = (self._file(name[: limits.NAME_LENGTH - len(e)].rstrip() + e) for e in endings)
        taken = {title.casefold() for title in self.files()}
        # Dated copies hold the name of a campaign that is gone, since it may yet be put back.
        return next(
            file
            for file in files
            if not (title_of(file).casefold() in taken or file.exists() or copies(file))
        )

    def new_sample(self) -> Path:
        self._samples = self._samples or TemporaryDirectory(ignore_cleanup_errors=True)
        self.demo = Path(mkdtemp(dir=self._samples.name), f"Demo{SUFFIX}")
        with Campaign.create(self.demo) as campaign:
            for command in (*sample.PARTY, *sample.MONSTERS, *sample.ENCOUNTERS):
                campaign.do(command)
        return self.demo

    def rename(self, file: Path, new_file: Path) -> None:
        with _explained(file):
            _move(file, new_file)

    def delete(self, file: Path) -> Path:
        """Moves it out of the list, to where a slip can still be mended."""
        folder = self.folder / "Deleted"
        stems = chain([file.stem], (f"{file.stem} {number}" for number in count(2)))
        with _explained(file):
            folder.mkdir(exist_ok=True)
            places = (folder / f"{stem}{SUFFIX}" for stem in stems)
            _move(file, next(place for place in places if not place.exists()))
        return folder

    def keep_copy(self, campaign: Campaign) -> None:
        # A folder with no room for a copy must not keep the GM from playing.
        if campaign.path != self.demo:
            with suppress(StorageError):
                campaign.keep_copy()

    def remember(self, file: Path) -> None:
        """So that the command line, and the next start, open the same campaign."""
        if self._is_default and file != self.demo:
            make_default(file)

    def close(self) -> None:
        if self._samples:
            self._samples.cleanup()

    def _file(self, name: str) -> Path:
        return self.folder / f"{stem_of(name)}{SUFFIX}"


def _move(file: Path, to: Path) -> None:
    file.rename(to)
    # Its dated copies go along, if there are any and they can.
    with suppress(OSError):
        folder_of(file).rename(folder_of(to))


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = f"{file} cannot be moved: {error.strerror}. Close what has it open, and try again."
        raise StorageError(reason) from None
