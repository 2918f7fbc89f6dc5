"""The campaign at one moment, read once for all the screens."""

from functools import cached_property

from sawbones.access import Actor
from sawbones.campaign import Campaign
from sawbones.model.party import Party
from sawbones.page.keys import Keys
from sawbones.present.audience import LogReader, status_for, without_secrets
from sawbones.present.views import Entry, Status
from sawbones.store.journal import Journal

RECENT_ENTRIES = 8


class Snapshot:
    def __init__(self, campaign: Campaign) -> None:
        with campaign.transaction() as database:
            self._party = campaign.party()
            self.settings = campaign.settings()
            self.keys = database.read("keys", Keys)
            journal = Journal(database)
            self.latest_entry = journal.next_id() - 1
            self.undo, self.redo = campaign.undoable()
            self._logs = {
                gm: LogReader(self._party, gm=gm).latest(journal.newest_first(), RECENT_ENTRIES)
                for gm in (True, False)
            }
        self.title = campaign.path.stem if campaign.path else ""
        self.drawn: dict[tuple[object, Actor], str] = {}
        """What has been drawn of this moment, so that equal screens share the work."""

    def party(self, actor: Actor) -> Party:
        return self._party if actor.gm else self._players_party

    def status(self, actor: Actor) -> Status:
        return self._gm_status if actor.gm else self._players_status

    def shows_odds(self, actor: Actor) -> bool:
        return actor.gm or self.settings.odds_for_players

    def log(self, actor: Actor) -> list[Entry]:
        return self._logs[actor.gm]

    @cached_property
    def _players_party(self) -> Party:
        return without_secrets(self._party)

    @cached_property
    def _gm_status(self) -> Status:
        return status_for(self._party, gm=True)

    @cached_property
    def _players_status(self) -> Status:
        return status_for(self._party, gm=False)
