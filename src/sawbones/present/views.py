"""What Sawbones reports, as data: the shapes of `--json`, the HTTP API and the Python API."""

from typing import Literal

from msgspec import Struct

from sawbones.engine.options import Debt
from sawbones.engine.warnings import Risk
from sawbones.model.character import State
from sawbones.model.commands import Command
from sawbones.model.events import AnyEvent
from sawbones.model.injury import Ending
from sawbones.model.journal import Tone, Verdict
from sawbones.model.names import pick
from sawbones.model.terms import Attribute, Means, Place

Condition = Literal["unhurt", "hurt", "staggered", "down", "dying", "dead"]


class Uses(Struct, frozen=True):
    left: int
    max: int


class InjuryStatus(Struct, frozen=True):
    id: int
    row: int
    """Its first number on the table, or 0 for a one-off affliction."""
    name: str
    lost: bool
    title: str
    effect: str
    mends: str
    note: str
    cures: tuple[Means, ...]
    rest_days_left: int | None
    minutes_left: int | None
    minutes_to_drain: int | None
    ending: Ending

    @property
    def has_clock(self) -> bool:
        return bool(self.rest_days_left or self.minutes_left or self.minutes_to_drain)


class Choice(Struct, frozen=True):
    picks: int
    options: list[str]
    id: int
    kind: Literal["check", "death check", "Luck save", "gear", "rest"]
    question: str
    waits: bool = False
    """A short rest's picks wait for the fight to end, and hold nothing up meanwhile."""


class Glimpse(Struct, frozen=True):
    """All that a player sees of a monster."""

    name: str
    kind: Literal["pc", "monster"]
    state: State
    staggered: bool
    condition: Condition


class CharacterStatus(Glimpse, frozen=True, omit_defaults=True):
    hp: int
    max_hp: int
    base_hp: int
    level: int
    attributes: dict[Attribute, int]
    base_attributes: dict[Attribute, int]
    luck: int
    max_luck: int
    rerolls: int
    max_rerolls: int
    abilities: dict[str, Uses]
    short_rests: list[int]
    bonus_checks: int
    coming_back: dict[str, int]
    """The minutes until each used rest, bonus check and spell recovery is back."""
    returning: list[str]
    """The same, in sentences."""
    long_rest_days_left: int | None
    injuries: list[InjuryStatus]
    pending: Choice | None
    loses_next_action: bool
    hireling: bool
    away: bool
    left_resting: Place | None
    options: list[str]
    """The commands that can be aimed at this character now."""
    hidden: bool | None = None
    """None for players."""
    gm_note: str = ""
    when_staggered: str = ""
    missed_minutes: int = 0
    """The party's time that has passed while they were away and not resting."""


class Owed(Struct, frozen=True):
    name: str
    command: Debt
    text: str


class Deadline(Struct, frozen=True):
    minutes_left: int
    text: str
    harmful: bool


class Blast(Struct, frozen=True):
    """A group's saves, until the damage is dealt."""

    names: list[str]
    passed: list[str]
    waiting: list[str]
    """Those who have yet to answer the offer of a reroll."""


class Caution(Struct, frozen=True):
    """Something to know before a command is played."""

    kind: Risk
    name: str
    text: str
    remedy: Command | None = None


class Status(Struct, frozen=True, omit_defaults=True):
    minutes: int
    in_fight: bool
    characters: list[Glimpse]
    party_has_fallen: bool
    next_deadline: Deadline | None
    owed: list[Owed]
    options: list[str]
    blast: Blast | None = None

    def __getitem__(self, name: str) -> CharacterStatus:
        """One of those who are seen in full, by name or by the start of it."""
        by_name = {character.name: character for character in self.in_full()}
        return by_name[pick(name, list(by_name), "character")]

    def in_full(self) -> list[CharacterStatus]:
        """For the GM everyone, and for a player the PCs."""
        return [c for c in self.characters if isinstance(c, CharacterStatus)]


class Sentence(Struct, frozen=True, omit_defaults=True):
    kind: str
    text: str
    gist: str
    """The text without its dice and asides."""
    tone: Tone
    minutes: int | None = None
    who: str | None = None
    die: int | None = None
    target: int | None = None
    verdict: Verdict | None = None
    """What came of the death check whose `die` and `target` these are."""


class Entry(Struct, frozen=True):
    id: int
    minutes: int
    command: str
    summary: str
    lines: list[Sentence]
    undone: bool
    title: str = ""
    """Names the whole entry, in a GM's words."""
    details: list[Sentence] = []
    """Long downtime, rest by rest, which `lines` only sum up."""

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


class Result(Struct, frozen=True):
    entry: Entry
    status: Status
    events: list[AnyEvent]
    """The rolls and sums behind the entry. Empty for a player, and for a repeated request."""
