"""Which entry an undo or a redo is about, and whether a later one is in its way."""

from typing import Any

from msgspec.structs import replace

from sawbones.errors import BadInput, Refused
from sawbones.model.character import Character
from sawbones.model.journal import Record
from sawbones.model.names import listed
from sawbones.model.party import Party
from sawbones.rules.stats import max_hp
from sawbones.store.images import restored
from sawbones.store.journal import Journal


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
    left_by_it = _values_after(journal, record)
    mends = [
        words
        for character in party.characters
        if (old := record.before.characters.get(character.id))
        for words in _mending(character, old, left_by_it[character.id])
    ]
    if not mends:
        return Refused(f"{reason} Undo back to it, or mend the values with set.", "undo")
    way_on = listed(map(_in_words, mends), most=6)
    return Refused(f"{reason} Instead, {way_on}.", *(mends[0] if len(mends) == 1 else ()))


def _in_words(mend: tuple[str, ...]) -> str:
    match mend:
        case ("set", name, field, value):
            return f"set {name}'s {field} to {value}"
        case ("cure", name, _, injury):
            return f"cure {name}'s injury {injury} by fiat"
        case _:
            return " ".join(mend)


def _values_after(journal: Journal, record: Record) -> dict[int, dict[str, Any]]:
    """What the entry left in each field that it changed, or None where that still stands."""
    after = {id_: dict.fromkeys(old or ()) for id_, old in record.before.characters.items()}
    for later in journal.standing_after(record.id):
        for id_ in after.keys() & later.before.characters.keys():
            for field, value in (later.before.characters[id_] or {}).items():
                if field in after[id_] and after[id_][field] is None:
                    after[id_][field] = value
    return after


def _mending(
    character: Character, old: dict[str, Any], new: dict[str, Any]
) -> list[tuple[str, ...]]:
    """The commands that reverse the entry's own share of how the character is now."""
    mends: list[tuple[str, ...]] = []
    if old.get("state") == "up" and not character.is_alive:
        mends.append(("revive", character.name))
    ceilings = {
        "hp": max_hp(character),
        "luck": character.max_luck,
        "rerolls": character.max_rerolls,
    }
    for field, ceiling in ceilings.items():
        if field in old:
            now = getattr(character, field)
            share = old[field] - (now if new[field] is None else new[field])
            mends.append(("set", character.name, field, str(max(0, min(now + share, ceiling)))))
    left_before = {ability["name"]: ability["left"] for ability in old.get("abilities", ())}
    left_after = {ability["name"]: ability["left"] for ability in new.get("abilities") or ()}
    for ability in character.abilities:
        after = left_after.get(ability.name, ability.left)
        if share := left_before.get(ability.name, after) - after:
            left = max(0, min(ability.left + share, ability.max))
            mends.append(("set", character.name, ability.name, str(left)))
    if "injuries_suffered" in old:
        mends.append(("cure", character.name, "fiat", str(old["injuries_suffered"] + 1)))
    return mends
