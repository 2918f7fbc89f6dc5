"""What happened, with its arithmetic. An event's tag is the `kind` of its line in the log.

Each event is in one of the four unions at the end, which is how mypy knows that it has a sentence.
"""

from typing import Literal

from msgspec import Struct

from sawbones.dice.sources import Roll
from sawbones.model.commands import Add
from sawbones.model.fields import Field
from sawbones.model.injury import Ending, Injury
from sawbones.model.pending import Test
from sawbones.model.terms import Action, Attribute, Means, Place, Situation

Setting = bool | int | str | tuple[int, ...] | None


class Change(Struct, frozen=True):
    before: int
    after: int
    maximum: int


class Event(Struct, tag_field="event", kw_only=True):
    who: str = ""
    minutes: int = 0

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Joined(Event, tag="Joined"):
    hp: int
    max_hp: int
    level: int
    luck: int
    rerolls: int
    hp_roll: Roll | None = None


class Counted(Event, tag="Counted"):
    name: str
    roll: Roll
    count: int


class Prepared(Event, tag="Prepared"):
    title: str
    monsters: tuple[Add, ...]
    replaces: bool = False


class EncounterDropped(Event, tag="EncounterDropped"):
    title: str


class Promoted(Event, tag="Promoted"):
    rerolls: int


class Removed(Event, tag="Removed"):
    pass


class ValueSet(Event, tag="ValueSet"):
    field: str
    before: Setting
    after: Setting
    what: Field
    hp: Change | None = None
    """Given if hit points fell to fit a new maximum."""


class LevelGained(Event, tag="LevelGained"):
    level: int
    hp: int
    luck: int
    rerolls: int
    roll: Roll


class Left(Event, tag="Left"):
    resting: Place | None


class Rejoined(Event, tag="Rejoined"):
    minutes_rested: int = 0
    """The missed time that was counted as rest."""


class FightOpened(Event, tag="FightOpened"):
    calls_off_rest: bool = False


class FightEnded(Event, tag="FightEnded"):
    trivial: bool


class Damaged(Event, tag="Damaged"):
    roll: Roll
    hp: Change
    damage: int
    halved: bool = False
    hazard: bool = False


class Healed(Event, tag="Healed"):
    roll: Roll
    hp: Change


class Staggered(Event, tag="Staggered"):
    now: bool


class Reminder(Event, tag="Reminder"):
    text: str


class Helped(Event, tag="Helped"):
    how: Literal["aids", "heals", "cures", "tends"]
    names: tuple[str, ...]


class Dropped(Event, tag="Dropped"):
    pass


class PartyFell(Event, tag="PartyFell"):
    pass


class Died(Event, tag="Died"):
    cause: Literal["damage", "death check", "wound", "fiat"]


class FoundDying(Event, tag="FoundDying"):
    pass


class Woke(Event, tag="Woke"):
    roll: Roll
    hp: int


class Revived(Event, tag="Revived"):
    hp: int


class Tested(Event, tag="Tested"):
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
    is_final: bool = True
    """False while a failed death check waits for a Reroll die."""


class FailureAccepted(Event, tag="FailureAccepted"):
    test: Test
    die: int | None = None


class SavesDismissed(Event, tag="SavesDismissed"):
    pass


class Spent(Event, tag="Spent"):
    what: str
    left: Change


class Regained(Event, tag="Regained"):
    what: str
    left: Change


class AttributeDrained(Event, tag="AttributeDrained"):
    attribute: Attribute | Literal["luck"]
    roll: Roll
    score: Change


class MissRolled(Event, tag="MissRolled"):
    injury: str
    roll: Roll
    chance: int


class Attempted(Event, tag="Attempted"):
    action: Action
    outcome: Literal["goes ahead", "forfeit", "lost", "missed", "prone", "setback"]


class NextActionLost(Event, tag="NextActionLost"):
    pass


class RowChosen(Event, tag="RowChosen"):
    roll: Roll | None
    name: str


class Injured(Event, tag="Injured"):
    injury: Injury
    rolls: tuple[Roll, ...]
    ending: Ending


class InjuryAvoided(Event, tag="InjuryAvoided"):
    name: str
    why: Literal["none left", "no item", "magic"]
    roll: Roll | None = None


class InjuryEnded(Event, tag="InjuryEnded"):
    name: str
    by: Means | Literal["time", "rest", "tending"]
    max_hp: int | None = None
    """Given when the cure brings the maximum back."""


class Annotated(Event, tag="Annotated"):
    name: str
    note: str


class WoundDrained(Event, tag="WoundDrained"):
    name: str
    roll: Roll
    max_hp: Change
    hp: int


class Tended(Event, tag="Tended"):
    roll: Roll
    cured_at: int


class RestCalled(Event, tag="RestCalled"):
    names: tuple[str, ...]
    owing: tuple[str, ...] = ()
    """Those of them who must answer a choice before they can rest."""


class RestSkipped(Event, tag="RestSkipped"):
    pass


class ShortRested(Event, tag="ShortRested"):
    checks: int
    bonus: int
    target: int
    rolls: tuple[Roll, ...]
    successes: int
    back_at: int


class Recovered(Event, tag="Recovered"):
    lost: int
    share: float
    roll: Roll | None
    con_bonus: int
    hp: Change


class PicksClosed(Event, tag="PicksClosed"):
    unused: int
    forfeited: bool


class LongRestBegun(Event, tag="LongRestBegun"):
    names: tuple[str, ...]
    place: Place
    roll: Roll
    days: int


class LongRestExtended(Event, tag="LongRestExtended"):
    days_left: int


class LongRestResumed(Event, tag="LongRestResumed"):
    names: tuple[str, ...]
    place: Place
    days_left: int
    """The longest of theirs. It is not rolled again, wherever they rest now."""


class LongRestPaused(Event, tag="LongRestPaused"):
    days_left: int


class LongRestFinished(Event, tag="LongRestFinished"):
    abilities: bool
    rerolls: bool
    attributes: bool
    luck: Change


class LongRestGivenUp(Event, tag="LongRestGivenUp"):
    pass


class TimePassed(Event, tag="TimePassed"):
    passed: int
    roll: Roll | None
    cut_short: bool


class NothingMended(Event, tag="NothingMended"):
    names: tuple[str, ...]


class DiceLeftOver(Event, tag="DiceLeftOver"):
    faces: tuple[int, ...]


class RulesChanged(Event, tag="RulesChanged"):
    differences: tuple[str, ...]


RosterEvent = (
    Joined
    | Counted
    | Prepared
    | EncounterDropped
    | Promoted
    | Removed
    | ValueSet
    | LevelGained
    | Left
    | Rejoined
    | RulesChanged
    | DiceLeftOver
)
FightEvent = (
    FightOpened
    | FightEnded
    | Damaged
    | Healed
    | Staggered
    | Reminder
    | Helped
    | Dropped
    | PartyFell
    | Died
    | FoundDying
    | Woke
    | Revived
    | Tested
    | FailureAccepted
    | SavesDismissed
    | Spent
    | Regained
    | AttributeDrained
    | MissRolled
    | Attempted
    | NextActionLost
)
InjuryEvent = RowChosen | Injured | InjuryAvoided | InjuryEnded | Annotated | WoundDrained | Tended
RestEvent = (
    RestCalled
    | RestSkipped
    | ShortRested
    | Recovered
    | PicksClosed
    | LongRestBegun
    | LongRestExtended
    | LongRestResumed
    | LongRestPaused
    | LongRestFinished
    | LongRestGivenUp
    | TimePassed
    | NothingMended
)
AnyEvent = RosterEvent | FightEvent | InjuryEvent | RestEvent
