"""Values that are derived from a character, and never stored."""

from math import ceil, floor

from sawbones.model.character import Character
from sawbones.model.injury import Injury
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import DAY, Attribute

BONUS_CHECK = "bonus"


def attribute(character: Character, name: Attribute, rules: Ruleset) -> int:
    base: int = getattr(character.base_attributes, name)
    if not (character.drained or character.injuries):
        return base
    lost = sum(points for drained, points in character.drained if drained == name)
    lost += sum(injury.attribute_loss for injury in character.injuries if injury.attribute == name)
    return max(base - lost, min(base, rules.attribute_floor))


def modifier(score: int, rules: Ruleset) -> int:
    for highest_score, value in rules.modifiers:
        if score <= highest_score:
            return value
    return value + ceil((score - highest_score) / rules.points_per_further_modifier)


def con_bonus(character: Character, rules: Ruleset) -> int:
    return max(0, modifier(attribute(character, "con", rules), rules))


def max_hp(character: Character) -> int:
    if not character.injuries:
        return character.base_hp
    return max(0, character.base_hp - sum(injury.hp_drained for injury in character.injuries))


def lost_hp(character: Character) -> int:
    return max_hp(character) - character.hp


def is_staggered(character: Character, rules: Ruleset) -> bool:
    return 0 < character.hp <= _exactly(max_hp(character) * rules.staggered_at)


def hp_recovered(lost: int, share: float, bonus: int, rules: Ruleset) -> int:
    """What a rest of either kind heals: a share of what is lost, plus a bonus."""
    rounded = ceil if rules.round_healing == "up" else floor
    return min(lost, rounded(_exactly(lost * share)) + bonus)


def by_level(level: int, per_level: float) -> int:
    return ceil(_exactly(level * per_level))


def rest_cooldown(checks: int) -> str:
    return f"rest-{checks}"


def times_used(character: Character, what: str) -> int:
    return sum(cooldown.what == what for cooldown in character.cooldowns)


def short_rests_left(character: Character, rules: Ruleset) -> list[int]:
    left = sorted(rules.short_rests, reverse=True)
    for cooldown in character.cooldowns:
        for checks in left:
            if cooldown.what == rest_cooldown(checks):
                left.remove(checks)
                break
    return left


def bonus_checks_left(character: Character, rules: Ruleset) -> int:
    return max(0, con_bonus(character, rules) - times_used(character, BONUS_CHECK))


def days_to_mend(injury: Injury) -> int | None:
    """If every day from now is a day of rest. None if no time will mend it."""
    if injury.minutes_left is not None:
        return ceil(injury.minutes_left / DAY)
    return injury.rest_days_left


def _exactly(product: float) -> float:
    # 0.1 * 30 is a hair over 3 in binary, and must not round up to 4.
    return round(product, 9)
