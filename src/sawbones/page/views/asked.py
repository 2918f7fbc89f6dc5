"""A request to draw a dialog: who asks, of which campaign, and with what parameters."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct

from sawbones.access import Actor
from sawbones.campaign import Campaign
from sawbones.engine.targets import find
from sawbones.errors import BadInput, Forbidden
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
        return convert(given, kind, "The query", strict=False, for_people=True)

    def may_play(self, character: Character) -> bool:
        return self.actor.gm or character.id in self.actor.characters

    def characters(self) -> list[Character]:
        """The one in `name`, or those on the lines of `names`. They must be the asker's to play."""
        typed = self.params.get("names", self.params.get("name", ""))
        if not typed:
            raise BadInput("Pick someone first.")
        found = find(self.party, typed.splitlines())
        for character in found:
            if not self.may_play(character):
                raise Forbidden(f"{character.name} is not your character.")
        return found

    def character(self) -> Character:
        return self.characters()[-1]
