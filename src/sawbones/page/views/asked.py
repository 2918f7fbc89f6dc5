"""A request to draw a dialog: who asks, of which campaign, and with what parameters."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct

from sawbones.access import Actor
from sawbones.campaign import Campaign
from sawbones.engine.targets import find
from sawbones.errors import Forbidden
from sawbones.model.character import Character
from sawbones.model.party import Party
from sawbones.model.validation import convert
from sawbones.page.campaigns import CampaignFolder
from sawbones.page.snapshot import Snapshot
from sawbones.present.views import Status

T = TypeVar("T")


class Asked(Struct, frozen=True):
    snapshot: Snapshot
    actor: Actor
    campaign: Campaign
    folder: CampaignFolder
    params: Mapping[str, str] = {}
    host: Any = None
    phone: str = ""

    @property
    def party(self) -> Party:
        return self.snapshot.party(self.actor)

    @property
    def status(self) -> Status:
        return self.snapshot.status(self.actor)

    @property
    def sees_odds(self) -> bool:
        return self.snapshot.shows_odds(self.actor)

    def query(self, kind: type[T]) -> T:
        given = {name: value for name, value in self.params.items() if value}
        return convert(given, kind, "The query", strict=False)

    def character(self, param: str = "name") -> Character:
        """The one that the parameter names, who must be the asker's to play."""
        (character,) = find(self.party, [self.params.get(param, "")])
        if not (self.actor.gm or character.id in self.actor.characters):
            raise Forbidden(f"{character.name} is not your character.")
        return character
