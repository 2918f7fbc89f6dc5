"""Dated copies of a campaign, in a folder beside it."""

from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from zlib import crc32

from sawbones.errors import StorageError
from sawbones.store.database import Database, connect
from sawbones.store.journal import Journal
from sawbones.store.locations import SUFFIX
from sawbones.store.opening import drafted

KEPT = 10
_DATE = "%Y-%m-%d %H.%M.%S"


def folder_of(file: Path) -> Path:
    return file.with_name(f"{file.stem} copies")


def copies(file: Path) -> list[tuple[Path, datetime]]:
    """Newest first. Whatever else is in the folder is left alone."""
    found = []
    for copy in folder_of(file).glob(f"*{SUFFIX}"):
        with suppress(ValueError):
            found.append((copy, datetime.strptime(copy.stem.rpartition(" ")[0], _DATE)))
    return sorted(found, reverse=True)


def keep_copy(database: Database) -> None:
    """Unless the newest copy is the same, or there is no play to keep. Call it in a transaction."""
    if database.path is None or not (last_id := Journal(database).last_id()):
        return
    # Each copy's name ends in a mark of what it holds, so that none has to be opened.
    held = "SELECT crc FROM documents WHERE name != 'keys' UNION ALL SELECT crc FROM journal"
    sums = database.sql.execute(f"{held} WHERE id = ?", (last_id,)).fetchall()
    mark, older = f"{crc32(repr(sorted(sums)).encode()):08x}", copies(database.path)
    if older and older[0][0].stem.endswith(mark):
        return
    # A clock that was set back must not make the newest copy the first to go.
    now = max([datetime.now(), *(when + timedelta(seconds=1) for _, when in older[:1])])
    copy = folder_of(database.path) / f"{now:{_DATE}} {mark}{SUFFIX}"
    try:
        with suppress(FileExistsError), drafted(copy) as draft, closing(connect(draft)) as target:
            database.sql.backup(target)
        for oldest, _ in older[KEPT - 1 :]:
            oldest.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"No copy could be kept in {copy.parent}: {error.strerror}.") from None
