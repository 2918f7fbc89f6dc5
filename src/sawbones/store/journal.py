"""Reading and writing the log. What is asked every day walks back from the end, and stops early."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from sawbones.model.journal import Record
from sawbones.model.time import start_of
from sawbones.store.database import SEALED, Database, sealed, unsealed

_IS_PLAY = "command NOT IN ('undo', 'redo')"


class Journal:
    def __init__(self, database: Database) -> None:
        self._sql = database.sql

    def next_id(self) -> int:
        return int(self._sql.execute("SELECT coalesce(max(id), 0) + 1 FROM journal").fetchone()[0])

    def append(self, records: Iterable[Record], request_id: str | None = None) -> None:
        rows = (
            (
                r.id,
                request_id,
                r.command,
                r.undone,
                min(r.minutes, r.until),
                max(r.minutes, r.until),
                f",{','.join(map(str, r.touched))},",
                *sealed(r),
            )
            for r in records
        )
        self._sql.executemany("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def mark(self, id_: int, *, undone: bool) -> None:
        self._sql.execute("UPDATE journal SET undone = ? WHERE id = ?", (undone, id_))

    def get(self, id_: int) -> Record | None:
        return next(self._select("id = ?", id_), None)

    def by_request(self, request_id: str) -> Record | None:
        return next(self._select("request_id = ?", request_id), None)

    def last_standing(self) -> Record | None:
        """What a plain undo takes back."""
        return next(self._select(f"{_IS_PLAY} AND NOT undone ORDER BY id DESC LIMIT 1"), None)

    def redoable(self) -> tuple[Record, Record] | None:
        """An undo that is not redone, with no play since, and the entry that it took back."""
        latest = f"{_IS_PLAY} OR (command = 'undo' AND NOT undone) ORDER BY id DESC LIMIT 1"
        undo = next((record for record in self._select(latest) if record.command == "undo"), None)
        record = self.get(undo.reverts or 0) if undo else None
        return (undo, record) if undo and record else None

    def standing_after(self, id_: int) -> Iterator[Record]:
        return self._select(f"id > ? AND {_IS_PLAY} AND NOT undone ORDER BY id", id_)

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
            "id < ?": before,
        }
        given = {clause: value for clause, value in filters.items() if value is not None}
        clauses, values = list(given), [*given.values()]
        if kinds:
            # Searching the stored JSON is far quicker than decoding years of it.
            clauses.append(f"({' OR '.join(['instr(json, ?)'] * len(kinds))})")
            values += [f'"kind":"{kind}"'.encode() for kind in kinds]
        return self._select(f"{' AND '.join(clauses) or '1'} ORDER BY id DESC", *values)

    def _select(self, where: str, *values: object) -> Iterator[Record]:
        cursor = self._sql.execute(f"SELECT {SEALED}, undone FROM journal WHERE {where}", values)
        try:
            for json, crc, undone in cursor:
                yield replace(unsealed(json, crc, Record), undone=bool(undone))
        finally:
            cursor.close()
