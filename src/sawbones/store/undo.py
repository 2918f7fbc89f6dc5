"""Which entry an undo or a redo is about, and whether a later one is in its way."""

from msgspec.structs import replace

from sawbones.errors import BadInput, Refused
from sawbones.model.journal import Record
from sawbones.model.party import Party
from sawbones.store.diff import restored
from sawbones.store.journal import Journal
from sawbones.store.mending import way_round


def take_back(journal: Journal, party: Party, entry: int | None) -> tuple[Party, Record]:
    record = _undoable(journal, entry)
    image = record.before
    for later in journal.standing_after(record.id):
        shares_table = record.before.party.keys() & later.before.party.keys()
        if later.sweeping or shares_table or set(record.touched) & set(later.touched):
            raise _in_the_way(journal, party, record, later)
        if image.party.get("in_fight") is False:
            # Others have acted in the fight that this hit opened, so it stays open.
            image = replace(image, party={})
    journal.mark(record.id, undone=True)
    return restored(party, image), record


def bring_back(journal: Journal, party: Party) -> tuple[Party, Record]:
    if (redoable := journal.redoable()) is None:
        raise Refused("There is nothing to redo. A redo must follow an undo directly.")
    undo, record = redoable
    journal.mark(undo.id, undone=True)
    journal.mark(record.id, undone=False)
    return restored(party, undo.before), record


def _undoable(journal: Journal, entry: int | None) -> Record:
    record = journal.last_standing() if entry is None else journal.get(entry)
    if record is None and entry is None:
        raise Refused("There is nothing to undo.")
    if record is None:
        raise BadInput(f"There is no entry {entry}. The log shows their numbers.", "log")
    if record.command == "undo":
        raise Refused(f"Entry {entry} is itself an undo. Redo reverses it.", "redo")
    if record.command == "redo":
        reason = f"Entry {entry} is a redo. Undo the entry that it restored."
        raise Refused(reason, "undo", str(record.reverts))
    if record.undone:
        raise Refused(f"Entry {entry} has been taken back already.")
    return record


def _in_the_way(journal: Journal, party: Party, record: Record, later: Record) -> Refused:
    reason = f"Entry {later.id} ({later.summary}) is in the way of entry {record.id}."
    advice, fix = way_round(party, record, list(journal.standing_after(record.id)))
    return Refused(f"{reason} {advice}", *fix)
