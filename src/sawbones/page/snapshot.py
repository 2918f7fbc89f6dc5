"""The campaign at one moment, read once for all the screens."""

from collections.abc import Callable, Hashable
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from sawbones.access import GM, WATCHER, Actor
from sawbones.campaign import Campaign
from sawbones.model.party import Party
from sawbones.page.campaigns import title_of
from sawbones.page.keys import Keys
from sawbones.present.audience import status_for, without_secrets
from sawbones.present.views import Entry, Result, Status

A = TypeVar("A", bound=Hashable)
T = TypeVar("T")

RECENT_ENTRIES = 8
# No D: that is for dice.
_PC_LETTERS, _MONSTER_LETTERS = "ABCEFGHIJK", "LMNOPQRSTUVWXYZ"


class Snapshot:
    def __init__(self, campaign: Campaign, before: "Snapshot | None" = None) -> None:
        with campaign.transaction() as database:
            self._party = campaign.party()
            self.settings = campaign.settings()
            keys = database.read("keys", Keys)
            self.latest_entry = campaign.last_entry()
            self.undo, self.redo = campaign.undoable()
            self._logs = {a.gm: campaign.log(limit=RECENT_ENTRIES, actor=a) for a in (GM, WATCHER)}
        # The GM stays the GM when a copy with other keys replaces the file.
        self.keys: Keys = replace(keys, gm=before.keys.gm) if before else keys
        self.title = title_of(campaign.path) if campaign.path else ""
        self.letters: dict[int, str] = _letters(self._party, before.letters if before else {})
        """The key that picks each row, by character's id."""
        self._statuses: dict[bool, Status] = {}
        self._shared: dict[Hashable, Any] = {}

    def shared(self, draw: Callable[["Snapshot", A], T], given: A) -> T:
        """Drawn once for all the screens that ask alike. None of them may change it."""
        if (drawn := self._shared.get((draw, given))) is None:
            drawn = self._shared[draw, given] = draw(self, given)
        return drawn

    def is_like(self, other: "Snapshot") -> bool:
        read = attrgetter("latest_entry", "_party", "settings", "keys", "undo", "redo", "_logs")
        return bool(read(self) == read(other))

    def party(self, actor: Actor) -> Party:
        return self._party if actor.gm else self._players_party

    def status(self, actor: Actor) -> Status:
        if actor.gm not in self._statuses:
            self._statuses[actor.gm] = status_for(self._party, gm=actor.gm)
        return self._statuses[actor.gm]

    def reuse(self, result: Result, actor: Actor) -> None:
        """A command's result brings its status, which need not be worked out again."""
        if result.entry.id == self.latest_entry:
            self._statuses[actor.gm] = result.status

    def shows_odds(self, actor: Actor) -> bool:
        return actor.gm or self.settings.odds_for_players

    def log(self, actor: Actor) -> list[Entry]:
        return self._logs[actor.gm]

    @cached_property
    def _players_party(self) -> Party:
        return without_secrets(self._party)


def _letters(party: Party, before: dict[int, str]) -> dict[int, str]:
    """A row keeps its letter for as long as it is there, and a new one takes the first free."""
    letters = {c.id: before[c.id] for c in party.characters if c.id in before}
    taken = set(letters.values())
    free = {
        is_monster: (letter for letter in alphabet if letter not in taken)
        for is_monster, alphabet in ((False, _PC_LETTERS), (True, _MONSTER_LETTERS))
    }
    for character in party.characters:
        if character.id not in letters and (letter := next(free[character.monster], None)):
            letters[character.id] = letter
    return letters
