"""The server as the page's host."""

from threading import Lock

from sawbones.page.open_campaign import OpenCampaign
from sawbones.page.recovery import Lost, RecoveringHost


class ServerHost(RecoveringHost):
    def __init__(self, table: OpenCampaign, lost: Lost | None) -> None:
        super().__init__(table, lost)
        self._lock = Lock()

    def lock(self) -> Lock:
        return self._lock
