"""Every move, defined once. The command line, the HTTP route and its schema are built from these.

A docstring is the command's help. `arguments` are the fields that are typed without a flag, and a
command with no `example` is not on the command line.
"""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from sawbones import limits
from sawbones.dice.notation import Amount
from sawbones.errors import BadInput
from sawbones.model.terms import (
    Action,
    Attribute,
    Count,
    Days,
    HitPoints,
    Means,
    Name,
    Note,
    Number,
    Points,
    Score,
    Situation,
    Uses,
)
from sawbones.model.validation import convert, unknown


def _about(description: str) -> Meta:
    return Meta(description=description)


def _kebab_case(class_name: str) -> str:
    return "".join(f"-{c.lower()}" if c.isupper() else c for c in class_name).lstrip("-")


Names = Name | Annotated[list[Name], Meta(min_length=1, max_length=limits.CHARACTERS)]
Value = bool | int | Note
_Score = Annotated[Score | None, _about("The score; 10 if left out.")]
_Inn = Annotated[bool, _about("Somewhere safe and comfortable, where rests are shorter.")]
_Which = Annotated[int | Name | None, _about("The injury's id or name.")]


class Command(
    Struct, frozen=True, tag_field="command", tag=_kebab_case, forbid_unknown_fields=True
):
    arguments: ClassVar[tuple[str, ...]] = ()
    example: ClassVar[str] = ""

    @classmethod
    def verb(cls) -> str:
        return str(cls.__struct_config__.tag)


class OnOne(Command, frozen=True):
    name: Name
    arguments: ClassVar[tuple[str, ...]] = ("name",)


class OnSeveral(Command, frozen=True):
    names: Names
    arguments: ClassVar[tuple[str, ...]] = ("names",)


class Add(Command, frozen=True):
    """Add a PC, a hireling or monsters."""

    name: Name
    hp: Annotated[HitPoints, _about("Maximum hit points.")]
    level: Annotated[Points, _about("The level; 1 if left out.")] = 1
    str: _Score = None
    dex: _Score = None
    con: _Score = None
    int: _Score = None
    perc: _Score = None
    will: _Score = None
    cha: _Score = None
    luck: Annotated[Points | None, _about("Maximum Luck; by level if left out.")] = None
    rerolls: Annotated[Points | None, _about("Reroll dice; by level if left out.")] = None
    abilities: Annotated[dict[Name, Uses], _about("A class ability and its uses.")] = {}
    spells: Annotated[dict[Score, Uses], _about("A spell level and its uses.")] = {}
    hireling: Annotated[bool, _about("A hireling, with no Reroll dice.")] = False
    monster: Annotated[bool, _about("A monster, which dies at 0 HP.")] = False
    count: Annotated[HitPoints, _about("Add this many, numbered from 1.")] = 1
    more: Annotated[bool, _about("Number on from those already here.")] = False
    hidden: Annotated[bool, _about("Keep this monster from the players.")] = False
    arguments = ("name",)
    example = "add Bran --hp 40 --level 4 --con 13 --will 12 --ability Adaptable:4"


class Recruit(Struct, frozen=True, forbid_unknown_fields=True):
    """A character from a roster: the maximums, and whatever stands below them."""

    sheet: Add
    current: dict[Name, Number] = {}


class Import(Command, frozen=True):
    """Add a whole roster as one entry."""

    recruits: Annotated[list[Recruit], Meta(min_length=1, max_length=limits.CHARACTERS)]


class Set(OnOne, frozen=True):
    """Change any value of a character.

    Current values: hp, luck, rerolls, an ability's name, spell-2. Base values: str to cha, level,
    max-hp, max-luck, max-rerolls, max-ABILITY and max-spell-2 (which add one, or at 0 drop it).
    Also: name, gm-note, hidden, hireling, state, loses-action, drained-con, may-rest, short-rests
    (like 3,1), bonus-checks, long-rest-days, and injury-1 for that injury's days to mend.
    """

    field: Note
    value: Value
    arguments = ("name", "field", "value")
    example = "set Bran hp 12"


class Edit(OnOne, frozen=True):
    """Set several values as one entry."""

    values: Annotated[dict[Note, Value], Meta(min_length=1, max_length=4 * limits.ABILITIES)]


class LevelUp(OnOne, frozen=True):
    """Gain a level, with its HP, Luck and Reroll die."""

    hp: Annotated[Amount, _about("The hit points gained, as a number or dice.")]
    example = "level-up Bran --hp 7"


class Leave(OnSeveral, frozen=True):
    """Be away from the party, with timers stopped or left resting."""

    resting: Annotated[bool, _about("Take long rests while the others go on.")] = False
    inn: _Inn = False
    example = "leave Bran --resting --inn"


class Rejoin(OnSeveral, frozen=True):
    """Come back to the party."""

    example = "rejoin Bran"


class Remove(OnSeveral, frozen=True):
    """Take characters off the roster."""

    example = "remove Goblin-1 Goblin-2"


class Kill(OnOne, frozen=True):
    """Declare a character dead, as when a body cannot be recovered."""

    example = "kill Wren"


class Revive(OnOne, frozen=True):
    """Put the fallen back on their feet, with no roll on the table."""

    example = "revive Wren"


class Hit(OnSeveral, frozen=True):
    """Deal damage to one or more. The first hit opens a fight."""

    amount: Amount
    hazard: Annotated[bool, _about("A trap or a fall, which opens no fight.")] = False
    nonphysical: Annotated[bool, _about("Broken Ribs asks for no check.")] = False
    spare: Annotated[bool, _about("A monster brought to 0 is down, not dead.")] = False
    arguments = ("names", "amount")
    example = "hit Bran Goblin-1 2d6+3"


class Heal(OnSeveral, frozen=True):
    """Heal with magic or a potion. It also wakes the dying."""

    amount: Amount
    arguments = ("names", "amount")
    example = "heal Bran 1d8+2"


class EndFight(Command, frozen=True):
    """End the fight, so that the party can see to the fallen and rest."""

    trivial: Annotated[bool, _about("It earns no short rest.")] = False
    example = "end-fight"


class Examine(OnOne, frozen=True):
    """Turn the body over: the death check."""

    example = "examine Wren --dice 9"


class Aid(OnOne, frozen=True):
    """Wake the dying without magic, then roll for their injury."""

    example = "aid Wren"


class Choose(OnOne, frozen=True):
    """Answer a choice that is owed.

    The options are reroll, accept; mundane, magical, none; and for a short rest hp, reroll-die,
    spell-2, an ability's name, reroll and done. With none, a terminal asks.
    """

    options: Names
    choice: Annotated[Count | None, _about("Answer only if the choice still has this id.")] = None
    arguments = ("name", "options")
    example = "choose Bran hp Adaptable"


class Injure(OnOne, frozen=True):
    """Give an injury by its row's number or name, or roll on the table."""

    row: int | Name | None = None
    note: Annotated[Note, _about("A note, such as which weapon broke.")] = ""
    arguments = ("name", "row")
    example = "injure Bran 6"


class Afflict(OnOne, frozen=True):
    """Give a one-off affliction in your own words."""

    title: Name
    effect: Annotated[Note, _about("What it does, as a reminder. Sawbones applies nothing.")] = ""
    days: Annotated[Amount | None, _about("Days of rest to mend; never if left out.")] = None
    elapsed: Annotated[bool, _about("Any days count, not only days of rest.")] = False
    arguments = ("name", "title")
    example = 'afflict Bran "Marsh fever" --effect "Cannot run." --days 1d6'


class Annotate(OnOne, frozen=True):
    """Put a note on an injury, such as which weapon broke."""

    note: Note
    injury: Annotated[int | Name | None, _about("Its id or name; the newest if left out.")] = None
    arguments = ("name", "note")
    example = 'annotate Bran "his father\'s axe"'


class Cure(OnOne, frozen=True):
    """Mend one injury with a spell, a repair or the GM's word."""

    means: Means
    injury: _Which = None
    arguments = ("name", "means", "injury")
    example = "cure Bran minor-injury"


class Tend(OnOne, frozen=True):
    """Have an apothecary tend Pestilent Wounds."""

    example = "tend Wren"


class Drain(OnOne, frozen=True):
    """Lose attribute points until a long rest."""

    attribute: Attribute
    amount: Amount
    arguments = ("name", "attribute", "amount")
    example = "drain Bran str 1d4"


class Spend(OnOne, frozen=True):
    """Use up an ability, a spell (spell-2), a reroll-die or a point of luck."""

    what: Name
    arguments = ("name", "what")
    example = "spend Bran Adaptable"


class Check(OnOne, frozen=True):
    """Roll an attribute check, with injuries applied."""

    attribute: Attribute
    situation: Annotated[Situation | None, _about("What it relies on.")] = field(
        default=None, name="for"
    )
    skilled: Annotated[bool, _about("A skill applies, so it can be rerolled.")] = False
    advantage: Annotated[bool, _about("Keep the better of two dice.")] = False
    disadvantage: Annotated[bool, _about("Keep the worse of two dice.")] = False
    ignore_injury: Annotated[bool, _about("No injury hampers this check.")] = False
    arguments = ("name", "attribute")
    example = "check Bran perc --for sight"


class Save(OnOne, frozen=True):
    """Roll a Luck save, with an attribute's modifier if one is named."""

    attribute: Attribute | None = None
    arguments = ("name", "attribute")
    example = "save Bran dex"


class Attempt(OnOne, frozen=True):
    """Try an action that an injury may spoil."""

    action: Action
    arguments = ("name", "action")
    example = "attempt Bran attack"


class ShortRest(OnOne, frozen=True):
    """Take a short rest: roll Will checks, then choose a benefit for each success."""

    checks: Annotated[Score | None, _about("Which rest; the largest left if left out.")] = None
    bonus: Annotated[Points, _about("Bonus checks from Con to add.")] = 0
    successes: Annotated[Points | None, _about("The successes rolled at the table.")] = None
    example = "short-rest Bran --checks 3 --bonus 1"


class CallRest(Command, frozen=True):
    """Call a short rest for everyone who would gain by one."""

    roll: Annotated[bool, _about("Roll their largest rests now.")] = False
    example = "call-rest --roll"


class SkipRest(OnOne, frozen=True):
    """Sit out a short rest that was called."""

    example = "skip-rest Bran"


class LongRest(Command, frozen=True):
    """Rest for days. With no names, the whole party does."""

    names: Name | list[Name] = []
    inn: _Inn = False
    days: Annotated[Days | None, _about("Pass exactly this many days, rest after rest.")] = None
    arguments = ("names",)
    example = "long-rest --inn"


class Wait(Command, frozen=True):
    """Let time pass with no rest."""

    amount: Amount
    unit: Literal["minutes", "hours", "days", "weeks"]
    arguments = ("amount", "unit")
    example = "wait 3 hours"


class HouseRules(Command, frozen=True):
    """Play by the chapter with this TOML laid over it. Existing injuries keep their terms."""

    toml: Annotated[str, Meta(max_length=limits.HOUSE_RULES_BYTES)]


class Undo(Command, frozen=True):
    """Take back the last entry, or an older one by its number in the log."""

    entry: Count | None = None
    arguments = ("entry",)
    example = "undo"


class Redo(Command, frozen=True):
    """Restore what was just taken back, with the same dice."""

    example = "redo"


COMMANDS: dict[str, type[Command]] = {
    kind.verb(): kind
    for family in (Command, OnOne, OnSeveral)
    for kind in family.__subclasses__()
    if kind not in (OnOne, OnSeveral)
}


def command_from(data: Mapping[str, Any], *, strict: bool = True) -> Command:
    """Builds a command from data such as `{"command": "hit", "names": ["Bran"], "amount": 7}`."""
    verb = str(data.get("command", ""))
    if verb not in COMMANDS:
        raise BadInput(unknown("command", verb, COMMANDS))
    return convert(data, COMMANDS[verb], verb, strict=strict)


def as_list(names: str | list[str]) -> list[str]:
    return [names] if isinstance(names, str) else names


def names_in(command: Command) -> list[str]:
    """Whom the command is aimed at, as typed."""
    if isinstance(command, OnOne):
        return [command.name]
    return as_list(command.names) if isinstance(command, OnSeveral | LongRest) else []


def aimed_at(command: Command, names: list[str]) -> Command:
    if isinstance(command, OnOne):
        return replace(command, name=names[0])
    return replace(command, names=names)
