"""The Files dialog: what to take away, the other campaigns, and this one's dated copies."""

from msgspec import Struct

from sawbones.model.time import day_of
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
        day=day,
        recap_since=max(1, day - _RECAP_DAYS),
        has_sheets=any(c.is_alive and not c.monster for c in asked.party.characters),
        campaigns=list(asked.folder.files()),
        open_one=None if is_demo else asked.snapshot.title,
        copies=[
            _Copy(path.name, f"{made:%a} {made.day} {made:%b %Y, %H:%M}") for path, made in copies
        ],
        step_before_starting=asked.host.step_before_starting(asked),
    )
