"""The chances of single rolls: checks, saves, and a short rest's Will checks."""

from sawbones.model.character import Character
from sawbones.model.pending import Test
from sawbones.model.ruleset import Ruleset
from sawbones.odds.enumeration import alone, outcomes
from sawbones.rules.checks import roll_test
from sawbones.rules.short_rest import short_rest_healing, will_test
from sawbones.rules.stats import con_bonus, lost_hp


def chance_of(test: Test, character: Character, rules: Ruleset) -> float:
    results = outcomes(lambda dice: roll_test(alone(character, rules, dice), character, test))
    return results.get(True, 0.0)


def at_least_once(chance: float, tries: int) -> float:
    return 1 - (1 - chance) ** tries


def with_rerolls(chance: float, character: Character, rules: Ruleset) -> float:
    return at_least_once(chance, 1 + min(character.rerolls, rules.rerolls_per_roll))


def will_chance(character: Character, rules: Ruleset) -> float:
    return chance_of(will_test(character, rules), character, rules)


def short_rest_hp(character: Character, rules: Ruleset) -> int:
    return short_rest_healing(lost_hp(character), con_bonus(character, rules), rules)
