"""The choices that a character can owe. Each has an id, so that it is answered only once."""

from typing import Literal

from msgspec.structs import replace

from sawbones.model.injury_table import BodyPart, Gear
from sawbones.model.terms import Attribute, Count, Note, Stored


class Test(Stored, frozen=True):
    """A roll-under, with its sum: `base` + `modifier`, capped to `target`."""

    kind: Literal["check", "death check", "Luck save"]
    attribute: Attribute | None
    base: int
    modifier: int
    target: int
    circumstance: int = 0
    """The GM's own modifier, which is part of the target too."""
    in_group: bool = False


class RerollOffer(Stored, frozen=True, tag="reroll"):
    """A failed roll whose failure has not taken effect yet."""

    id: Count
    test: Test
    tries_left: Count
    at_stake: BodyPart | None = None
    note: Note = ""
    die: int | None = None
    """What the failed die of a death check showed."""


class GearQuestion(Stored, frozen=True, tag="gear"):
    id: Count
    row: Gear
    note: Note = ""


class RestPicks(Stored, frozen=True, tag="rest"):
    id: Count
    picks: Count
    failures: tuple[Count, ...]
    """For each failed check that can still be rerolled, how many more times."""
    hp_taken: bool = False

    def after_reroll(self, *, success: bool) -> "RestPicks":
        """A success earns a pick. A failure can be tried again, while the rules allow."""
        tries_left, *others = self.failures
        again = [] if success or tries_left == 1 else [tries_left - 1]
        return replace(self, picks=self.picks + success, failures=(*again, *others))


Pending = RerollOffer | GearQuestion | RestPicks
