"""The campaign file: its format, its transactions, and what its failures mean."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar
from zlib import crc32

import msgspec

from sawbones.errors import StorageError

T = TypeVar("T")

FORMAT = 1
SEALED = "CAST(json AS BLOB), crc"
_APPLICATION_ID = int.from_bytes(b"SAWB")
_WAIT_FOR_LOCK_SECONDS = 10

_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE documents (name TEXT PRIMARY KEY, json BLOB NOT NULL, crc INTEGER NOT NULL)",
    """CREATE TABLE journal (
        id INTEGER PRIMARY KEY,
        request_id TEXT,
        command TEXT NOT NULL,
        undone INTEGER NOT NULL,
        minutes INTEGER NOT NULL,
        until INTEGER NOT NULL,
        touched TEXT NOT NULL,
        json BLOB NOT NULL,
        crc INTEGER NOT NULL
    )""",
    "CREATE UNIQUE INDEX requests ON journal (request_id) WHERE request_id IS NOT NULL",
)
_DAMAGED = "is damaged, and was left as it is. Go on from a copy, or restore a backup."
_NO_CAMPAIGN = "is not a Sawbones campaign. Name another file, or start one with `new`."
_READ_ONLY = "cannot be written to. Make it and its folder writable, or copy it elsewhere."
_LOCKED = "is locked by another program. Close that, and try again."
_FAILURES = {
    sqlite3.SQLITE_NOTADB: _NO_CAMPAIGN,
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened for writing. Check its folder's permissions.",
    sqlite3.SQLITE_FULL: "cannot be saved: the disk is full. Free some space, and try again.",
    sqlite3.SQLITE_IOERR: "cannot be read or saved: the disk is full or failing. Check it.",
}


def sealed(value: object) -> tuple[bytes, int]:
    """JSON with its checksum. SQLite has none, and would let a changed digit pass."""
    json = msgspec.json.encode(value)
    return json, crc32(json)


def unsealed(json: bytes | None, crc: object, kind: type[T]) -> T:
    if json is None or crc32(json) != crc:
        raise msgspec.DecodeError("The checksum does not match.")
    return msgspec.json.decode(json, type=kind)


class Database:
    """A connection to a campaign file, or with no path to a campaign in memory."""

    def __init__(self, path: Path | None, *, wait: float = _WAIT_FOR_LOCK_SECONDS) -> None:
        self.path = path
        target = f"{path.absolute().as_uri()}?mode=rw" if path else ":memory:"
        with self._explained():
            self.sql = sqlite3.connect(
                # SQLite reads a Windows share's server as part of the path, not as a URI's host.
                target if target.startswith(("file:///", ":")) else target.replace("//", "////", 1),
                uri=True,
                timeout=wait,
                isolation_level=None,
                check_same_thread=False,
            )

    def close(self) -> None:
        self.sql.close()

    @property
    def in_transaction(self) -> bool:
        with self._explained():
            return self.sql.in_transaction

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """All or nothing. With a rollback journal, unlike WAL, a plain copy is always whole."""
        with self._explained():
            if write:
                self.sql.execute("PRAGMA synchronous = FULL")
            self.sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with self.sql:
                yield

    def is_blank(self) -> bool:
        return not self.sql.execute("SELECT 1 FROM sqlite_master").fetchone()

    def lay_out(self) -> None:
        for statement in _SCHEMA:
            self.sql.execute(statement)

    def check_format(self) -> None:
        if self._pragma("application_id") != _APPLICATION_ID:
            raise self._failure(_NO_CAMPAIGN)
        if self._pragma("user_version") > FORMAT:
            raise self._failure("is from a newer version of Sawbones. Upgrade to open it.")

    def check_every_page(self) -> None:
        if self.sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise self._failure(_DAMAGED)

    def data_version(self) -> int:
        """A number that changes whenever another connection commits."""
        with self._explained():
            return self._pragma("data_version")

    def read(self, name: str, kind: type[T]) -> T:
        row = self.sql.execute(f"SELECT {SEALED} FROM documents WHERE name = ?", (name,)).fetchone()
        json, crc = row or sealed({})
        return unsealed(json, crc, kind)

    def write(self, name: str, document: object) -> None:
        json, crc = sealed(document)
        # Types are checked only on the way in, so prove now that the file will open again.
        try:
            msgspec.json.decode(json, type=type(document))
        except msgspec.ValidationError as error:
            raise self._failure(f"cannot hold this change ({error}). Use smaller values.") from None
        self.sql.execute("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", (name, json, crc))

    def _pragma(self, name: str) -> int:
        return int(self.sql.execute(f"PRAGMA {name}").fetchone()[0])

    def _failure(self, what: str) -> StorageError:
        return StorageError(f"{self.path or 'The campaign'} {what}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise self._failure("is closed. Open it again.") from None
        except sqlite3.Error as error:
            primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise self._failure(_FAILURES.get(primary_code, _DAMAGED)) from error
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self._failure(_DAMAGED) from error
