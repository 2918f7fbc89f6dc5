"""How many days of back-to-back long rests it takes to be fit."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import count

from msgspec.structs import replace

from sawbones import limits
from sawbones.model.character import Character
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import DAY, Place
from sawbones.odds.budget import Budget
from sawbones.odds.enumeration import alone, outcomes, totals, until_certain
from sawbones.rules.long_rest import (
    finish_long_rest,
    length_dice,
    long_rest_healing,
    rest_days,
)
from sawbones.rules.stats import con_bonus, days_to_mend, ends_with_long_rest, lost_hp


def needs_mending(character: Character) -> bool:
    return bool(lost_hp(character)) or any(map(days_to_mend, character.injuries))


def fit_by_day(character: Character, rules: Ruleset, place: Place) -> list[float]:
    """The chance of full HP, with no injury left that rest or time mends, by each day."""
    mending = [(days_to_mend(i) or 0, ends_with_long_rest(i, rules)) for i in character.injuries]
    earliest = max((days for days, ends_early in mending if not ends_early), default=0)
    all_mended = max((days for days, _ in mending), default=0)
    is_unhurt = not lost_hp(character)
    return until_certain(
        1.0 if is_unhurt and day >= all_mended else chance if day >= earliest else 0.0
        for day, chance in enumerate(_rested_to_full(character, rules, place), start=1)
    )


def _rested_to_full(character: Character, rules: Ruleset, place: Place) -> Iterator[float]:
    """By each day, the chance that a rest has ended at full HP."""
    budget = Budget("These long rests can run too many ways for exact odds. Use smaller dice.")
    lengths = [(rest_days(roll), chance) for roll, chance in totals(length_dice(place, rules))]

    @cache
    def healed(lost: int, bonus: int) -> list[tuple[int, float]]:
        rolls, still_lost = totals(rules.long_rest_bonus_hp), defaultdict[int, float](float)
        budget.spend(6 * len(rolls))
        for rolled, chance in rolls:
            still_lost[lost - long_rest_healing(lost, rolled, bonus, rules)] += chance
        return list(still_lost.items())

    # For each coming day, the chance that a rest ends on it with each amount of HP lost.
    ending: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for days, chance in [(character.long_rest.days_left, 1.0)] if character.long_rest else lengths:
        ending[days][lost_hp(character)] += chance
    full = 0.0
    for day, bonus in enumerate(_con_bonus_by_day(character, rules), start=1):
        after: dict[int, float] = defaultdict(float)
        for lost, chance in ending.pop(day, {}).items():
            results = healed(lost, bonus)
            budget.spend(len(results))
            for still_lost, share in results:
                after[still_lost] += chance * share
        full += after.pop(0, 0.0)
        for days, share in lengths if after else ():
            if day + days > limits.ODDS_DAYS:
                break
            budget.spend(len(after))
            later = ending[day + days]
            for lost, chance in after.items():
                later[lost] += chance * share
        yield min(full, 1.0)


def _con_bonus_by_day(character: Character, rules: Ruleset) -> Iterator[int]:
    """What a rest that ends on each day would add, once it has given Con back."""
    whole = replace(character, hp=character.base_hp)
    (rested,) = outcomes(lambda dice: finish_long_rest(alone(whole, rules, dice), whole))
    # A day of rest that is under way ends early, and so does every one after it.
    head_start = character.long_rest.minutes_rested if character.long_rest else 0
    lasting = [injury for injury in rested.injuries if injury.attribute == "con"]
    bonus = con_bonus(rested, rules)
    for day in count(1):
        left = [
            injury
            for injury in lasting
            if (injury.minutes_left or 0) > day * DAY - head_start
            or (injury.rest_days_left or 0) > day
        ]
        if len(left) < len(lasting):
            lasting, bonus = left, con_bonus(replace(rested, injuries=tuple(left)), rules)
        yield bonus
