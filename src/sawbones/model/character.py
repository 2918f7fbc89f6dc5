"""A PC, hireling or monster. Only base values and records are kept; `rules.stats` derives the rest.

Every timer is a countdown, so one that stands still needs no book-keeping.
"""

from enum import StrEnum
from typing import Literal

from sawbones.model.injury import Injury
from sawbones.model.pending import Pending, RestPicks
from sawbones.model.terms import (
    Attribute,
    Count,
    HitPoints,
    Name,
    Note,
    Number,
    Place,
    Points,
    Score,
    Stored,
)


class State(StrEnum):
    UP = "up"
    DOWN = "down"
    DYING = "dying"
    DEAD = "dead"


class Attributes(Stored, frozen=True):
    str: Score
    dex: Score
    con: Score
    int: Score
    perc: Score
    will: Score
    cha: Score


class Ability(Stored, frozen=True):
    """A class ability, or a spell level named like `spell-2`."""

    name: Name
    left: Number
    max: Number


class Cooldown(Stored, frozen=True):
    """Something rationed and used: a short rest, a bonus check, or a spell level's recovery."""

    kind: Literal["rest", "bonus", "spell"]
    minutes_left: Count
    number: Points = 0
    """The rest's checks, or the spell's level."""


class LongRest(Stored, frozen=True):
    days_left: Count
    place: Place
    minutes_rested: Count = 0
    """Toward the next whole day of rest."""
    minutes_idle: Count = 0


class Character(Stored, frozen=True):
    id: Count
    name: Name
    hp: Number
    base_hp: HitPoints
    base_attributes: Attributes
    level: Points
    luck: Number
    max_luck: Number
    rerolls: Number = 0
    max_rerolls: Number = 0
    abilities: tuple[Ability, ...] = ()
    monster: bool = False
    hireling: bool = False
    hidden: bool = False
    gm_note: Note = ""
    when_staggered: Note = ""

    state: State = State.UP
    drained: tuple[tuple[Attribute, Count], ...] = ()
    injuries: tuple[Injury, ...] = ()
    injuries_suffered: Count = 0
    loses_next_action: bool = False
    pending: Pending | None = None
    picks_set_aside: RestPicks | None = None
    """A short rest's picks, while a question that came up in a fight is answered."""
    saved: bool | None = None
    """Whether they passed a group's save, until the damage that it was against is dealt."""

    has_fought: bool = False
    called_to_rest: bool = False
    cooldowns: tuple[Cooldown, ...] = ()
    long_rest: LongRest | None = None
    away: bool = False
    left_resting: Place | None = None
    minutes_missed: Count = 0
    """The party's time that has passed while they were away and not resting."""
    rested_away: bool = False

    @property
    def is_up(self) -> bool:
        return self.state is State.UP

    @property
    def is_alive(self) -> bool:
        return self.state is not State.DEAD

    @property
    def in_party(self) -> bool:
        """A living PC or hireling who is with the others."""
        return not (self.monster or self.away) and self.is_alive

    @property
    def has_wound(self) -> bool:
        return any(injury.is_wound for injury in self.injuries)

    @property
    def has_untended_wound(self) -> bool:
        return any(injury.is_untended for injury in self.injuries)
