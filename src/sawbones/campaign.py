"""A campaign, and the one path by which it changes."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from random import Random
from threading import RLock
from typing import Self

import msgspec

from sawbones import limits
from sawbones.access import GM, Actor, authorise
from sawbones.dice.sources import Dice, DiceSource
from sawbones.engine.dispatch import apply, refuse_surplus
from sawbones.engine.invariants import check_characters
from sawbones.engine.targets import find, targets_of
from sawbones.errors import BadInput, quoted
from sawbones.model import commands
from sawbones.model.events import Event
from sawbones.model.journal import Line, Record
from sawbones.model.party import Party, Settings
from sawbones.model.ruleset import Ruleset
from sawbones.present import words
from sawbones.present.audience import LogReader, status_for, without_secrets
from sawbones.present.narration import narrate, retold
from sawbones.present.views import Entry, Result, Status
from sawbones.store.database import Database
from sawbones.store.diff import image_of, is_sweeping
from sawbones.store.journal import Journal
from sawbones.store.opening import create_file, create_in_memory, open_file
from sawbones.store.undo import bring_back, take_back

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
        with self.transaction(write=True) as database:
            party = database.read("party", Party)
            command = authorise(actor, command, party)
            events: list[Event] = []
            record = self._journal.by_request(request_id) if request_id else None
            if record is None:
                if isinstance(command, commands.Undo | commands.Redo):
                    refuse_surplus(source.unused if isinstance(source, Dice) else ())
                    party, record = self._revert(party, command)
                else:
                    party, record, events = self._play(party, command, source)
                database.write("party", party)
                self._journal.append([record], request_id)
        entry = LogReader(party, gm=actor.gm).entry(record)
        return Result(entry, status_for(party, gm=actor.gm), events if actor.gm else [])

    def party(self) -> Party:
        """The whole state, as the rules and the odds take it."""
        with self.transaction() as database:
            return database.read("party", Party)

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
        with self.transaction() as database:
            party = database.read("party", Party)
            known = party if actor.gm else without_secrets(party)
            records = self._journal.newest_first(
                character_id=find(known, [name])[0].id if name else None,
                first_day=day or since_day,
                last_day=day,
                before=before,
                kinds=kinds,
            )
            return LogReader(party, gm=actor.gm).latest(records, limit)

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
        self, party: Party, command: commands.Command, dice: DiceSource
    ) -> tuple[Party, Record, list[Event]]:
        after, events = apply(party, command, dice)
        names = [target.name for target in targets_of(party, command)]
        lines = narrate(events, party, after)
        return (
            after,
            self._record(command, words.summary(command, names), party, after, lines),
            events,
        )

    def _revert(self, party: Party, command: commands.Undo | commands.Redo) -> tuple[Party, Record]:
        if isinstance(command, commands.Undo):
            after, record = take_back(self._journal, party, command.entry)
            kind, done = "TakenBack", "Took back"
        else:
            after, record = bring_back(self._journal, party)
            kind, done = "Restored", "Restored"
        check_characters(after, record.touched)
        heading = f"{done} entry {record.id} ({record.summary}):"
        lines = retold(record.lines, kind, heading, public=f"The GM {done.lower()}:")
        summary = f"{command.verb()} {record.id}"
        return after, self._record(command, summary, party, after, lines, reverts=record.id)

    def _record(
        self,
        command: commands.Command,
        summary: str,
        before: Party,
        after: Party,
        lines: tuple[Line, ...],
        reverts: int | None = None,
    ) -> Record:
        image = image_of(before, after)
        touched = {*image.characters, *(line.about for line in lines if line.about)}
        return Record(
            id=self._journal.next_id(),
            command=command.verb(),
            summary=summary,
            minutes=before.minutes,
            until=after.minutes,
            lines=lines,
            before=image,
            touched=tuple(sorted(touched)),
            sweeping=isinstance(command, commands.EndFight) or is_sweeping(image),
            reverts=reverts,
        )

    def _source(self, dice: Sequence[int] | DiceSource, *, ask: bool) -> DiceSource:
        if isinstance(dice, Sequence):
            if len(dice) <= limits.TYPED_DICE and all(type(face) is int for face in dice):
                return Dice(dice, chance=self._chance, ask=ask)
        elif hasattr(dice, "roll"):
            return dice
        raise BadInput(f"Typed dice are a list of whole numbers, at most {limits.TYPED_DICE:,}.")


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
