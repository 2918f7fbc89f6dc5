"""The log as it is stored: finished sentences and before-images, never a script to replay."""

from typing import Any

from sawbones.model.terms import Count, Stored


class Line(Stored, frozen=True):
    kind: str
    text: str
    public: str | bool = True
    """Whether players may read it, or what they read instead."""
    about: Count | None = None
    """A character's id."""
    fleeting: bool = False
    """Players read it only while its monster is on the roster, in case it was shown by mistake."""
    minutes: Count | None = None
    """Given if the clock has moved since the entry began."""
    die: int | None = None
    target: int | None = None
    hp: int = 0
    """The healing, or below 0 the damage, before 0 or the maximum cut it short."""


class Image(Stored, frozen=True):
    """The old values of just the fields that changed."""

    party: dict[str, Any] = {}
    characters: dict[Count, dict[str, Any] | None] = {}
    """All the fields of one who was removed, and None for one who was not there yet."""


class Record(Stored, frozen=True):
    id: Count
    command: str
    summary: str
    minutes: Count
    until: Count
    lines: tuple[Line, ...]
    before: Image
    touched: tuple[Count, ...] = ()
    sweeping: bool = False
    """It ended a fight, or changed the clock, the rules or the roster."""
    reverts: Count | None = None
    """The entry that this undo or redo is about."""
    undone: bool = False
