"""Undo and redo. The entries since are taken off, and the real rules play them again."""

from itertools import islice

from msgspec.structs import replace

from sawbones import limits
from sawbones.dice.notation import Amount, parse
from sawbones.dice.sources import Dice, Purpose, Roll
from sawbones.engine.invariants import check_characters
from sawbones.errors import BadInput, Refused, SawbonesError
from sawbones.history.entries import play, record_of
from sawbones.model.commands import Redo, Undo, command_from
from sawbones.model.journal import Record
from sawbones.model.party import Party
from sawbones.present import undo_words
from sawbones.present.audience import LogReader
from sawbones.store.diff import diff, restored
from sawbones.store.journal import Journal

_OTHER_DICE = "It would need other dice than were rolled."


def undo(journal: Journal, party: Party, entry: int | None) -> tuple[Party, Record]:
    """The party as if the entry had never been played, and the record of the undo."""
    record = _undoable(journal, entry)
    was_public = _is_public(journal, party, record)
    later = list(islice(journal.standing_after(record.id), limits.UNDO_REACH + 1))
    if len(later) > limits.UNDO_REACH:
        raise Refused(
            f"Entry {record.id} is more than {limits.UNDO_REACH:,} entries back, which is as far"
            " as undo reaches. Change the values yourself."
        )
    with_it = _taken_off(party, later)
    without_it = restored(with_it, record.before)
    after = _played_again(journal, without_it, later, f"entry {record.id} cannot be taken back")
    journal.rewrite([replace(record, undone=True)])
    told = _told(journal, Undo(record.id), record, party, after, later, was_public=was_public)
    return after, replace(told, redo=diff(with_it, without_it) if later else None)


def redo(journal: Journal, party: Party) -> tuple[Party, Record]:
    if (redoable := journal.redoable()) is None:
        raise Refused("There is nothing to redo. A redo must follow an undo directly.")
    taking_back, record = redoable
    later = list(journal.standing_after(record.id)) if taking_back.redo else []
    with_it = restored(_taken_off(party, later), taking_back.redo or taking_back.before)
    after = _played_again(journal, with_it, later, f"entry {record.id} cannot be restored")
    journal.rewrite([replace(taking_back, undone=True), record := replace(record, undone=False)])
    was_public = _is_public(journal, after, record)
    return after, _told(journal, Redo(), record, party, after, later, was_public=was_public)


def _undoable(journal: Journal, entry: int | None) -> Record:
    record = journal.last_standing() if entry is None else journal.get(entry)
    if record is None and entry is None:
        raise Refused("There is nothing to undo.")
    if record is None:
        raise BadInput(f"There is no entry {entry}. The log shows their numbers.", "log")
    if record.command == "undo":
        raise Refused(f"Entry {entry} is itself an undo. Redo reverses it.", remedy=Redo())
    if record.command == "redo":
        reason = f"Entry {entry} is a redo. Undo the entry that it restored."
        raise Refused(reason, remedy=Undo(record.reverts))
    if record.undone:
        raise Refused(f"Entry {entry} has been taken back already.")
    return record


def _taken_off(party: Party, records: list[Record]) -> Party:
    for record in reversed(records):
        party = restored(party, record.before)
    return party


def _played_again(journal: Journal, party: Party, records: list[Record], otherwise: str) -> Party:
    """Their entries are written anew, so that the log tells what is now so."""
    last_id = party.last_id
    for record in records:
        try:
            party, again = _replay(party, record)
        except SawbonesError as error:
            raise Refused(
                f"Entry {record.id} ({record.title.removesuffix('.')}) is in the way, so"
                f" {otherwise}. {error.reason} Undo entry {record.id} first, or change the values"
                " yourself."
            ) from None
        last_id = max(last_id, party.last_id)
        if again != record:
            journal.rewrite([again])
    return replace(party, last_id=last_id)


def _replay(party: Party, record: Record) -> tuple[Party, Record]:
    if (played := record.played) is None:
        raise Refused("It is from Sawbones 1.0.0, which did not keep its dice.")
    dice = _SameDice(played.rolls)
    # With the same ids as before, newcomers stay on their phones and keep their lines.
    party = replace(party, last_id=played.last_id)
    try:
        after, again, _ = play(record.id, party, command_from(played.command), dice)
    except _OtherDice:
        raise Refused(_OTHER_DICE) from None
    except SawbonesError as error:
        raise Refused(f"It would be refused: “{error.reason}”") from None
    assert again.played
    if dice.left:
        raise Refused(_OTHER_DICE)
    if again.played.named != played.named:
        raise Refused("A name in it would mean someone else.")
    return after, again


class _OtherDice(Exception):
    pass


class _SameDice:
    def __init__(self, rolls: tuple[Roll, ...]) -> None:
        self.left = list(reversed(rolls))

    def roll(self, amount: Amount, purpose: Purpose) -> Roll:
        notation, next_ = parse(amount), self.left[-1] if self.left else None
        if next_ and (next_.reason, next_.notation) == (purpose.reason, notation.text):
            return self.left.pop()
        if notation.dice:
            raise _OtherDice
        return Dice().roll(amount, purpose)


def _is_public(journal: Journal, party: Party, record: Record) -> bool:
    return bool(LogReader(party, journal.hidden_by(), gm=False).entry(record).lines)


def _told(
    journal: Journal,
    command: Undo | Redo,
    record: Record,
    before: Party,
    after: Party,
    later: list[Record],
    *,
    was_public: bool,
) -> Record:
    check_characters(after, diff(before, after).characters)
    lines = undo_words.retold(record, is_undo=isinstance(command, Undo), was_public=was_public)
    lines += undo_words.changes(before, after) if later else []
    title = f"{command.label}: {record.title}"
    told = record_of(journal.last_id() + 1, command, title, tuple(lines), before, after)
    return replace(told, summary=f"{command.verb()} {record.id}", reverts=record.id)
