"""What a host shows when the last campaign could not be opened."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from sawbones.errors import BadInput
from sawbones.page.campaigns import title_of
from sawbones.page.host import Action, Host
from sawbones.page.open_campaign import OpenCampaign
from sawbones.page.views.asked import Asked
from sawbones.page.views.drawing import draw
from sawbones.store.copies import copies


class Lost(Struct, frozen=True):
    """A campaign that could not be opened, so that the sample party stands in for it."""

    file: Path
    reason: str


class RecoveringHost(Host):
    def __init__(self, table: OpenCampaign, lost: Lost | None) -> None:
        self._table, self._lost, self._stand_in = table, lost, table.file
        self._copies = copies(lost.file) if lost else []
        self._lost_stamp = _stamp(lost.file) if lost else None

    def actions(self) -> Mapping[str, Action]:
        return {"recover": self._recover}

    def banner(self, asked: Asked) -> str:
        if self._lost is None or not asked.actor.gm or asked.campaign.path != self._stand_in:
            return super().banner(asked)
        stamp = _stamp(self._lost.file)
        if stamp not in (None, self._lost_stamp):
            return draw("back.html", name=title_of(self._lost.file))
        return draw("lost.html", reason=self._lost.reason, copies=self._copies, is_gone=not stamp)

    def _recover(self, asked: Asked, data: dict[str, Any]) -> str:
        """The newest copy becomes a new campaign, and the lost one's file is left as it is."""
        if self._lost is None or not self._copies or not (copy := self._copies[0][0]).is_file():
            raise BadInput("That copy is no longer kept. Restore a backup, under Files.")
        self.before_starting_campaign()
        self._table.restore(copy.read_bytes(), title_of(self._lost.file))
        phones = " Players scan its code, under Phones." if self.server else ""
        return f"Now playing {self._table.snapshot.title}.{phones}"


def _stamp(file: Path) -> tuple[int, int] | None:
    """It changes when another file is put in this one's place."""
    with suppress(OSError):
        found = file.stat()
        return found.st_size, found.st_mtime_ns
    return None
