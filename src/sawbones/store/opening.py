"""Opening and starting campaign files."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sawbones.errors import StorageError
from sawbones.model.journal import Record
from sawbones.model.party import Party, Settings
from sawbones.store.database import Database
from sawbones.store.journal import Journal


def open_file(path: Path, *, create: bool) -> Database:
    with _file_errors(path):
        if create and not path.exists():
            _touch(path, exist_ok=True)
        if not path.is_file():
            raise StorageError(f"There is no campaign file {path}.", "new", str(path))
        is_empty = not path.stat().st_size
    with ExitStack() as on_failure:
        on_failure.callback((database := Database(path)).close)
        if create and is_empty:
            _begin(database)
        with database.transaction():
            database.check_format()
        on_failure.pop_all()
    return database


def create_file(
    path: Path, party: Party | None, settings: Settings | None = None, log: Iterable[Record] = ()
) -> Database:
    """A new file with this past. It never overwrites, and if anything fails no file is left."""
    with _file_errors(path):
        _touch(path, exist_ok=False)
    with ExitStack() as on_failure:
        on_failure.callback(path.unlink)
        on_failure.callback((database := Database(path)).close)
        _begin(database, party, settings, log)
        on_failure.pop_all()
    return database


def create_in_memory(party: Party | None) -> Database:
    _begin(database := Database(None), party)
    return database


def _begin(
    database: Database,
    party: Party | None = None,
    settings: Settings | None = None,
    log: Iterable[Record] = (),
) -> None:
    from sawbones.rulesets.loading import chapter

    with database.transaction(write=True):
        # Another process may have begun this very file a moment ago.
        if database.is_blank():
            database.lay_out()
            database.write("party", party or Party(chapter()))
            database.write("settings", settings or Settings())
            Journal(database).append(log)


def _touch(path: Path, *, exist_ok: bool) -> None:
    if not path.parent.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
    # It will hold the GM's token, which other accounts on the machine must not read.
    path.touch(0o600, exist_ok=exist_ok)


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
