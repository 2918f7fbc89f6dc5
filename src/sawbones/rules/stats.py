"""Values that are derived from a character, and never stored."""

from math import ceil, floor
from typing import Literal

from sawbones.model.character import Ability, Character, LongRest
from sawbones.model.injury import Ending, Injury
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import DAY, LUCK, REROLL_DIE, Attribute


def attribute(character: Character, name: Attribute, rules: Ruleset) -> int:
    """Losses add up, and leave at least 1."""
    base: int = getattr(character.base_attributes, name)
    if not (character.drained or character.injuries):
        return base
    lost = sum(points for drained, points in character.drained if drained == name)
    lost += sum(injury.attribute_loss for injury in character.injuries if injury.attribute == name)
    return max(base - lost, min(base, rules.attribute_floor))


def modifier(score: int, rules: Ruleset) -> int:
    """By the table of scores, and past its end one more for each two points."""
    for highest_score, value in rules.modifiers:
        if score <= highest_score:
            return value
    return value + ceil((score - highest_score) / rules.points_per_further_modifier)


def con_bonus(character: Character, rules: Ruleset) -> int:
    """The modifier of the current Con, and never below 0."""
    return max(0, modifier(attribute(character, "con", rules), rules))


def max_hp(character: Character) -> int:
    """Pestilent Wounds lower the maximum for as long as they last."""
    if not character.injuries:
        return character.base_hp
    return max(0, character.base_hp - sum(injury.hp_drained for injury in character.injuries))


def lost_hp(character: Character) -> int:
    return max_hp(character) - character.hp


def is_staggered(character: Character, rules: Ruleset) -> bool:
    """Above 0 hit points, and at half the maximum or less."""
    return 0 < character.hp <= _exactly(max_hp(character) * rules.staggered_at)


def hp_recovered(lost: int, share: float, bonus: int, rules: Ruleset) -> int:
    """What a rest of either kind heals: a share of what is lost, plus a bonus."""
    rounded = ceil if rules.round_healing == "up" else floor
    return min(lost, rounded(_exactly(lost * share)) + bonus)


def by_level(level: int, per_level: float) -> int:
    return ceil(_exactly(level * per_level))


def supplies(character: Character) -> dict[str, Ability]:
    """Everything that can be spent, by the name that it is spent under."""
    pools = (
        Ability(REROLL_DIE, character.rerolls, character.max_rerolls),
        Ability(LUCK, character.luck, character.max_luck),
    )
    return {supply.name: supply for supply in character.abilities + pools}


def used_up(character: Character, kind: str) -> list[int]:
    return [cooldown.number for cooldown in character.cooldowns if cooldown.kind == kind]


def short_rests_left(character: Character, rules: Ruleset) -> list[int]:
    """There are three a day: of three Will checks, of two, and of one."""
    left = sorted(rules.short_rests, reverse=True)
    for checks in used_up(character, "rest"):
        if checks in left:
            left.remove(checks)
    return left


def bonus_checks_left(character: Character, rules: Ruleset) -> int:
    """The Con bonus gives that many more Will checks a day, to share among the rests."""
    return max(0, con_bonus(character, rules) - len(used_up(character, "bonus")))


def minutes_to_finish(rest: LongRest) -> int:
    return rest.days_left * DAY - rest.minutes_rested


def days_to_mend(injury: Injury) -> int | None:
    """The days on the injury's own clock. None if no time will mend it."""
    if injury.minutes_left is not None:
        return ceil(injury.minutes_left / DAY)
    return injury.rest_days_left


def ends_with_long_rest(injury: Injury, rules: Ruleset) -> bool:
    """A long rest gives back all lost attribute points, and so ends the injuries that cost them."""
    return injury.attribute is not None and rules.long_rest_ends_attribute_injuries


def ending(character: Character, injury: Injury, rules: Ruleset) -> Ending:
    """An injury ends when its own clock runs out, or a long rest that mends it finishes."""
    rest = character.long_rest
    by: Literal["rest", "time", "tending", "long-rest"]
    if injury.minutes_left is not None:
        by, minutes = "tending" if injury.is_wound else "time", injury.minutes_left
    elif injury.rest_days_left is not None:
        by, minutes = "rest", injury.rest_days_left * DAY - (rest.minutes_rested if rest else 0)
    else:
        return Ending()
    ends_early = ends_with_long_rest(injury, rules)
    if ends_early and rest and minutes_to_finish(rest) < minutes:
        by, minutes = "long-rest", minutes_to_finish(rest)
    return Ending(by, minutes, ceil(minutes / DAY), ends_early and not rest and minutes > DAY)


def _exactly(product: float) -> float:
    # 0.1 * 30 is a hair over 3 in binary, and must not round up to 4.
    return round(product, 9)
