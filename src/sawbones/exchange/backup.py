"""A whole campaign, to keep or to move: all but the keys that let the GM and the phones in."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from msgspec import Raw, Struct

from sawbones import limits
from sawbones.campaign import Campaign, File
from sawbones.errors import BadInput, StorageError
from sawbones.exchange.files import SQLITE_HEADER
from sawbones.exchange.text import as_text
from sawbones.exchange.validation import check_party, check_record
from sawbones.model.journal import Record
from sawbones.model.party import Party, Settings
from sawbones.store.database import FORMAT
from sawbones.store.journal import Journal
from sawbones.store.migrations import upgraded
from sawbones.store.opening import create_file

_MALFORMED = (msgspec.DecodeError, RecursionError)


class _Version(Struct):
    sawbones_backup: int | None = None


class _Backup(Struct, forbid_unknown_fields=True):
    sawbones_backup: int
    party: Party
    settings: Settings
    log: list[Raw]
    """Its records stay JSON until their turn comes, since years of them fill the memory."""


class _FormatOne(Struct, forbid_unknown_fields=True):
    sawbones_backup: int
    party: dict[str, Any]
    settings: Settings
    log: list[Raw]


def backup(campaign: Campaign) -> bytes:
    """As JSON, of one moment, however many are playing."""
    return msgspec.json.encode(_whole(campaign)) + b"\n"


def campaign_file(campaign: Campaign) -> bytes:
    """As a campaign file that can be given to others."""
    with _scratch_file() as file:
        _create(_whole(campaign), file).close()
        return file.read_bytes()


def restore(data: bytes, file: File) -> Campaign:
    """Makes a new campaign from a backup, or from another's file. It never overwrites one."""
    if len(data) > limits.BACKUP_BYTES:
        raise BadInput(f"That is over {limits.BACKUP_BYTES:,} bytes. Is it the right file?")
    whole = _from_campaign_file(data) if data.startswith(SQLITE_HEADER) else _from_json(data)
    try:
        check_party(whole.party)
    except BadInput as error:
        raise _damaged(error.reason) from None
    return _create(whole, Path(file))


def _whole(campaign: Campaign) -> _Backup:
    with campaign.transaction() as database:
        log = [Raw(msgspec.json.encode(record)) for record in Journal(database).oldest_first()]
        return _Backup(FORMAT, campaign.party(encounters=True), campaign.settings(), log)


def _create(whole: _Backup, file: Path) -> Campaign:
    return Campaign(create_file(file, whole.party, whole.settings, _records(whole)))


def _records(whole: _Backup) -> Iterator[Record]:
    for number, json in enumerate(whole.log, 1):
        try:
            record = msgspec.json.decode(json, type=Record)
            check_record(record, whole.party)
        except (BadInput, *_MALFORMED) as error:
            raise _damaged(f"Entry {number} of its log is damaged.") from error
        if record.id != number:
            raise _damaged(f"Entry {number} of its log is missing or out of order.")
        yield record


def _from_campaign_file(data: bytes) -> _Backup:
    with _scratch_file() as file:
        file.write_bytes(data)
        try:
            with Campaign.open(file) as campaign:
                return _whole(campaign)
        except StorageError as error:
            raise BadInput(error.reason.replace(str(file), "That file")) from None


def _from_json(data: bytes) -> _Backup:
    if not data.strip():
        raise _damaged("The file is empty.")
    json = as_text(data).encode()
    try:
        version = msgspec.json.decode(json, type=_Version).sawbones_backup
        if version is None:
            raise BadInput("That is no Sawbones backup. Import it, if it is a character.")
        if version > FORMAT:
            raise BadInput("That backup is from a newer version of Sawbones. Upgrade to open it.")
        if version == 1:
            return _upgraded(msgspec.json.decode(json, type=_FormatOne))
        return msgspec.json.decode(json, type=_Backup)
    except msgspec.ValidationError as error:
        raise _damaged("A value in it is missing, or is not what belongs there.") from error
    except _MALFORMED as error:
        raise _damaged("It is cut short, garbled, or some other kind of file.") from error


def _upgraded(old: _FormatOne) -> _Backup:
    try:
        records = upgraded(old.party, map(msgspec.json.decode, old.log))
        log = [Raw(msgspec.json.encode(record)) for record in records]
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise msgspec.ValidationError(error) from error
    return _Backup(FORMAT, msgspec.convert(old.party, Party), old.settings, log)


@contextmanager
def _scratch_file() -> Iterator[Path]:
    try:
        with TemporaryDirectory() as folder:
            yield Path(folder, "campaign.sawbones")
    except OSError as error:
        raise StorageError(f"There is no room to work in: {error.strerror}. Free some.") from None


def _damaged(why: str) -> BadInput:
    return BadInput(f"That is not a whole backup. {why} Use the file as Sawbones wrote it.")
