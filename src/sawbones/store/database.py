"""The campaign file: its transactions, its documents, and what its failures mean."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote
from zlib import crc32

import msgspec

from sawbones.errors import StorageError

T = TypeVar("T")

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"SAWB")
DAMAGED = "is damaged, and was left as it is. Go on from a copy, or restore a backup."
_WAIT_FOR_LOCK_SECONDS = 10
_CLOCK_TICKS = (0.05, 2.5)
"""The seconds within which two writes may get one time stamp: on most disks, and on FAT."""

_NO_CAMPAIGN = "is not a Sawbones campaign. Name another file, or start a new one."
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


class _Stat(NamedTuple):
    inode: int
    size: int
    modified: int
    changed: int


def connect(path: Path | None, wait: float = _WAIT_FOR_LOCK_SECONDS) -> sqlite3.Connection:
    """It never makes the file."""
    # A drive's letter needs a slash before it, and a share's server is part of the path.
    where = path and quote(path.absolute().as_posix(), safe="/:", errors="surrogateescape")
    return sqlite3.connect(
        f"file://{'/' * (where[0] != '/')}{where}?mode=rw" if where else ":memory:",
        uri=True,
        timeout=wait,
        isolation_level=None,
        check_same_thread=False,
    )


class Database:
    """A campaign file, followed by its name if it is replaced; or with no path, one in memory.

    `upgrade` brings a file of an older format up to date, inside a write transaction.
    """

    def __init__(
        self,
        path: Path | None,
        upgrade: Callable[["Database"], None] | None = None,
        *,
        wait: float = _WAIT_FOR_LOCK_SECONDS,
    ) -> None:
        self.path, self._upgrade, self._wait = path, upgrade, wait
        self.sql = connect(None)
        self._seen: _Stat | None = None
        self._decoded: dict[str, tuple[bytes, Any]] = {}

    def close(self) -> None:
        self.sql.close()

    @property
    def in_transaction(self) -> bool:
        with self.explained():
            return self.sql.in_transaction

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """All or nothing. With a rollback journal, unlike WAL, a plain copy is always whole."""
        with self.explained():
            opened = self._follow()
            if write:
                # SQLite trusts its cache if the count of commits is the same, as a copy's may be.
                self.sql.execute("PRAGMA shrink_memory")
            with self._begun(write=write):
                yield
            if write and opened and (now := self._stat()).inode == opened.inode:
                self._seen = now
            elif write and opened:
                raise self.failure("was replaced just as this was saved. Check it, and try again.")

    def revision(self) -> object:
        """Differs whenever the file may have changed. It takes no lock, so it never waits."""
        if self.path is None:
            return self.sql.total_changes
        stat = self._stat()
        age = time.time() - stat.modified / 1e9
        return stat, [age > tick for tick in _CLOCK_TICKS]

    def check_every_page(self) -> None:
        if self.sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise self.failure(DAMAGED)

    def read(self, name: str, kind: type[T]) -> T:
        """Documents carry a checksum. SQLite has none, and would let a changed digit pass."""
        select = "SELECT CAST(json AS BLOB), crc FROM documents WHERE name = ?"
        json, crc = self.sql.execute(select, (name,)).fetchone() or (b"{}", crc32(b"{}"))
        if json is None or crc32(json) != crc:
            raise self.failure(DAMAGED)
        known, document = self._decoded.get(name, (b"", None))
        if known != json or type(document) is not kind:
            document = msgspec.json.decode(json, type=kind)
            self._decoded[name] = json if json != b"{}" else b"", document
        return document

    def write(self, name: str, document: object) -> None:
        json = msgspec.json.encode(document)
        # Types are checked only on the way in, so prove now that the file will open again.
        try:
            msgspec.json.decode(json, type=type(document))
        except msgspec.ValidationError as error:
            raise self.failure(f"cannot hold this change ({error}). Use smaller values.") from None
        self._decoded[name] = json, document
        insert = "INSERT OR REPLACE INTO documents VALUES (?, ?, ?)"
        self.sql.execute(insert, (name, json, crc32(json)))

    def failure(self, what: str) -> StorageError:
        return StorageError(f"{self.path or 'The campaign'} {what}")

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise self.failure("is closed. Open it again.") from None
        except sqlite3.Error as error:
            raise self.failure(_FAILURES.get(_code(error), DAMAGED)) from error
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self.failure(DAMAGED) from error

    @contextmanager
    def _begun(self, *, write: bool) -> Iterator[None]:
        self.sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        with self.sql:
            yield

    def _stat(self) -> _Stat:
        assert self.path
        try:
            stat = os.stat(self.path)  # noqa: PTH116
        except FileNotFoundError:
            raise self.failure("is gone. Put it back, or open another campaign.") from None
        except OSError as error:
            raise self.failure(f"cannot be used: {error.strerror}.") from None
        return _Stat(stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)

    def _follow(self) -> _Stat | None:
        """Opens the file afresh if anyone else has touched it: it may be another file by now."""
        if self.path is None or (stat := self._stat()) == self._seen:
            return self._seen
        if not stat.size and self._upgrade:
            raise self.failure(f"is empty, so it {DAMAGED}")
        self.sql.execute("SELECT 1")  # A campaign that was closed stays closed.
        self.sql, old, self._seen = connect(self.path, self._wait), self.sql, None
        old.close()
        # Without these, SQLite's docs say, a power cut just after a commit may undo it.
        self.sql.execute("PRAGMA synchronous = EXTRA")
        self.sql.execute("PRAGMA fullfsync = ON")
        if self._upgrade and self._format() < FORMAT:
            self._bring_up_to_date(self._upgrade)
        self._seen = stat
        return stat

    def _format(self) -> int:
        if self.sql.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise self.failure(_NO_CAMPAIGN)
        if (version := self.sql.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise self.failure("is from a newer version of Sawbones. Upgrade to open it.")
        return int(version)

    def _bring_up_to_date(self, upgrade: Callable[["Database"], None]) -> None:
        try:
            with self._begun(write=True):
                if self._format() < FORMAT:  # Another process may just have done it.
                    upgrade(self)
        except sqlite3.Error as error:
            if _code(error) not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
                raise
            # What cannot be written to can still be read, from an upgraded copy in memory.
            self.sql, file = connect(None), self.sql
            file.backup(self.sql)
            file.close()
            with self._begun(write=True):
                upgrade(self)
            self.sql.execute("PRAGMA query_only = ON")


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
