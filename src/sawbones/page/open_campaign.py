"""The campaign that the page and the HTTP API share, and its latest snapshot."""

from contextlib import ExitStack
from pathlib import Path
from time import time

from msgspec.structs import replace

from sawbones.campaign import Campaign
from sawbones.errors import BadInput, Refused, StorageError
from sawbones.exchange.backup import restore
from sawbones.page.campaigns import CampaignFolder, title_of
from sawbones.page.keys import Keys
from sawbones.page.snapshot import Snapshot


class OpenCampaign:
    campaign: Campaign
    file: Path
    snapshot: Snapshot
    """The latest that could be read."""
    problem: StorageError | None
    """Why the file cannot be read now."""
    opened_at: float

    def __init__(self, file: Path | None, folder: CampaignFolder) -> None:
        """With no file, it opens the sample party."""
        self.folder = folder
        self._open(file or folder.new_sample(), gm_token=None)

    def has_changed(self) -> bool:
        """Costs one look at the file's size and date, and never waits."""
        try:
            return self.problem is not None or self.campaign.revision() != self._revision
        except StorageError:
            return True

    def refresh(self) -> Snapshot:
        if not self.has_changed():
            return self.snapshot
        campaign = self.campaign
        try:
            revision = campaign.revision()
            # The transaction also keeps two threads from storing their snapshots out of order.
            with campaign.transaction():
                if campaign is self.campaign:
                    if not (snapshot := Snapshot(campaign, self.snapshot)).is_like(self.snapshot):
                        self.snapshot = snapshot
                    self._revision, self.problem = revision, None
        except StorageError as error:
            if campaign is self.campaign:
                self.problem = error
                raise
        return self.snapshot

    def store_keys(self) -> None:
        """A copy that replaced the file may hold another GM's token, or none."""
        _store_keys(self.campaign, self.snapshot.keys.gm)

    def switch(self, name: str) -> None:
        self.switch_to(self.folder.find(name))

    def start(self, name: str) -> None:
        file = self.folder.new_file(name)
        Campaign.create(file).close()
        self.switch_to(file)

    def restore(self, data: bytes, filename: str) -> None:
        file = self.folder.file_for_backup(filename)
        restore(data, file).close()
        self.switch_to(file)

    def restore_copy(self, name: str) -> None:
        """A dated copy becomes a new campaign, with the phones that are seated now."""
        copy = next((path for path, _ in self.campaign.copies() if path.name == name), None)
        if copy is None:
            raise BadInput("That copy is no longer kept. Pick another from the list.")
        file = self.folder.file_for_backup(title_of(self.file))
        with restore(copy.read_bytes(), file) as new, new.transaction(write=True) as database:
            database.write("keys", self.snapshot.keys)
        self.switch_to(file)

    def rename(self, name: str, new_name: str) -> None:
        file = self.folder.find(name)
        new_file = self.folder.new_file(new_name, instead_of=file)
        if not self._is_open(file):
            self.folder.rename(file, new_file)
            return
        self.campaign.close()  # Windows moves no open file.
        try:
            self.folder.rename(file, new_file)
            file = new_file
        finally:
            self._replace_with(file)

    def delete(self, name: str) -> Path:
        if self._is_open(file := self.folder.find(name)):
            raise Refused(f"{name} is open. Switch to another campaign first.")
        return self.folder.delete(file)

    def switch_to(self, file: Path) -> None:
        self.folder.keep_copy(self.campaign)
        self._replace_with(file)

    def close(self) -> None:
        self.campaign.close()
        self.folder.close()

    def _replace_with(self, file: Path) -> None:
        """The GM's token comes along, so that the GM's page stays open."""
        old = self.campaign
        self._open(file, self.snapshot.keys.gm)
        old.close()
        self.folder.remember(file)

    def _is_open(self, file: Path) -> bool:
        return file.absolute() == self.file.absolute()

    def _open(self, file: Path, gm_token: str | None) -> None:
        with ExitStack() as on_failure:
            campaign = on_failure.enter_context(Campaign.open(file))
            with campaign.transaction() as database:
                database.check_every_page()
            _store_keys(campaign, gm_token)
            self.folder.keep_copy(campaign)
            revision, snapshot = campaign.revision(), Snapshot(campaign)
            on_failure.pop_all()
        self.campaign, self.file, self.snapshot = campaign, file, snapshot
        self._revision, self.problem, self.opened_at = revision, None, time()


def _store_keys(campaign: Campaign, gm_token: str | None) -> None:
    with campaign.transaction(write=True) as database:
        keys = database.read("keys", Keys)
        keys = replace(keys, gm=gm_token or keys.gm)
        # Keys that were never stored are new at each reading.
        if keys != database.read("keys", Keys):
            database.write("keys", keys)
