"""The game's vocabulary, and the bounded types that the rest of the model is built from."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from sawbones import limits

HOUR = 60
DAY = 24 * HOUR

Attribute = Literal["str", "dex", "con", "int", "perc", "will", "cha"]
ATTRIBUTES: dict[Attribute, str] = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "perc": "perception",
    "will": "willpower",
    "cha": "charisma",
}

Situation = Literal["sight", "hearing", "balance", "movement", "initiative"]
Action = Literal["attack", "act", "charge", "jump", "move-twice", "use-item"]
Means = Literal["minor-injury", "malady", "regenerate", "repair", "fiat"]
MEANS: dict[Means, str] = {
    "minor-injury": "Cure Minor Injury",
    "malady": "Cure Malady",
    "regenerate": "Regenerate",
    "repair": "repair",
    "fiat": "the GM's word",
}
Unit = Literal["minutes", "hours", "days", "weeks", "months"]
MINUTES_IN: dict[Unit, int] = {
    "minutes": 1,
    "hours": HOUR,
    "days": DAY,
    "weeks": 7 * DAY,
    "months": 30 * DAY,
}
Place = Literal["camp", "inn"]
PLACES: dict[Place, str] = {"camp": "in camp", "inn": "at an inn"}

HP, LUCK, REROLL_DIE = "hp", "luck", "reroll-die"
REROLL, ACCEPT, DONE = "reroll", "accept", "done"
ANSWERS = (REROLL, ACCEPT, "mundane", "magical", "none", HP, REROLL_DIE, DONE)
"""What a choice can be answered with, besides an ability's name."""

Count = Annotated[int, Meta(ge=0, le=2**40)]
Number = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
HitPoints = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Score = Annotated[int, Meta(ge=1, le=limits.SCORE)]
Points = Annotated[int, Meta(ge=0, le=limits.SCORE)]
Uses = Annotated[int, Meta(ge=0, le=limits.USES)]
Days = Annotated[int, Meta(ge=0, le=limits.DAYS_PER_COMMAND)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Note = Annotated[str, Meta(max_length=limits.NOTE_LENGTH)]


def cure_names(cures: tuple[Means, ...]) -> list[str]:
    return [MEANS[means] for means in cures if means != "fiat"]


def spell_level(ability: str) -> int | None:
    """The 2 of `spell-2`."""
    level = ability.removeprefix("spell-")
    return int(level) if level != ability and level.isdecimal() else None


def supply_name(name: str) -> str:
    """What a GM calls something that can be spent."""
    if level := spell_level(name):
        return f"level {level} spell"
    return {REROLL_DIE: "Reroll die", LUCK: "Luck"}.get(name, name)


class Stored(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Whatever goes into a campaign file. Defaults are left out, so they are part of the format."""
