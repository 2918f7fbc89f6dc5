"""Reading and writing the log. What is asked every day walks back from the end, and stops early."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple
from zlib import crc32

import msgspec

from sawbones.model.journal import Record
from sawbones.model.time import start_of
from sawbones.store.database import DAMAGED, Database

SCHEMA = (
    """CREATE TABLE journal (
        id INTEGER PRIMARY KEY,
        request_id TEXT,
        request TEXT NOT NULL,
        command TEXT NOT NULL,
        undone INTEGER NOT NULL,
        minutes INTEGER NOT NULL,
        until INTEGER NOT NULL,
        touched TEXT NOT NULL,
        hides TEXT NOT NULL,
        columns TEXT NOT NULL,
        crc INTEGER NOT NULL,
        json BLOB NOT NULL
    )""",
    "CREATE UNIQUE INDEX requests ON journal (request_id) WHERE request_id IS NOT NULL",
    "CREATE INDEX hiding ON journal (id) WHERE hides != ''",
)
# Searches go by the columns, so a row whose columns are damaged could be passed over unread.
# `columns` is a copy of them. Every search also takes the rows that differ from it, and these fail.
_COLUMNS = "printf('%d %s %d %d %d %s %s', id, command, undone, minutes, until, touched, hides)"
_DIFFERS = f"{_COLUMNS} IS NOT columns"
_IS_PLAY = "command NOT IN ('undo', 'redo')"
_RECORDS = msgspec.json.Decoder(Record)


class Request(NamedTuple):
    id: str
    sender: str
    contents: str
    """A digest of the command and its dice."""


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    def last_id(self) -> int:
        select = "SELECT coalesce(max(id), 0) FROM journal"
        return int(self._database.sql.execute(select).fetchone()[0])

    def append(self, records: Iterable[Record], request: Request | None = None) -> None:
        asked = (request.id, f"{request.sender} {request.contents}") if request else (None, "")
        self._database.sql.executemany(
            "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            ((record.id, *asked, *_row(record)) for record in records),
        )

    def rewrite(self, records: Iterable[Record]) -> None:
        self._database.sql.executemany(
            "UPDATE journal SET (command, undone, minutes, until, touched, hides, columns, crc,"
            " json) = (?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
            ((*_row(record), record.id) for record in records),
        )

    def get(self, id_: int) -> Record | None:
        return next(self._select("id = ?", id_), None)

    def by_request(self, request_id: str) -> tuple[Record, Request] | None:
        select = "SELECT id, request FROM journal WHERE request_id = ?"
        id_, request = self._database.sql.execute(select, (request_id,)).fetchone() or (0, "")
        sender, _, contents = str(request).partition(" ")
        record = self.get(id_) if id_ else None
        return (record, Request(request_id, sender, contents)) if record else None

    def last_standing(self) -> Record | None:
        """What a plain undo takes back."""
        return next(self._search(f"{_IS_PLAY} AND NOT undone"), None)

    def redoable(self) -> tuple[Record, Record] | None:
        """An undo that is not redone, with no play since, and the entry that it took back."""
        latest = next(self._search(f"{_IS_PLAY} OR (command = 'undo' AND NOT undone)"), None)
        record = self.get(latest.reverts) if latest and latest.reverts else None
        return (latest, record) if latest and record else None

    def standing_after(self, id_: int) -> Iterator[Record]:
        standing = f"({_IS_PLAY} AND NOT undone) OR {_DIFFERS}"
        return self._select(f"id > ? AND ({standing}) ORDER BY id", id_)

    def hidden_by(self) -> dict[int, int]:
        """For each monster that was ever hidden, the last standing entry that hid it."""
        select = f"SELECT id, hides, undone, {_DIFFERS} FROM journal WHERE hides != '' ORDER BY id"
        last: dict[int, int] = {}
        for id_, hides, undone, differs in self._database.sql.execute(select).fetchall():
            if differs:
                raise self._database.failure(DAMAGED)
            last |= dict.fromkeys(map(int, () if undone else hides.split(",")), id_)
        return last

    def oldest_first(self) -> Iterator[Record]:
        return self._select("1 ORDER BY id")

    def newest_first(
        self,
        *,
        character_id: int | None = None,
        first_day: int | None = None,
        last_day: int | None = None,
        before: int | None = None,
        kinds: Collection[str] = (),
    ) -> Iterator[Record]:
        filters: dict[str, object] = {
            "instr(touched, ?)": None if character_id is None else f",{character_id},",
            "until >= ?": None if first_day is None else start_of(first_day),
            "minutes < ?": None if last_day is None else start_of(last_day + 1),
        }
        given = {clause: value for clause, value in filters.items() if value is not None}
        clauses, values = list(given), [*given.values()]
        if kinds:
            # Searching the stored JSON is far quicker than decoding years of it.
            clauses.append(f"({' OR '.join(['instr(json, ?)'] * len(kinds))})")
            values += [f'"kind":"{kind}"'.encode() for kind in kinds]
        return self._search(" AND ".join(clauses) or "1", *values, before=before)

    def _search(self, where: str, *values: object, before: int | None = None) -> Iterator[Record]:
        found = f"id < ? AND (({where}) OR {_DIFFERS}) ORDER BY id DESC"
        return self._select(found, before or 2**62, *values)

    def _select(self, where: str, *values: object) -> Iterator[Record]:
        select = f"SELECT CAST(json AS BLOB), crc, {_DIFFERS} FROM journal WHERE {where}"
        cursor = self._database.sql.execute(select, values)
        try:
            for json, crc, differs in cursor:
                if differs or json is None or crc32(json) != crc:
                    raise self._database.failure(DAMAGED)
                yield _RECORDS.decode(json)
        finally:
            cursor.close()


def _row(record: Record) -> tuple[Any, ...]:
    json = msgspec.json.encode(record)
    columns = (
        record.command,
        int(record.undone),
        min(record.minutes, record.until, *(line.minutes for line in record.lines if line.minutes)),
        max(record.minutes, record.until),
        f",{','.join(map(str, record.touched))},",
        ",".join(map(str, record.hides)),
    )
    return *columns, " ".join(map(str, (record.id, *columns))), crc32(json), json
