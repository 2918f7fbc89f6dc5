"""The injury table, and what each shape of row does when it strikes."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from sawbones import limits
from sawbones.dice.notation import Amount, parse
from sawbones.dice.sources import Reason, Roll
from sawbones.errors import BadInput
from sawbones.frame.registry import rule
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.events import Change, Injured, InjuryAvoided, RowChosen, WoundDrained
from sawbones.model.injury import Injury
from sawbones.model.injury_table import (
    AttributeLoss,
    BodyPart,
    Festering,
    Gear,
    Madness,
    Row,
    Scar,
    Timed,
)
from sawbones.model.names import fold, pick, plain_text, valid_name
from sawbones.model.pending import GearQuestion
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import DAY, HOUR, Means
from sawbones.rules.checks import luck_test, offer_reroll, pay_for_save, roll_test
from sawbones.rules.falling import die
from sawbones.rules.play import Play
from sawbones.rules.preconditions import ALIVE, FREE, PC
from sawbones.rules.stats import ending, max_hp

T = TypeVar("T")


@rule(commands.Injure, PC, ALIVE, FREE)
def injure(play: Play, command: commands.Injure, character: Character) -> None:
    """The GM can name a row of the table, or have it rolled."""
    _leave_room(character)
    note = plain_text(command.note)
    if command.row is None:
        roll_on_table(play, character, note)
    else:
        row = find_row(play.rules, command.row)
        play.tell(RowChosen(None, row.name), character)
        _strike(play, character, row, note)


@rule(commands.Afflict, ALIVE, FREE)
def afflict(play: Play, command: commands.Afflict, *characters: Character) -> None:
    """An affliction is the GM's own, and Cure Malady ends it unless the GM says otherwise."""
    cures: list[Means] = ["malady"] if command.cures is None else command.cures
    row = Timed(
        key="affliction",
        name=valid_name(command.title),
        rolls="0",
        effect=plain_text(command.effect),
        cures=tuple(means for means in dict.fromkeys(cures) if means != "fiat"),
        days=command.days,
        needs_rest=not command.elapsed,
    )
    for character in characters:
        if character.monster and command.days is not None:
            raise BadInput(f"{character.name} is a monster, and has no clock. Leave the days out.")
        _leave_room(character)
        _strike(play, character, row, "")


def _leave_room(character: Character) -> None:
    if len(character.injuries) >= limits.INJURIES:
        raise BadInput(f"{character.name} has {limits.INJURIES} injuries, the limit. Cure some.")


def find_row(rules: Ruleset, wanted: int | str) -> Row:
    text = str(wanted).removesuffix("+")
    if not text.removeprefix("-").isdecimal():
        by_name = {row.name: row for row in rules.injuries}
        by_key = {row.key: row for row in rules.injuries}
        return by_key.get(fold(text)) or by_name[pick(text, list(by_name), "injury")]
    die = parse(rules.injury_die)
    if not die.lowest <= int(text) <= die.highest:
        raise BadInput(f"The table has no row {text}. Give {die.lowest} to {die.highest}.")
    return next(row for row in rules.injuries if row.covers(int(text)))


def roll_on_table(play: Play, character: Character, note: str = "") -> None:
    """A brush with death means a d20 on the injury table, which is never rerolled."""
    roll = play.roll(play.rules.injury_die, "injury table", character)
    row = find_row(play.rules, roll.total)
    play.tell(RowChosen(roll, row.name), character)
    _strike(play, character, row, note)


def _strike(play: Play, character: Character, row: Row, note: str) -> None:
    """Each shape of row rolls its own dice, and each result is an injury with its own clock."""
    match row:
        case BodyPart():
            _save_body_part(play, character, row, note)
        case Gear():
            play.ask(character, GearQuestion(play.new_id(), row, note))
        case Timed(days=None) | Scar():
            _suffer(play, character, row, note)
        case Timed(days=int(days) | str(days)):
            _suffer_for(play, character, row, note, days, needs_rest=row.needs_rest)
        case Madness():
            roll, severity = _roll_among(play, character, row, row.severities, "severity")
            _suffer_for(
                play,
                character,
                row,
                note,
                row.days,
                roll,
                needs_rest=row.needs_rest,
                detail=severity,
            )
        case AttributeLoss():
            which, name = _roll_among(play, character, row, row.attributes, "attribute")
            loss = play.roll(row.loss, "loss", character, row.name)
            _suffer_for(
                play,
                character,
                row,
                note,
                row.days,
                which,
                loss,
                needs_rest=row.needs_rest,
                attribute=name,
                attribute_loss=loss.total,
            )
        case Festering():
            character = _suffer(play, character, row, note)
            drain_wound(play, character, character.injuries[-1])


def _save_body_part(play: Play, character: Character, row: BodyPart, note: str) -> None:
    """A Luck (Con) save decides if an eye, ear or limb is only damaged. Nobody loses a third."""
    already_lost = sum(i.lost and i.terms.key == row.key for i in character.injuries)
    if already_lost >= row.pair:
        play.tell(InjuryAvoided(row.name, "none left"), character)
        return
    test = luck_test(character, "con", play.rules)
    if roll_test(play, character, test, asked_by=row.name):
        settle_body_part(play, pay_for_save(play, character), row, note, saved=True)
    elif not offer_reroll(play, character, test, play.rules.rerolls_per_roll, row, note):
        settle_body_part(play, character, row, note, saved=False)


def days_if_damaged(row: BodyPart, rules: Ruleset) -> Amount:
    return rules.body_part_days if row.days is None else row.days


def settle_body_part(
    play: Play, character: Character, row: BodyPart, note: str, *, saved: bool
) -> None:
    """Damaged, it mends in two months of rest. Lost, it needs Regenerate."""
    if saved:
        _suffer_for(play, character, row, note, days_if_damaged(row, play.rules), needs_rest=True)
    elif row.extents:
        roll, extent = _roll_among(play, character, row, row.extents, "extent")
        _suffer(play, character, row, note, roll, lost=True, detail=extent)
    else:
        _suffer(play, character, row, note, lost=True)


def settle_gear(play: Play, character: Character, question: GearQuestion, answer: str) -> None:
    """A magical weapon or armour escapes half the time. With no such item, nothing happens."""
    row = question.row
    if answer == "none":
        play.tell(InjuryAvoided(row.name, "no item"), character)
    elif answer == "magical" and row.magic_escapes:
        roll = play.roll_percent(row.magic_escapes, "escape", character, row.name)
        if roll.total <= row.magic_escapes:
            play.tell(InjuryAvoided(row.name, "magic", roll), character)
        else:
            _suffer(play, character, row, question.note, roll)
    else:
        _suffer(play, character, row, question.note)


def drain_wound(play: Play, character: Character, wound: Injury) -> Character:
    """A Pestilent Wound takes 1d10 from maximum HP at once and every 24 hours, and kills at 0."""
    assert isinstance(wound.terms, Festering)
    roll = play.roll(wound.terms.drain, "drain", character, wound.name)
    deeper = replace(
        wound,
        hp_drained=wound.hp_drained + roll.total,
        minutes_to_drain=wound.terms.every_hours * HOUR,
    )
    injuries = with_injury(character, deeper)
    maximum = max_hp(replace(character, injuries=injuries))
    change = Change(max_hp(character), maximum, character.base_hp)
    drained = WoundDrained(wound.name, roll, change, min(character.hp, maximum))
    character = play.change(character, drained, injuries=injuries)
    return character if maximum else die(play, character, "wound")


def with_injury(character: Character, changed: Injury) -> tuple[Injury, ...]:
    return tuple(changed if injury.id == changed.id else injury for injury in character.injuries)


def _roll_among(
    play: Play, character: Character, row: Row, faces: Sequence[T], reason: Reason
) -> tuple[Roll, T]:
    roll = play.roll(f"d{len(faces)}", reason, character, row.name)
    return roll, faces[roll.total - 1]


def _suffer_for(
    play: Play,
    character: Character,
    row: Row,
    note: str,
    days: Amount,
    *rolls: Roll,
    needs_rest: bool,
    **facts: Any,
) -> None:
    roll = play.roll(days, "days", character, row.name)
    length = max(1, roll.total)
    clock = {"rest_days_left": length} if needs_rest else {"minutes_left": length * DAY}
    _suffer(play, character, row, note, *rolls, roll, **clock, **facts)


def _suffer(
    play: Play, character: Character, row: Row, note: str, *rolls: Roll, **facts: Any
) -> Character:
    injury = Injury(character.injuries_suffered + 1, row, note=note, **facts)
    return play.change(
        character,
        Injured(injury, rolls, ending(character, injury, play.rules)),
        injuries=(*character.injuries, injury),
        injuries_suffered=injury.id,
    )
