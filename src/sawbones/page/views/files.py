"""The Files dialog: what to take away, the other campaigns, and this one's dated copies."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from sawbones.model.time import day_of
from sawbones.page.campaigns import backup_name, stem_of
from sawbones.page.views.asked import Asked
from sawbones.page.views.drawing import draw

_RECAP_DAYS = 7


class _Copy(Struct, frozen=True):
    file: str
    made: str


def files(asked: Asked) -> str:
    is_demo, day = asked.campaign.path == asked.folder.demo, day_of(asked.party.minutes)
    copies = asked.campaign.copies()
    return draw(
        "files.html",
        title=asked.snapshot.title,
        is_demo=is_demo,
        where_kept=asked.host.where_kept(asked),
        has_phones=asked.host.server is not None,
        backup_name=backup_name(asked.snapshot.title, day),
        party_name=f"{stem_of(asked.snapshot.title)} party.csv",
        deletes_for_good=asked.host.deletes_for_good,
        recap_since=max(1, day - _RECAP_DAYS),
        has_sheets=any(c.is_alive and not c.monster for c in asked.party.characters),
        campaigns={name: _last_changed(file) for name, file in asked.folder.files().items()},
        open_one=None if is_demo else asked.snapshot.title,
        copies=[_Copy(path.name, f"{_in_words(made)}:{made:%S}") for path, made in copies],
        step_before_starting=asked.host.step_before_starting(asked),
    )


def _last_changed(file: Path) -> str:
    with suppress(OSError):
        return _in_words(datetime.fromtimestamp(file.stat().st_mtime))
    return ""


def _in_words(when: datetime) -> str:
    return f"{when:%a} {when.day} {when:%b %Y, %H:%M}"
