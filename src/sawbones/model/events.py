"""What happened, with its arithmetic. `present.narration` puts it into words."""

from typing import Literal

from msgspec import Struct

from sawbones.dice.sources import Roll
from sawbones.model.injury import Injury
from sawbones.model.pending import Test
from sawbones.model.terms import Action, Attribute, Means, Place, Situation


class Change(Struct, frozen=True):
    before: int
    after: int
    maximum: int


class Event(Struct, tag_field="event", tag=True, kw_only=True):
    who: str = ""
    minutes: int = 0


class Joined(Event):
    hp: int
    max_hp: int
    level: int
    luck: int
    rerolls: int


class Removed(Event):
    pass


class ValueSet(Event):
    field: str
    before: str
    after: str


class LevelGained(Event):
    level: int
    hp: int
    luck: int
    rerolls: int
    roll: Roll


class Left(Event):
    resting: Place | None


class Rejoined(Event):
    pass


class FightOpened(Event):
    pass


class FightEnded(Event):
    trivial: bool


class Damaged(Event):
    roll: Roll
    hp: Change


class Healed(Event):
    roll: Roll
    hp: Change


class Staggered(Event):
    now: bool


class Dropped(Event):
    pass


class PartyFell(Event):
    pass


class Died(Event):
    cause: Literal["damage", "death check", "wound", "fiat"]


class FoundDying(Event):
    pass


class Woke(Event):
    roll: Roll
    hp: int


class Revived(Event):
    hp: int


class Tested(Event):
    test: Test
    rolls: tuple[Roll, ...]
    kept: int
    success: bool
    edge: Literal["advantage", "disadvantage", "cancelled"] | None = None
    hampered_by: tuple[str, ...] = ()
    might_hamper: tuple[tuple[str, Situation], ...] = ()
    """Injuries that were not applied, since the check did not say what it relies on."""
    asked_by: str = ""
    """The injury that calls for this check."""
    rerolls_left: int | None = None
    """Given when this is a reroll."""


class FailureAccepted(Event):
    test: Test


class Spent(Event):
    what: str
    left: Change


class Regained(Event):
    what: str
    left: Change


class AttributeDrained(Event):
    attribute: Attribute
    roll: Roll
    score: Change


class MissRolled(Event):
    injury: str
    roll: Roll
    chance: int


class Attempted(Event):
    action: Action
    outcome: Literal["goes ahead", "forfeit", "lost", "missed", "prone", "setback"]


class NextActionLost(Event):
    pass


class RowChosen(Event):
    roll: Roll | None
    name: str


class Injured(Event):
    injury: Injury
    rolls: tuple[Roll, ...]


class InjuryAvoided(Event):
    name: str
    why: Literal["none left", "no item", "magic"]
    roll: Roll | None = None


class InjuryEnded(Event):
    name: str
    by: Means | Literal["time", "rest", "tending"]
    max_hp: int | None = None
    """Given when the cure brings the maximum back."""


class Annotated(Event):
    name: str
    note: str


class WoundDrained(Event):
    name: str
    roll: Roll
    max_hp: Change
    hp: int


class Tended(Event):
    roll: Roll
    cured_at: int


class RestCalled(Event):
    names: tuple[str, ...]


class RestSkipped(Event):
    pass


class ShortRested(Event):
    checks: int
    bonus: int
    target: int
    rolls: tuple[Roll, ...]
    successes: int
    back_at: int


class Recovered(Event):
    lost: int
    share: float
    roll: Roll | None
    con_bonus: int
    hp: Change


class PicksClosed(Event):
    unused: int
    forfeited: bool


class LongRestBegun(Event):
    names: tuple[str, ...]
    place: Place
    roll: Roll
    days: int


class LongRestExtended(Event):
    days_left: int


class LongRestResumed(Event):
    names: tuple[str, ...]
    place: Place
    days_left: int
    """The longest of theirs. It is not rolled again, wherever they rest now."""


class LongRestPaused(Event):
    days_left: int


class LongRestFinished(Event):
    abilities: bool
    rerolls: bool
    attributes: bool
    luck: Change


class LongRestGivenUp(Event):
    pass


class TimePassed(Event):
    passed: int
    roll: Roll | None
    cut_short: bool


class DiceLeftOver(Event):
    faces: tuple[int, ...]


class RulesChanged(Event):
    differences: tuple[str, ...]
