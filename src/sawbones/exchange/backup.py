"""A whole campaign as JSON: the party, open choices, the log and its undo history. No tokens."""

import msgspec
from msgspec import Struct

from sawbones.campaign import Campaign, File
from sawbones.errors import BadInput, quoted
from sawbones.exchange.files import as_text
from sawbones.model.journal import Record
from sawbones.model.party import Party, Settings
from sawbones.rules.soundness import check_party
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
    return msgspec.json.encode(whole, order="deterministic") + b"\n"


def restore(data: bytes, file: File) -> Campaign:
    """Makes a new campaign file from a backup. It never overwrites one."""
    whole = _decoded(as_text(data))
    try:
        check_party(whole.party)
    except BadInput as error:
        raise _damaged(error.reason) from None
    if [record.id for record in whole.log] != list(range(1, len(whole.log) + 1)):
        raise _damaged("Entries of its log are missing or out of order.")
    return Campaign.from_parts(file, whole.party, whole.settings, whole.log)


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
