"""A whole campaign as JSON: the party, open choices, the log and its undo history. No tokens."""

from typing import Any

import msgspec
from msgspec import Struct

from sawbones import limits
from sawbones.campaign import Campaign, File
from sawbones.errors import BadInput, quoted
from sawbones.exchange.files import as_text
from sawbones.model.character import Character
from sawbones.model.journal import Record
from sawbones.model.party import Party, Settings
from sawbones.rules.soundness import check_party
from sawbones.rulesets.loading import check
from sawbones.store.database import FORMAT
from sawbones.store.journal import Journal


class _Version(Struct):
    sawbones_backup: int | None = None


class _Backup(Struct, forbid_unknown_fields=True):
    sawbones_backup: int
    party: Party
    settings: Settings
    log: list[Record]


def backup(campaign: Campaign) -> bytes:
    """One moment of the campaign, however many are playing."""
    with campaign.transaction() as database:
        log = list(Journal(database).oldest_first())
        whole = _Backup(FORMAT, campaign.party(), campaign.settings(), log)
    return msgspec.json.encode(whole) + b"\n"


def restore(data: bytes, file: File) -> Campaign:
    """Makes a new campaign file from a backup. It never overwrites one."""
    if len(data) > limits.BACKUP_BYTES:
        raise BadInput(f"That is over {limits.BACKUP_BYTES:,} bytes. Is it the right file?")
    whole = _decoded(as_text(data))
    try:
        check_party(whole.party)
        _check_log(whole.log, whole.party.last_id)
    except BadInput as error:
        raise _damaged(error.reason) from None
    return Campaign.from_parts(file, whole.party, whole.settings, whole.log)


def _check_log(log: list[Record], last_id: int) -> None:
    """Undo trusts the old values that an entry holds, so they are checked on the way in."""
    some_of_a_party = _some_of(Party, ("rules", "minutes", "in_fight"))
    some_of_a_character = _some_of(Character, Character.__struct_fields__)
    for number, record in enumerate(log, 1):
        if record.id != number:
            raise BadInput(f"Entry {number} of its log is missing or out of order.")
        try:
            if rules := msgspec.convert(record.before.party, some_of_a_party).rules:
                check(rules)
            for id_, fields in record.before.characters.items():
                old = msgspec.convert(fields or {}, some_of_a_character)
                if not 0 < id_ <= last_id or old.id not in (None, id_):
                    raise BadInput(f"There was never a character {id_}.")
        except (BadInput, msgspec.ValidationError) as error:
            raise BadInput(f"Entry {number} of its log is damaged: {quoted(error)}.") from None


def _some_of(kind: type[Struct], names: tuple[str, ...]) -> Any:
    fields = [(f.name, f.type, None) for f in msgspec.structs.fields(kind) if f.name in names]
    return msgspec.defstruct(kind.__name__, fields, forbid_unknown_fields=True)


def _decoded(text: str) -> _Backup:
    try:
        version = msgspec.json.decode(text, type=_Version).sawbones_backup
        if version is None:
            raise BadInput("That is no Sawbones backup. For a roster or a character, use import.")
        if version > FORMAT:
            raise BadInput("That backup is from a newer version of Sawbones. Upgrade to open it.")
        return msgspec.json.decode(text, type=_Backup)
    except (msgspec.DecodeError, RecursionError) as error:
        problem, _, place = str(error).partition(" - at ")
        raise _damaged(f"{quoted(problem)}{place and ' at ' + quoted(place.strip('`'))}.") from None


def _damaged(why: str) -> BadInput:
    return BadInput(f"That is not a whole backup. {why} Use the JSON file as export wrote it.")
