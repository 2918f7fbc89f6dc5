"""What a backup must hold to, since it may have been edited."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from sawbones import limits
from sawbones.engine.invariants import check_characters
from sawbones.engine.sheets import check_sheet
from sawbones.errors import BadInput, quoted
from sawbones.model.character import Character
from sawbones.model.journal import Diff, Record
from sawbones.model.names import fold, valid_name
from sawbones.model.party import Party, PreparedEncounter
from sawbones.model.ruleset import Ruleset
from sawbones.rulesets.loading import check
from sawbones.store.diff import PARTY_FIELDS


def check_party(party: Party) -> None:
    check(party.rules)
    ids = [character.id for character in party.characters]
    if ids != sorted(set(ids)) or not all(0 < id_ <= party.last_id for id_ in ids):
        raise BadInput("Its characters' ids are out of order.")
    if len({fold(c.name) for c in party.characters}) < len(ids) or len(ids) > limits.CHARACTERS:
        raise BadInput("Two characters share a name, or there are too many.")
    check_characters(party, set(ids))
    encounters = party.encounters or ()
    titles = {fold(encounter.title) for encounter in encounters}
    if len(titles) < len(encounters) or len(titles) > limits.ENCOUNTERS:
        raise BadInput("Two prepared encounters share a title, or there are too many.")
    for encounter in encounters:
        _check_encounter(encounter, party.rules)


def check_record(record: Record, party: Party) -> None:
    """Undo trusts the values that an entry holds. It may also raise msgspec's errors."""
    for diff in filter(None, (record.before, record.redo)):
        _check_diff(diff, party)
    if record.played and record.played.last_id > party.last_id:
        raise BadInput(f"There was never a character {record.played.last_id}.")
    if (record.command in ("undo", "redo")) != (0 < (record.reverts or 0) < record.id):
        raise BadInput("It takes back no earlier entry.")


def _check_diff(diff: Diff, party: Party) -> None:
    if diff.party and (rules := msgspec.convert(diff.party, _some_of(Party, PARTY_FIELDS)).rules):
        check(rules)
    for id_, fields in diff.characters.items():
        old = msgspec.convert(fields or {}, _some_of(Character, Character.__struct_fields__))
        if not 0 < id_ <= party.last_id or old.id not in (None, id_):
            raise BadInput(f"There was never a character {id_}.")
    for title, was in diff.encounters.items():
        if was is not None:
            encounter = msgspec.convert(was, PreparedEncounter, str_keys=True)
            _check_encounter(encounter, party.rules)
            if encounter.title != title:
                raise BadInput(f"The encounter {quoted(title)} has two titles.")


def _check_encounter(encounter: PreparedEncounter, rules: Ruleset) -> None:
    monsters = encounter.monsters
    if (
        valid_name(encounter.title) != encounter.title
        or not 0 < len(monsters) <= limits.ENCOUNTER_KINDS
        or not all(sheet.monster and valid_name(sheet.name) == sheet.name for sheet in monsters)
    ):
        raise BadInput(f"The encounter {quoted(encounter.title)} does not hold together.")
    for sheet in monsters:
        check_sheet(sheet, rules)


@cache
def _some_of(kind: type[Struct], names: tuple[str, ...]) -> Any:
    fields = [(f.name, f.type, None) for f in msgspec.structs.fields(kind) if f.name in names]
    return msgspec.defstruct(kind.__name__, fields, forbid_unknown_fields=True)
