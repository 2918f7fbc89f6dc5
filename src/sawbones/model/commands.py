"""Every move, defined once. The command line, the HTTP route and its schema are built from these.

A command's tag is its name, and its docstring its help.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct, field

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
    Unit,
    Uses,
)
from sawbones.model.validation import convert, unknown

Section = Literal["Start", "In a fight", "The fallen", "Injuries", "Rest and time", "The roster"]


def _about(description: str) -> Meta:
    return Meta(description=description)


_Several = Annotated[list[Name], Meta(max_length=limits.CHARACTERS)]
Names = Name | Annotated[list[Name], Meta(min_length=1, max_length=limits.CHARACTERS)]
Value = bool | int | Note
_Rolled = HitPoints | Note
_Score = Annotated[Score | None, _about("The score; 10 if left out.")]
_Inn = Annotated[bool, _about("Somewhere safe and comfortable, where rests are shorter.")]
_Hidden = Annotated[bool, _about("Keep them from the players.")]
_Which = Annotated[int | Name | None, _about("The injury's id or name.")]
_By = Annotated[Name | None, _about("Who does it. They must be up and present.")]
_Spend = Annotated[Name | None, _about("The spell or ability that it costs them, like spell-1.")]
_Modifier = Annotated[
    int, Meta(ge=-limits.SCORE, le=limits.SCORE, description="Add this to the number needed.")
]


class Command(
    Struct, frozen=True, tag_field="command", forbid_unknown_fields=True, omit_defaults=True
):
    label: ClassVar[str] = ""
    """What a button for it says."""
    heading: ClassVar[str] = ""
    """Names a whole entry, from `{who}` and the fields. Without it, the entry's lines do."""
    is_button: ClassVar[bool] = False
    """A name is all that it needs, and a character's card offers it as one tap."""
    arguments: ClassVar[tuple[str, ...]] = ()
    """The fields that are typed without a flag."""
    example: ClassVar[str] = ""
    section: ClassVar[Section | None] = None
    """Where the command line's help lists it."""

    @classmethod
    def verb(cls) -> str:
        return str(cls.__struct_config__.tag)

    def targets(self) -> list[str]:
        """Whom it is aimed at, as typed."""
        return []

    def words(self) -> tuple[str, ...]:
        """As it is typed after `sawbones`."""
        given = msgspec.to_builtins(self)
        typed = [str(word) for name in self.arguments for word in _each(given.pop(name, []))]
        for name, value in given.items():
            if name != "command":
                typed += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
        return (self.verb(), *typed)


class OnOne(Command, frozen=True):
    name: Name
    arguments: ClassVar[tuple[str, ...]] = ("name",)

    def targets(self) -> list[str]:
        return [self.name]


class OnEach(Command, frozen=True):
    """Aimed at one character, or at each of several in turn."""

    name: Names
    arguments: ClassVar[tuple[str, ...]] = ("name",)

    def targets(self) -> list[str]:
        return as_list(self.name)


class OnSeveral(Command, frozen=True):
    names: Names
    arguments: ClassVar[tuple[str, ...]] = ("names",)

    def targets(self) -> list[str]:
        return as_list(self.names)


class Add(Command, frozen=True, tag="add"):
    """Add a PC, a hireling or monsters, or prepare monsters for later."""

    name: Name
    hp: Annotated[_Rolled, _about("Maximum hit points, as a number or dice.")]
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
    count: Annotated[_Rolled, _about("Add this many, as a number or dice.")] = 1
    more: Annotated[bool, _about("Number on from PCs of that name. Monsters always do.")] = False
    hidden: _Hidden = False
    when_staggered: Annotated[Note, _about("A reminder, shown when they are Staggered.")] = ""
    encounter: Annotated[Name | None, _about("Prepare them for this encounter instead.")] = None
    heading, section, arguments = "Add {who}", "Start", ("name",)
    example = "add Bran --hp 40 --level 4 --con 13 --will 12 --ability Adaptable:4"


class Recruit(Struct, frozen=True, forbid_unknown_fields=True):
    """A character from a roster: the maximums, and whatever stands below them."""

    sheet: Add
    current: dict[Name, Number] = {}


class Import(Command, frozen=True, tag="import"):
    """Add a whole roster as one entry. A sheet that names an encounter is prepared instead."""

    recruits: Annotated[list[Recruit], Meta(min_length=1, max_length=limits.CHARACTERS)]
    heading = "Import {who}"


class Encounter(Command, frozen=True, tag="encounter"):
    """Bring a prepared encounter onto the table, and roll its numbers."""

    title: Name
    hidden: _Hidden = False
    heading, section, arguments = "Bring in {who}", "In a fight", ("title",)
    example = "encounter Crypt --hidden"


class Encounters(Command, frozen=True, tag="encounters"):
    """Drop a prepared encounter. `remove` must be true; reading them changes nothing."""

    title: Name
    remove: bool
    arguments = ("title",)


class EditEncounter(Command, frozen=True, tag="edit-encounter"):
    """Give a prepared encounter these monsters instead, and perhaps another title."""

    title: Name
    monsters: Annotated[list[Add], Meta(min_length=1, max_length=limits.ENCOUNTER_KINDS)]
    new_title: Note = ""
    create: Annotated[bool, _about("It is a new one, and must replace none.")] = False
    heading, arguments = "Prepare {who}", ("title",)


class Set(OnEach, frozen=True, tag="set"):
    """Change any value of a character. A number with a sign, like +3, is added.

    Current values: hp, luck, rerolls, an ability's name, spell-2. Base values: str to cha, level,
    max-hp, max-luck, max-rerolls, max-ABILITY and max-spell-2 (which add one, or at 0 drop it).
    Also: name, gm-note, when-staggered, hidden, hireling, state, loses-action, drained-con,
    may-rest, short-rests (like 3,1), bonus-checks, long-rest-days, and injury-1 for that injury's
    days to mend.
    """

    field: Note
    value: Value
    section, arguments = "The roster", ("name", "field", "value")
    example = "set Bran hp 12"


class Edit(OnOne, frozen=True, tag="edit"):
    """Set several values as one entry."""

    values: Annotated[dict[Note, Value], Meta(min_length=1, max_length=4 * limits.ABILITIES)]


class LevelUp(OnEach, frozen=True, tag="level-up"):
    """Gain a level, with its HP, Luck and Reroll die."""

    hp: Annotated[Amount, _about("The hit points gained, as a number or dice.")]
    heading, section, example = "A new level for {who}", "The roster", "level-up Bran --hp 7"


class Promote(OnOne, frozen=True, tag="promote"):
    """Make a hireling a PC, with the Reroll dice of their level."""

    label, is_button, section, example = "Make a PC", True, "The roster", "promote Pip"


class Leave(OnSeveral, frozen=True, tag="leave"):
    """Be away from the party, with timers stopped or left resting."""

    resting: Annotated[bool, _about("Take long rests while the others go on.")] = False
    inn: _Inn = False
    heading, section = "Leave {who} behind", "The roster"
    example = "leave Bran --resting --inn"


class Rejoin(OnSeveral, frozen=True, tag="rejoin"):
    """Come back to the party."""

    rested: Annotated[bool, _about("Count the time since they left as long rests.")] = False
    inn: _Inn = False
    label, is_button, heading = "Rejoin", True, "Bring back {who}"
    section, example = "The roster", "rejoin Bran --rested"


class Remove(OnSeveral, frozen=True, tag="remove"):
    """Take characters off the roster."""

    label, is_button, heading = "Remove", True, "Remove {who}"
    section, example = "The roster", "remove Goblin-1 Goblin-2"


class Hit(OnSeveral, frozen=True, tag="hit"):
    """Deal damage to one or more. The first hit opens a fight."""

    amount: Amount
    hazard: Annotated[bool, _about("A trap or a fall, which opens no fight.")] = False
    nonphysical: Annotated[bool, _about("Broken Ribs asks for no check.")] = False
    spare: Annotated[bool, _about("A monster brought to 0 is down, not dead.")] = False
    half: Annotated[
        Name | _Several, _about("A target who takes half; or `passed`, for all who saved.")
    ] = []
    heading, section, arguments = "Hit {who} for {amount}", "In a fight", ("names", "amount")
    example = "hit Bran Goblin-1 2d6+3"


class Heal(OnSeveral, frozen=True, tag="heal"):
    """Heal with magic or a potion. It also wakes the dying."""

    amount: Amount
    by: _By = None
    spend: _Spend = None
    heading, arguments = "Heal {who} for {amount}", ("names", "amount")
    section, example = "In a fight", "heal Bran 1d8+2 --by Isolde --spend spell-1"


class Attempt(OnOne, frozen=True, tag="attempt"):
    """Try an action that an injury may spoil."""

    action: Action
    heading, section, arguments = "An action by {who}", "In a fight", ("name", "action")
    example = "attempt Bran attack"


class Check(OnEach, frozen=True, tag="check"):
    """Roll an attribute check, with injuries applied."""

    attribute: Attribute
    situation: Annotated[Situation | None, _about("What it relies on.")] = field(
        default=None, name="for"
    )
    skilled: Annotated[bool, _about("A skill applies, so it can be rerolled.")] = False
    advantage: Annotated[bool, _about("Keep the better of two dice.")] = False
    disadvantage: Annotated[bool, _about("Keep the worse of two dice.")] = False
    ignore_injury: Annotated[bool, _about("No injury hampers this check.")] = False
    modifier: _Modifier = 0
    heading, section, arguments = "A check for {who}", "In a fight", ("name", "attribute")
    example = "check Bran perc --for sight"


class Save(OnEach, frozen=True, tag="save"):
    """Roll a Luck save, with an attribute's modifier if one is named."""

    attribute: Attribute | None = None
    modifier: _Modifier = 0
    heading, section, arguments = "A Luck save for {who}", "In a fight", ("name", "attribute")
    example = "save party dex"


class NoDamage(Command, frozen=True, tag="no-damage"):
    """Dismiss a group's save that no damage follows."""

    label, heading = "No damage", "No damage after the saves"
    section, example = "In a fight", "no-damage"


class Spend(OnOne, frozen=True, tag="spend"):
    """Use up an ability, a spell (spell-2), a reroll-die or a point of luck."""

    what: Name
    section, arguments, example = "In a fight", ("name", "what"), "spend Bran Adaptable"


class Drain(OnEach, frozen=True, tag="drain"):
    """Lose attribute points until a long rest, or lose Luck."""

    attribute: Literal["str", "dex", "con", "int", "perc", "will", "cha", "luck"]
    amount: Amount
    section, arguments = "In a fight", ("name", "attribute", "amount")
    example = "drain Bran str 1d4"


class EndFight(Command, frozen=True, tag="end-fight"):
    """End the fight, so that the party can see to the fallen and rest."""

    trivial: Annotated[bool, _about("It earns no short rest.")] = False
    label = heading = "End the fight"
    section, example = "In a fight", "end-fight"


class Examine(OnOne, frozen=True, tag="examine"):
    """Turn the body over: the death check."""

    label, is_button, heading = "Roll the death check", True, "The death check of {who}"
    section, example = "The fallen", "examine Wren --dice 9"


class Aid(OnOne, frozen=True, tag="aid"):
    """Wake the dying without magic, then roll for their injury."""

    by: _By = None
    label, is_button, heading = "Give aid", True, "Aid for {who}, and its injury"
    section, example = "The fallen", "aid Wren"


class Choose(OnOne, frozen=True, tag="choose"):
    """Answer a choice that is owed.

    The options are reroll, accept; mundane, magical, none; and for a short rest hp, reroll-die,
    spell-2, an ability's name, reroll and done. With none, a terminal asks.
    """

    options: Names
    choice: Annotated[Count | None, _about("Answer only if the choice still has this id.")] = None
    section, arguments = "The fallen", ("name", "options")
    example = "choose Bran hp Adaptable"


class Kill(OnEach, frozen=True, tag="kill"):
    """Declare characters dead, as when a body cannot be recovered."""

    label, is_button, heading = "Kill", True, "Kill {who}"
    section, example = "The fallen", "kill Wren"


class Revive(OnEach, frozen=True, tag="revive"):
    """Put the fallen back on their feet, with no roll on the table."""

    label, is_button, heading = "Revive", True, "Revive {who}"
    section, example = "The fallen", "revive Wren"


class Injure(OnOne, frozen=True, tag="injure"):
    """Give an injury by its row's number or name, or roll on the table."""

    row: int | Name | None = None
    note: Annotated[Note, _about("A note, such as which weapon broke.")] = ""
    heading, section, arguments = "An injury for {who}", "Injuries", ("name", "row")
    example = "injure Bran 6"


class Afflict(OnEach, frozen=True, tag="afflict"):
    """Give an affliction in your own words, such as a fever, or Blinded on a monster."""

    title: Name
    effect: Annotated[Note, _about("What it does, as a reminder. Sawbones applies nothing.")] = ""
    days: Annotated[Amount | None, _about("Days of rest to mend; never if left out.")] = None
    elapsed: Annotated[bool, _about("Any days count, not only days of rest.")] = False
    cures: Annotated[
        list[Means] | None, _about("What cures it; malady if left out, and fiat for no spell.")
    ] = None
    heading, section, arguments = "{title} for {who}", "Injuries", ("name", "title")
    example = 'afflict Bran "Marsh fever" --effect "Cannot run." --days 1d6'


class Cure(OnOne, frozen=True, tag="cure"):
    """Mend one injury with a spell, a repair or the GM's word."""

    means: Means
    injury: _Which = None
    by: _By = None
    spend: _Spend = None
    heading, section, arguments = "A cure for {who}", "Injuries", ("name", "means", "injury")
    example = "cure Bran minor-injury"


class Tend(OnOne, frozen=True, tag="tend"):
    """Have an apothecary tend Pestilent Wounds."""

    by: _By = None
    label, is_button, heading = "An apothecary tends the wound", True, "Tend {who}"
    section, example = "Injuries", "tend Wren"


class Annotate(OnOne, frozen=True, tag="annotate"):
    """Put a note on an injury, such as which weapon broke."""

    note: Note
    injury: Annotated[int | Name | None, _about("Its id or name; the newest if left out.")] = None
    section, arguments = "Injuries", ("name", "note")
    example = 'annotate Bran "his father\'s axe"'


class ShortRest(OnOne, frozen=True, tag="short-rest"):
    """Take a short rest: roll Will checks, then choose a benefit for each success."""

    checks: Annotated[Score | None, _about("Which rest; the largest left if left out.")] = None
    bonus: Annotated[Points, _about("Bonus checks from Con to add.")] = 0
    successes: Annotated[Points | None, _about("The successes rolled at the table.")] = None
    heading, section = "A short rest for {who}", "Rest and time"
    example = "short-rest Bran --checks 3 --bonus 1"


class CallRest(Command, frozen=True, tag="call-rest"):
    """Call a short rest for everyone who would gain by one."""

    roll: Annotated[bool, _about("Roll their largest rests now.")] = False
    heading, section, example = "A short rest for {who}", "Rest and time", "call-rest --roll"


class SkipRest(OnOne, frozen=True, tag="skip-rest"):
    """Sit out a short rest that was called."""

    label, is_button, section, example = "Sit it out", True, "Rest and time", "skip-rest Bran"


class LongRest(Command, frozen=True, tag="long-rest"):
    """Rest for days. With no names, the whole party does."""

    names: Name | _Several = []
    inn: _Inn = False
    days: Annotated[Days | None, _about("Pass exactly this many days, rest after rest.")] = None
    heading, arguments = "A long rest: {time}", ("names",)
    section, example = "Rest and time", "long-rest --inn"

    def targets(self) -> list[str]:
        return as_list(self.names)


class Wait(Command, frozen=True, tag="wait"):
    """Let time pass with no rest. A month is 30 days."""

    amount: Amount
    unit: Unit
    heading, section, arguments = "Pass {time}", "Rest and time", ("amount", "unit")
    example = "wait 3 hours"


class HouseRules(Command, frozen=True, tag="house-rules"):
    """Play by the chapter with this TOML laid over it. Existing injuries keep their terms."""

    toml: Annotated[str, Meta(max_length=limits.HOUSE_RULES_BYTES)]
    heading = "Change the rules"


class Undo(Command, frozen=True, tag="undo"):
    """Take back the last entry, or an older one by its number in the log."""

    entry: Count | None = None
    label, arguments, example = "Undo", ("entry",), "undo"


class Redo(Command, frozen=True, tag="redo"):
    """Restore what was just taken back, with the same dice."""

    label, example = "Redo", "redo"


COMMANDS: dict[str, type[Command]] = {
    kind.verb(): kind
    for kind in list(globals().values())
    if isinstance(kind, type)
    and issubclass(kind, Command)
    and kind not in (Command, OnOne, OnEach, OnSeveral)
}


def command_from(data: Mapping[str, Any], *, strict: bool = True) -> Command:
    """Builds a command from data such as `{"command": "hit", "names": ["Bran"], "amount": 7}`."""
    verb = str(data.get("command", ""))
    if verb not in COMMANDS:
        raise BadInput(unknown("command", verb, COMMANDS))
    return convert(data, COMMANDS[verb], verb, strict=strict, for_people=True)


def buttons(verbs: Iterable[str]) -> list[type[Command]]:
    """Those of these commands that are one tap, each built as `kind(name)`."""
    return [COMMANDS[verb] for verb in verbs if COMMANDS[verb].is_button]


def as_list(names: str | list[str]) -> list[str]:
    return [names] if isinstance(names, str) else names


def _each(value: object) -> Iterable[object]:
    return value if isinstance(value, list) else [value]
