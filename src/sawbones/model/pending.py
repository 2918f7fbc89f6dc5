"""The choices that a character can owe. Each has an id, so that it is answered only once."""

from typing import Literal

from sawbones.model.injury_table import BodyPart, Gear
from sawbones.model.terms import Attribute, Count, Note, Stored


class Test(Stored, frozen=True):
    """A roll-under, with its sum: `base` + `modifier`, capped to `target`."""

    kind: Literal["check", "death check", "Luck save"]
    attribute: Attribute | None
    base: int
    modifier: int
    target: int


class RerollOffer(Stored, frozen=True, tag="reroll"):
    """A failed roll whose failure has not taken effect yet."""

    id: Count
    test: Test
    tries_left: Count
    at_stake: BodyPart | None = None
    note: Note = ""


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


Pending = RerollOffer | GearQuestion | RestPicks
