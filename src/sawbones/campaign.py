"""A campaign, and the one path by which it changes."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from os import PathLike
from pathlib import Path
from random import Random
from threading import RLock
from typing import Self
from zlib import crc32

import msgspec

from sawbones import limits
from sawbones.access import GM, Actor, authorise
from sawbones.dice.sources import Dice, DiceSource
from sawbones.engine.dispatch import refuse_surplus
from sawbones.engine.encounters import search
from sawbones.engine.targets import find
from sawbones.errors import BadInput, Refused, quoted
from sawbones.frame.registry import RULES
from sawbones.history import undo
from sawbones.history.entries import play
from sawbones.model import commands
from sawbones.model.events import AnyEvent
from sawbones.model.journal import Record
from sawbones.model.party import Party, PreparedEncounter, Settings
from sawbones.model.ruleset import Ruleset
from sawbones.present.audience import LogReader, status_for, without_secrets
from sawbones.present.status import warnings
from sawbones.present.views import Caution, Entry, Result, Status
from sawbones.store import copies
from sawbones.store.database import Database
from sawbones.store.documents import read_party, write_party
from sawbones.store.journal import Journal, Request
from sawbones.store.opening import create_file, create_in_memory, open_file

File = str | PathLike[str]


class Campaign:
    """Made by `open`, `create` or `in_memory`. Threads and processes can share one campaign."""

    def __init__(self, database: Database, seed: int | None = None) -> None:
        self._database = database
        self._journal = Journal(database)
        self._chance = Random(seed)
        self._lock = RLock()

    @classmethod
    def open(cls, file: File, *, create: bool = False, seed: int | None = None) -> Self:
        """Opens a campaign file. With `create`, it is started if there is none."""
        return cls(open_file(Path(file), create=create), seed)

    @classmethod
    def create(cls, file: File, rules: Ruleset | None = None, *, seed: int | None = None) -> Self:
        """Starts a new campaign file, by the book or with these rules. It never overwrites."""
        return cls(create_file(Path(file), _party_under(rules)), seed)

    @classmethod
    def in_memory(cls, rules: Ruleset | None = None, *, seed: int | None = None) -> Self:
        return cls(create_in_memory(_party_under(rules)), seed)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._database.close()

    @property
    def path(self) -> Path | None:
        return self._database.path

    def do(
        self,
        command: commands.Command,
        *,
        dice: Sequence[int] | DiceSource = (),
        ask: bool = False,
        actor: Actor = GM,
        request_id: str | None = None,
    ) -> Result:
        """Plays a command and saves it, whole or not at all.

        `dice` are faces rolled at the table, or a source of your own. When they run out, Sawbones
        rolls the rest, or with `ask` raises `DieNeeded`. A repeated `request_id` counts once.
        """
        command, source = _checked(command), self._source(dice, ask=ask)
        request = _request(request_id, actor, command, dice) if request_id else None
        with self.transaction(write=True):
            if request and (record := self._repeated(request, command)):
                party, events = self.party(), list[AnyEvent]()
            else:
                party, record, events = self._play(command, source, actor)
                self._journal.append([record], request)
            entry = self._reader(party, actor).entry(record)
        return Result(entry, status_for(party, gm=actor.gm), events if actor.gm else [])

    def answered(self, request_id: str, actor: Actor = GM) -> Entry | None:
        """The entry that this actor's request made, if it was saved."""
        with self.transaction():
            found = self._journal.by_request(request_id)
            if found is None or found[1].sender != _sender(actor):
                return None
            return self._reader(self.party(), actor).entry(found[0])

    def warnings(self, command: commands.Command, actor: Actor = GM) -> list[Caution]:
        """What to tell the table before this command is played."""
        party = self.party()
        command = authorise(actor, _checked(command), party)
        return warnings(party if actor.gm else without_secrets(party), command)

    def party(self, *, encounters: bool = False) -> Party:
        """The whole state, as the rules and the odds take it."""
        with self.transaction() as database:
            return read_party(database, encounters=encounters)

    def encounters(self, search_for: str = "") -> list[PreparedEncounter]:
        """The prepared encounters, or those with these words in a title or a monster's name."""
        return search(self.party(encounters=True).encounters or (), search_for)

    def status(self, actor: Actor = GM) -> Status:
        return status_for(self.party(), gm=actor.gm)

    def log(
        self,
        name: str | None = None,
        *,
        day: int | None = None,
        since_day: int | None = None,
        before: int | None = None,
        kinds: Collection[str] = (),
        limit: int | None = 20,
        actor: Actor = GM,
    ) -> list[Entry]:
        """The latest entries, oldest first: of a character, of some days, or with some lines."""
        for number in (day, since_day, before, limit):
            if number is not None and not 0 < number < 2**31:
                raise BadInput(f"Days and entries count from 1, so {quoted(number)} is none.")
        with self.transaction():
            party = self.party()
            known = party if actor.gm else without_secrets(party)
            records = self._journal.newest_first(
                character_id=find(known, [name])[0].id if name else None,
                first_day=day or since_day,
                last_day=day,
                before=before,
                kinds=kinds,
            )
            return self._reader(party, actor).latest(records, limit)

    def last_entry(self) -> int:
        with self.transaction():
            return self._journal.last_id()

    def revision(self) -> object:
        """Changes whenever the file does. It is cheap, and never waits for a writer."""
        return self._database.revision()

    def keep_copy(self) -> None:
        """Keeps a dated copy of the file, if it has changed since the last. Ten are kept."""
        with self.transaction() as database:
            copies.keep_copy(database)

    def copies(self) -> list[tuple[Path, datetime]]:
        """The dated copies, newest first."""
        return copies.copies(self.path) if self.path else []

    def undoable(self) -> tuple[Record | None, Record | None]:
        """The entries that an undo would take back and a redo would restore."""
        with self.transaction():
            redoable = self._journal.redoable()
            return self._journal.last_standing(), redoable[1] if redoable else None

    def settings(self) -> Settings:
        with self.transaction() as database:
            return database.read("settings", Settings)

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Database]:
        """Holds the campaign still, so that several reads see one moment."""
        with self._lock:
            if self._database.in_transaction:
                yield self._database
            else:
                with self._database.transaction(write=write):
                    yield self._database

    def _play(
        self, command: commands.Command, dice: DiceSource, actor: Actor
    ) -> tuple[Party, Record, list[AnyEvent]]:
        rule, events = RULES.get(type(command)), list[AnyEvent]()
        party = self.party(encounters=rule is None or rule.reads_encounters)
        command = authorise(actor, command, party)
        if rule:
            after, record, events = play(self._journal.last_id() + 1, party, command, dice)
        else:
            refuse_surplus(dice.unused if isinstance(dice, Dice) else ())
            if isinstance(command, commands.Undo):
                after, record = undo.undo(self._journal, party, command.entry)
            else:
                after, record = undo.redo(self._journal, party)
        write_party(self._database, after, party)
        return after, record, events

    def _repeated(self, request: Request, command: commands.Command) -> Record | None:
        if (found := self._journal.by_request(request.id)) is None:
            return None
        record, first = found
        # Format 1 kept only the id.
        if first != request if first.sender else record.command != command.verb():
            raise Refused(
                "That request id was used for another command, or by another sender, so this one"
                " was not played. Give each command an id of its own."
            )
        return record

    def _reader(self, party: Party, actor: Actor) -> LogReader:
        return LogReader(party, {} if actor.gm else self._journal.hidden_by(), gm=actor.gm)

    def _source(self, dice: Sequence[int] | DiceSource, *, ask: bool) -> DiceSource:
        if isinstance(dice, Sequence):
            if len(dice) <= limits.TYPED_DICE and all(type(face) is int for face in dice):
                return Dice(dice, chance=self._chance, ask=ask)
        elif hasattr(dice, "roll"):
            return dice
        raise BadInput(f"Typed dice are a list of whole numbers, at most {limits.TYPED_DICE:,}.")


def _request(id_: str, actor: Actor, command: commands.Command, dice: object) -> Request:
    faces = list(dice) if isinstance(dice, Sequence) else []
    return Request(id_, _sender(actor), _digest(command, faces))


def _sender(actor: Actor) -> str:
    return _digest(actor.key or (actor.gm, sorted(actor.characters)))


def _digest(*values: object) -> str:
    plain = msgspec.to_builtins(values, str_keys=True)
    return f"{crc32(msgspec.json.encode(plain, order='sorted')):x}"


def _party_under(rules: Ruleset | None) -> Party | None:
    if not isinstance(rules, Ruleset | None):
        raise BadInput(f"{quoted(rules)} is no ruleset. Make one from TOML with house_rules.")
    return Party(rules) if rules else None


def _checked(command: commands.Command) -> commands.Command:
    """Structs check their types only when decoded, and a caller may have built this one."""
    if not isinstance(command, commands.Command):
        raise BadInput(f"{quoted(command)} is no command. Build one from sawbones.commands.")
    try:
        return commands.command_from(msgspec.to_builtins(command, str_keys=True))
    except (TypeError, UnicodeError) as error:
        raise BadInput(f"That command holds something that is not plain data: {error}") from None
