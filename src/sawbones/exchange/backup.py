"""A whole campaign as JSON: the party, open choices, the log and its undo history. No tokens."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct

from sawbones import limits
from sawbones.campaign import Campaign, File
from sawbones.engine.invariants import check_party
from sawbones.errors import BadInput, quoted
from sawbones.exchange.text import as_text
from sawbones.model.character import Character
from sawbones.model.journal import Record
from sawbones.model.party import Party, Settings
from sawbones.rulesets.loading import check
from sawbones.store.database import FORMAT
from sawbones.store.diff import PARTY_FIELDS
from sawbones.store.journal import Journal
from sawbones.store.opening import create_file


class _Version(Struct):
    sawbones_backup: int | None = None


class _Backup(Struct, forbid_unknown_fields=True):
    sawbones_backup: int
    party: Party
    settings: Settings
    log: list[Raw]
    """Its records stay JSON until their turn comes, since years of them fill the memory."""


def backup(campaign: Campaign) -> bytes:
    """One moment of the campaign, however many are playing."""
    with campaign.transaction() as database:
        log = [Raw(msgspec.json.encode(record)) for record in Journal(database).oldest_first()]
        whole = _Backup(FORMAT, campaign.party(), campaign.settings(), log)
    return msgspec.json.encode(whole) + b"\n"


def restore(data: bytes, file: File) -> Campaign:
    """Makes a new campaign file from a backup. It never overwrites one."""
    if len(data) > limits.BACKUP_BYTES:
        raise BadInput(f"That is over {limits.BACKUP_BYTES:,} bytes. Is it the right file?")
    if data.startswith(b"SQLite format 3"):
        raise BadInput("That is a campaign file, and needs no restoring. Open it with --campaign.")
    whole = _decoded(as_text(data).encode())
    try:
        check_party(whole.party)
    except BadInput as error:
        raise _damaged(error.reason) from None
    return Campaign(create_file(Path(file), whole.party, whole.settings, _records(whole)))


def _records(whole: _Backup) -> Iterator[Record]:
    """Undo trusts the old values that an entry holds, so they are checked on the way in."""
    some_of_a_party = _some_of(Party, PARTY_FIELDS)
    some_of_a_character = _some_of(Character, Character.__struct_fields__)
    for number, json in enumerate(whole.log, 1):
        try:
            record = msgspec.json.decode(json, type=Record)
            if rules := msgspec.convert(record.before.party, some_of_a_party).rules:
                check(rules)
            for id_, fields in record.before.characters.items():
                old = msgspec.convert(fields or {}, some_of_a_character)
                if not 0 < id_ <= whole.party.last_id or old.id not in (None, id_):
                    raise BadInput(f"There was never a character {id_}.")
        except (BadInput, msgspec.DecodeError, RecursionError) as error:
            raise _damaged(f"Entry {number} of its log is damaged: {quoted(error)}.") from None
        if record.id != number:
            raise _damaged(f"Entry {number} of its log is missing or out of order.")
        yield record


def _some_of(kind: type[Struct], names: tuple[str, ...]) -> Any:
    fields = [(f.name, f.type, None) for f in msgspec.structs.fields(kind) if f.name in names]
    return msgspec.defstruct(kind.__name__, fields, forbid_unknown_fields=True)


def _decoded(json: bytes) -> _Backup:
    try:
        version = msgspec.json.decode(json, type=_Version).sawbones_backup
        if version is None:
            raise BadInput("That is no Sawbones backup. For a roster or a character, use import.")
        if version > FORMAT:
            raise BadInput("That backup is from a newer version of Sawbones. Upgrade to open it.")
        return msgspec.json.decode(json, type=_Backup)
    except (msgspec.DecodeError, RecursionError) as error:
        problem, _, place = str(error).partition(" - at ")
        raise _damaged(f"{quoted(problem)}{place and ' at ' + quoted(place.strip('`'))}.") from None


def _damaged(why: str) -> BadInput:
    return BadInput(f"That is not a whole backup. {why} Use the JSON file as export wrote it.")
