"""The log as it is stored: each entry's sentences, what it changed, and how it was played."""

from typing import Any, Literal

from sawbones.dice.sources import Roll
from sawbones.model.terms import Count, Stored

Tone = Literal["plain", "good", "warning", "grave", "faint"]
Verdict = Literal["waiting", "dying", "dead"]


class Line(Stored, frozen=True):
    kind: str
    text: str
    public: str | bool = True
    """Whether players may read it, or what they read instead."""
    about: Count | None = None
    """A character's id."""
    tone: Tone = "plain"
    gist: str = ""
    """The text without its dice and asides, where a recap would differ."""
    is_detail: bool = False
    """Another line sums it up, so it is shown only on request."""
    fleeting: bool = False
    """Players read it only while its monster is on the roster, in case it was shown by mistake."""
    minutes: Count | None = None
    """Given if the clock has moved since the entry began."""
    die: int | None = None
    target: int | None = None
    verdict: Verdict | None = None
    """What came of the death check whose `die` and `target` these are."""


class Diff(Stored, frozen=True):
    """The old values of just the fields that changed."""

    party: dict[str, Any] = {}
    characters: dict[Count, dict[str, Any] | None] = {}
    """All the fields of one who was removed, and None for one who was not there yet."""
    encounters: dict[str, Any] = {}
    """By title: the whole of it, or None if it was not there yet."""


class Played(Stored, frozen=True):
    """What it takes to play an entry again."""

    command: dict[str, Any]
    last_id: Count
    rolls: tuple[Roll, ...] = ()
    named: tuple[Count, ...] = ()
    """Whom its names meant, so that none of them ever comes to mean another."""


class Record(Stored, frozen=True):
    id: Count
    command: str
    summary: str
    title: str
    minutes: Count
    until: Count
    lines: tuple[Line, ...]
    before: Diff
    touched: tuple[Count, ...] = ()
    played: Played | None = None
    """None for an undo or a redo, and for an entry from format 1."""
    reverts: Count | None = None
    """The entry that this undo or redo is about."""
    redo: Diff | None = None
    """For the undo of an older entry: what that entry changed, with the new values."""
    undone: bool = False

    @property
    def is_play(self) -> bool:
        return self.reverts is None

    @property
    def hides(self) -> list[int]:
        """The monsters that this entry hid from the players."""
        changed = self.before.characters.items() if self.is_play else ()
        return [id_ for id_, old in changed if old and old.get("hidden") is False]
