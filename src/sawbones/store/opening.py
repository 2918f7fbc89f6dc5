"""Opening and starting campaign files. A new file appears whole, or not at all."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from sawbones.errors import StorageError
from sawbones.model.journal import Record
from sawbones.model.party import Party, Settings
from sawbones.store.database import APPLICATION_ID, FORMAT, Database
from sawbones.store.documents import write_party
from sawbones.store.journal import SCHEMA, Journal

_LAYOUT = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE documents (name TEXT PRIMARY KEY, json BLOB NOT NULL, crc INTEGER NOT NULL)",
    *SCHEMA,
)


def open_file(path: Path, *, create: bool = False) -> Database:
    with _file_errors(path):
        if create and not path.exists():
            # Another process may start this very file at the same moment.
            with suppress(FileExistsError):
                _write_new(path, None, None, ())
        if not path.is_file():
            raise StorageError(f"There is no campaign file {path}.", "new", str(path))
    with ExitStack() as on_failure:
        on_failure.callback((database := Database(path, _upgrade)).close)
        with database.transaction():
            on_failure.pop_all()
    return database


def create_file(
    path: Path, party: Party | None, settings: Settings | None = None, log: Iterable[Record] = ()
) -> Database:
    """A new file with this past. It never overwrites one that holds anything."""
    with _file_errors(path):
        _write_new(path, party, settings, log)
    return open_file(path)


def create_in_memory(party: Party | None) -> Database:
    _begin(database := Database(None), party, None, ())
    return database


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """An empty file to fill, which then takes this name. If that is taken: `FileExistsError`."""
    if not path.parent.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
    for old in path.parent.glob(".sawbones-*.draft*"):
        # Left by a process that was killed. None takes a day over it.
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > 24 * 60 * 60:
                old.unlink()
    draft = path.with_name(f".sawbones-{os.urandom(6).hex()}.draft")
    # It will hold the GM's token, which other accounts on the machine must not read.
    draft.touch(0o600, exist_ok=False)
    try:
        yield draft
        _give_name(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _give_name(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # Unlike a rename, it cannot replace a file that has just appeared.
    except (OSError, AttributeError):  # The name is taken, or this disk has no links.
        if _holds_anything(path):
            raise FileExistsError from None
        draft.replace(path)
    # The name must outlast a power cut too. Windows neither needs nor allows this.
    with suppress(OSError), ExitStack() as stack:
        stack.callback(os.close, folder := os.open(path.parent, os.O_RDONLY))
        os.fsync(folder)


def _holds_anything(path: Path) -> bool:
    return os.path.lexists(path) and (not path.is_file() or path.stat().st_size > 0)


def _write_new(
    path: Path, party: Party | None, settings: Settings | None, log: Iterable[Record]
) -> None:
    has_journal = (journal := path.with_name(f"{path.name}-journal")).exists()
    if _holds_anything(path):
        raise FileExistsError
    if has_journal:
        # SQLite would roll the new file back with the old one's pages.
        raise StorageError(
            f"{journal} is left from a crash. Move it to the campaign that it belongs to, or if"
            " that is gone delete it, and try again."
        )
    with drafted(path) as draft, closing(Database(draft)) as database:
        try:
            _begin(database, party, settings, log)
        except StorageError as error:
            raise StorageError(error.reason.replace(str(draft), str(path))) from None


def _begin(
    database: Database, party: Party | None, settings: Settings | None, log: Iterable[Record]
) -> None:
    from sawbones.rulesets.loading import chapter

    with database.transaction(write=True):
        for statement in _LAYOUT:
            database.sql.execute(statement)
        write_party(database, party or Party(chapter()))
        database.write("settings", settings or Settings())
        Journal(database).append(log)


def _upgrade(database: Database) -> None:
    from sawbones.store.migrations import upgrade_file

    upgrade_file(database)


@contextmanager
def _file_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise StorageError(f"{path} exists already, and stays as it is. Pick a new name.") from None
    except OSError as error:
        raise StorageError(
            f"{path} cannot be used: {error.strerror}. Pick another place."
        ) from None
