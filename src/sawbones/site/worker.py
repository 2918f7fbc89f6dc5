"""The page's handler, as the web worker in `static/worker.js` calls it."""

import msgspec

from sawbones.errors import StorageError
from sawbones.page import messages
from sawbones.page.campaigns import CampaignFolder
from sawbones.page.handler import Handler
from sawbones.page.open_campaign import OpenCampaign
from sawbones.page.recovery import Lost
from sawbones.site.host import Browser, SiteHost, mark_copied
from sawbones.store.locations import data_folder, last_campaign

_NOT_STORED = {
    "full": "That was not saved: the browser has no room left. Save a copy, free some space on this"
    " device or delete an old campaign under Files, and try again.",
    "other-tab": "That was not saved, since another tab had just changed the campaign. Check the"
    " screen, and try again.",
    "refused": "That was not saved: the browser would not store it. Save a copy, and try again.",
    "crashed": "That was too large for this browser. If it was a spreadsheet, copy the rows to a"
    " new file.",
    "fault": "Sawbones could not do that, and nothing was changed.",
}


class Worker:
    """Each method returns the messages for the page, to be sent once the folder is stored."""

    def __init__(self, browser: str, wants_sample: bool, title: str = "") -> None:
        """`title` names the campaign that this tab had open, if Python has had to start again."""
        self._table, lost = _open(wants_sample, title)
        self._host = SiteHost(self._table, lost, msgspec.json.decode(browser, type=Browser))
        self._handler = Handler(self._table, self._host, trusted=True)
        self._line = self._handler.connect()
        self._file_before = self._table.file

    @property
    def is_sample(self) -> bool:
        return self._table.file == self._table.folder.demo

    @property
    def title(self) -> str:
        return self._table.snapshot.title

    def receive(self, text: str) -> list[str]:
        message, self._file_before = messages.decode(text), self._table.file
        answer = self._line.act(message)
        if self._is_all_in_a_file(message, answer):
            mark_copied(self._table.campaign)
            self._handler.changed()
        return self._line.update(answer)

    def not_stored(self, text: str, why: str, replies: list[str]) -> list[str]:
        """In place of `replies`, once the folder has been put back as it is stored."""
        if self._table.file != self._file_before:
            self._table.switch_to(self._file_before)
        # With no room left, the GM can still look at everything and save a copy.
        message = messages.decode(text)
        if replies and not isinstance(message, messages.Intent):
            return [*replies, *self.refresh()]
        aftermath = " The sample party has begun again." * (why == "crashed" and self.is_sample)
        return self._line.failed(message, _NOT_STORED[why] + aftermath)

    def refresh(self) -> list[str]:
        """Draws the banner too, which can change when nothing else on the screen does."""
        self._handler.poll()
        self._handler.changed()
        return self._line.update()

    def browser_changed(self, browser: str) -> list[str]:
        self._host.browser = msgspec.json.decode(browser, type=Browser)
        return self.refresh()

    def _is_all_in_a_file(self, message: messages.Message, answer: messages.Answer | None) -> bool:
        match message:
            case messages.Fetch(file="backup.json"):
                return bool(answer and answer.file)
            case messages.Intent(to="restore"):
                return self._table.file != self._file_before
        return False


def _open(wants_sample: bool, title: str) -> tuple[OpenCampaign, Lost | None]:
    folder = CampaignFolder(data_folder(), is_default=True)
    # The last one may have been deleted while the sample party was open.
    files = folder.files()
    file = files.get(title) or max(files.values(), key=lambda f: f == last_campaign(), default=None)
    if file is None or wants_sample:
        return OpenCampaign(None, folder), None
    try:
        return OpenCampaign(file, folder), None
    except StorageError as error:
        return OpenCampaign(None, folder), Lost(file, error.reason)
