"""Attribute checks, Luck saves, and the offer of a Reroll die."""

from collections.abc import Collection, Iterable
from typing import Literal

from msgspec.structs import replace

from sawbones.dice.sources import Purpose, Roll
from sawbones.errors import Refused
from sawbones.frame.registry import rule
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.events import Change, SavesDismissed, Spent, Tested
from sawbones.model.injury_table import BodyPart, Trigger
from sawbones.model.pending import RerollOffer, Test
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import LUCK, Attribute, Situation
from sawbones.rules.play import Play
from sawbones.rules.preconditions import FREE, UP
from sawbones.rules.stats import attribute, by_level, modifier


def attribute_test(
    character: Character, name: Attribute, rules: Ruleset, *, skilled: bool = False, extra: int = 0
) -> Test:
    """A check needs the current score or less. A skill adds 1, up to 18."""
    score = attribute(character, name, rules)
    skill = rules.skill_bonus if skilled else 0
    target = max(score, min(score + skill, rules.skill_cap))
    return Test("check", name, score, skill, _reachable(target + extra, rules), extra)


def death_test(character: Character, rules: Ruleset) -> Test:
    """The death check is a Con check."""
    score = attribute(character, "con", rules)
    return Test("death check", "con", score, 0, _reachable(score, rules))


def luck_test(character: Character, name: Attribute | None, rules: Ruleset, extra: int = 0) -> Test:
    """A Luck save needs Luck plus the attribute's modifier or less, and never more than 18."""
    bonus = modifier(attribute(character, name, rules), rules) if name else 0
    target = min(character.luck + bonus + extra, rules.luck_save_cap)
    return Test("Luck save", name, character.luck, bonus, _reachable(target, rules), extra)


def _reachable(target: int, rules: Ruleset) -> int:
    """A 20 always fails."""
    return max(0, min(target, rules.always_fails_from - 1))


def roll_die(play: Play, character: Character, test: Test, asked_by: str = "") -> Roll:
    purpose = Purpose(test.kind, character.name, test.attribute, test.target, asked_by)
    return play.dice.roll(f"d{play.rules.check_die}", purpose)


def succeeds(roll: Roll, test: Test) -> bool:
    """A roll succeeds if it shows the number needed, or less."""
    return roll.total <= test.target


def roll_test(
    play: Play,
    character: Character,
    test: Test,
    *,
    advantage: bool = False,
    disadvantage: bool = False,
    hampered_by: tuple[str, ...] = (),
    might_hamper: tuple[tuple[str, Situation], ...] = (),
    asked_by: str = "",
) -> bool:
    """Advantage keeps the better of two dice, disadvantage the worse, and together they cancel."""
    disadvantage = disadvantage or bool(hampered_by)
    edge: Literal["advantage", "disadvantage", "cancelled"] | None = None
    if advantage:
        edge = "cancelled" if disadvantage else "advantage"
    elif disadvantage:
        edge = "disadvantage"
    dice = 2 if advantage != disadvantage else 1
    rolls = tuple(roll_die(play, character, test, asked_by) for _ in range(dice))
    kept = (min if advantage else max)(rolls, key=lambda roll: roll.total)
    success = succeeds(kept, test)
    play.tell(
        Tested(test, rolls, kept.total, success, edge, hampered_by, might_hamper, asked_by),
        character,
    )
    return success


def reroll(play: Play, character: Character, test: Test) -> tuple[Character, bool]:
    """A Reroll die buys one more d20 for a failed roll."""
    roll = roll_die(play, character, test)
    success, left = succeeds(roll, test), character.rerolls - 1
    tested = Tested(test, (roll,), roll.total, success, rerolls_left=left)
    return play.change(character, tested, rerolls=left), success


def offer_reroll(
    play: Play,
    character: Character,
    test: Test,
    tries: int,
    at_stake: BodyPart | None = None,
    note: str = "",
) -> bool:
    """Holds a failure back for the player's answer, if there is a die to spend on it."""
    if not (character.rerolls and tries):
        return False
    failure = play.events[-1]
    assert isinstance(failure, Tested)
    failure.is_final = False
    die = failure.kept if test.kind == "death check" else None
    play.ask(character, RerollOffer(play.new_id(), test, tries, at_stake, note, die))
    return True


def pay_for_save(play: Play, character: Character) -> Character:
    """A save that succeeds costs 1 Luck, but never takes Luck below half the level."""
    floor = by_level(character.level, play.rules.luck_floor_per_level)
    luck = max(character.luck - play.rules.luck_save_cost, floor)
    if luck >= character.luck:
        return character
    spent = Spent(LUCK, Change(character.luck, luck, character.max_luck))
    return play.change(character, spent, luck=luck)


def hampering(
    character: Character, name: Attribute, situation: Situation | None
) -> tuple[str, ...]:
    """The injuries that put this check at disadvantage."""
    names = (
        injury.name
        for injury in character.injuries
        for hindrance in injury.terms.disadvantage
        if hindrance.attribute in (None, name) and hindrance.situation in (None, situation)
    )
    return tuple(dict.fromkeys(names))


def _depending(character: Character, name: Attribute) -> tuple[tuple[str, Situation], ...]:
    # Balance and initiative name no attribute, but are nearly always Dex.
    found = (
        (injury.name, hindrance.situation)
        for injury in character.injuries
        for hindrance in injury.terms.disadvantage
        if hindrance.situation and (hindrance.attribute or "dex") == name
    )
    return tuple(dict.fromkeys(found))


def passes_injury_check(play: Play, character: Character, trigger: Trigger) -> bool:
    """Rolls the one check that injuries ask for at this moment. With none, it passes."""
    injury = next((i for i in character.injuries if i.terms.check_on == trigger), None)
    if injury is None:
        return True
    best = max(injury.terms.check_with, key=lambda name: attribute(character, name, play.rules))
    return roll_test(
        play,
        character,
        attribute_test(character, best, play.rules),
        hampered_by=hampering(character, best, "movement" if trigger == "dash" else None),
        asked_by=injury.name,
    )


@rule(commands.Check, FREE, UP, players="own")
def check(play: Play, command: commands.Check, *characters: Character) -> None:
    """Injuries may put a check at disadvantage. Only a skilled check can be rerolled."""
    name, skilled = command.attribute, command.skilled
    for character in characters:
        test = attribute_test(character, name, play.rules, skilled=skilled, extra=command.modifier)
        injuries = hampering(character, name, command.situation)
        success = roll_test(
            play,
            character,
            test,
            advantage=command.advantage,
            disadvantage=command.disadvantage,
            hampered_by=() if command.ignore_injury else injuries,
            might_hamper=() if command.situation else _depending(character, name),
        )
        if skilled and not success:
            offer_reroll(play, character, test, play.rules.rerolls_per_roll)


@rule(commands.Save, FREE, UP, players="own")
def save(play: Play, command: commands.Save, *characters: Character) -> None:
    """A save that succeeds costs Luck, and one that fails can be rerolled."""
    if is_blast := len(characters) > 1:
        forget_saves(play)
    for character in characters:
        test = luck_test(character, command.attribute, play.rules, command.modifier)
        success = roll_test(play, character, test := replace(test, in_group=is_blast))
        if is_blast:
            character = play.update(character, saved=success)
        if success:
            pay_for_save(play, character)
        else:
            offer_reroll(play, character, test, play.rules.rerolls_per_roll)


@rule(commands.NoDamage)
def no_damage(play: Play, command: commands.NoDamage) -> None:
    """A group's save may be against something other than damage, so its rerolls stay open."""
    if all(character.saved is None for character in play.characters.values()):
        raise Refused("No saves are waiting for their damage, so there is nothing to dismiss.")
    forget_saves(play)
    play.tell(SavesDismissed())


def may_reroll_save(character: Character) -> bool:
    """Whether their part in a group's save still waits for an answer."""
    match character.pending:
        case RerollOffer(test=Test(in_group=True)):
            return character.saved is False
        case _:
            return False


def blasted(
    everyone: Iterable[Character], targets: Iterable[Character], halved: Collection[str]
) -> list[Character]:
    """The targets for whom a hit is the damage that their group's save was against.

    A lone saver's hit is some other blow, unless it is halved or no other saver is left.
    """
    savers = [target for target in targets if target.saved is not None]
    if len(savers) != 1 or savers[0].name in halved:
        return savers
    return savers if sum(each.saved is not None for each in everyone) == 1 else []


def forget_saves(play: Play) -> None:
    for character in [c for c in play.characters.values() if c.saved is not None]:
        play.update(character, saved=None)
