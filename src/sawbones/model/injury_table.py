"""The rows of the injury table, in their seven shapes."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from sawbones.dice.notation import Amount
from sawbones.model.terms import (
    Attribute,
    Means,
    Name,
    Note,
    Percent,
    Score,
    Situation,
    Stored,
)

Trigger = Literal["action", "damage", "dash", "item"]
Item = Literal["mundane", "magical", "none"]
Faces = Annotated[tuple[Name, ...], Meta(max_length=100)]


class Hindrance(Stored, frozen=True):
    """The checks that are at disadvantage. What is left out matches any check."""

    attribute: Attribute | None = None
    situation: Situation | None = None


class RowBase(Stored, frozen=True, kw_only=True, tag_field="shape"):
    key: Name
    name: Name
    rolls: Annotated[str, Meta(max_length=12)]
    """`5`, `5-7` or `17+`; `0` for what is on no table."""
    effect: Note = ""
    cures: tuple[Means, ...] = ()
    disadvantage: tuple[Hindrance, ...] = ()
    miss_chance: Percent = 0
    check_on: Trigger | None = None
    check_with: Annotated[tuple[Attribute, ...], Meta(min_length=1)] = ("con",)

    def __post_init__(self) -> None:
        _span(self.rolls)

    @property
    def number(self) -> int:
        return _span(self.rolls)[0]

    def covers(self, roll: int) -> bool:
        return self.number <= roll and (self.rolls.endswith("+") or roll <= self.last)

    @property
    def last(self) -> int:
        return _span(self.rolls)[1]


@lru_cache(maxsize=256)
def _span(rolls: str) -> tuple[int, int]:
    """Remembered, since every save reads the whole table back."""
    found = re.fullmatch(r"([0-9]+)(?:-([0-9]+)|\+)?", rolls)
    if not found or (last := int(found[2] or found[1])) < int(found[1]):
        raise ValueError('rolls must look like 5, "5-7" or "17+"')
    return int(found[1]), last


class BodyPart(RowBase, frozen=True, kw_only=True, tag="body-part"):
    days: Amount | None = None
    pair: Score = 2
    extents: Faces = ()
    lost_cures: tuple[Means, ...] = ("regenerate",)


class Timed(RowBase, frozen=True, kw_only=True, tag="timed"):
    days: Amount | None = None
    needs_rest: bool = True


class Madness(RowBase, frozen=True, kw_only=True, tag="madness"):
    severities: Annotated[Faces, Meta(min_length=1)]
    days: Amount
    needs_rest: bool = False


class Gear(RowBase, frozen=True, kw_only=True, tag="gear"):
    question: Note = "What is the item?"
    answers: Annotated[tuple[Item, ...], Meta(min_length=1)] = ("mundane", "magical", "none")
    magic_escapes: Percent = 0


class AttributeLoss(RowBase, frozen=True, kw_only=True, tag="attribute-loss"):
    attributes: Annotated[tuple[Attribute, ...], Meta(min_length=1, max_length=100)]
    loss: Amount
    days: Amount
    needs_rest: bool = True


class Festering(RowBase, frozen=True, kw_only=True, tag="festering"):
    drain: Amount
    every_hours: Annotated[int, Meta(ge=6, le=24 * 30)] = 24
    tending_days: Amount


class Scar(RowBase, frozen=True, kw_only=True, tag="scar"):
    pass


Row = BodyPart | Timed | Madness | Gear | AttributeLoss | Festering | Scar
