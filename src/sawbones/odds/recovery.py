"""How many days of back-to-back long rests it takes to be fit."""

from collections import defaultdict
from functools import cache
from math import ceil

from msgspec.structs import replace

from sawbones import limits
from sawbones.model.character import Character
from sawbones.model.injury import Injury
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import DAY, Place
from sawbones.odds.enumeration import CERTAIN, alone, outcomes, totals
from sawbones.rules.clock import minutes_to_finish
from sawbones.rules.long_rest import (
    ends_with_long_rest,
    finish_long_rest,
    length_dice,
    long_rest_healing,
    rest_days,
)
from sawbones.rules.stats import con_bonus, days_to_mend, lost_hp


def fit_by_day(character: Character, rules: Ruleset, place: Place) -> list[float]:
    """The chance of full HP, with no injury left that rest or time mends, by each day."""
    mending = [(days_to_mend(i) or 0, ends_with_long_rest(i, rules)) for i in character.injuries]
    earliest = max((days for days, ends_early in mending if not ends_early), default=0)
    all_mended = max((days for days, _ in mending), default=0)
    healing = _Healing(character, rules, place)
    chances: list[float] = []
    for day in range(1, limits.ODDS_DAYS + 1):
        rested_to_full = healing.pass_day(day)
        if day >= all_mended and not lost_hp(character):
            chances.append(1.0)
        else:
            chances.append(min(rested_to_full, 1.0) if day >= earliest else 0.0)
        if chances[-1] > CERTAIN:
            break
    return chances


class _Healing:
    """For each coming day, the chance that a rest ends on it with each amount of HP lost."""

    def __init__(self, character: Character, rules: Ruleset, place: Place) -> None:
        self._character, self._rules = character, rules
        self._lengths = [(rest_days(roll), p) for roll, p in totals(length_dice(place, rules))]
        self._ending: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        self._full = 0.0
        self._con_bonus, self._healed = cache(self._con_bonus_after), cache(self._lost_after)
        rest = character.long_rest
        for days, chance in [(ceil(minutes_to_finish(rest) / DAY), 1.0)] if rest else self._lengths:
            self._ending[days][lost_hp(character)] += chance

    def pass_day(self, day: int) -> float:
        """The chance that a rest has ended at full HP by now."""
        if ending := self._ending.pop(day, None):
            injuries = self._character.injuries
            bonus = self._con_bonus(
                tuple(i for i in injuries if (days_to_mend(i) or day + 1) > day)
            )
            after: dict[int, float] = defaultdict(float)
            for lost, chance in ending.items():
                for still_lost, share in self._healed(lost, bonus):
                    after[still_lost] += chance * share
            self._full += after.pop(0, 0.0)
            for days, share in self._lengths if after else ():
                later = self._ending[day + days]
                for lost, chance in after.items():
                    later[lost] += chance * share
        return self._full

    def _con_bonus_after(self, injuries: tuple[Injury, ...]) -> int:
        whole = replace(self._character, hp=self._character.base_hp, injuries=injuries)
        (rested,) = outcomes(lambda dice: finish_long_rest(alone(whole, self._rules, dice), whole))
        return con_bonus(rested, self._rules)

    def _lost_after(self, lost: int, bonus: int) -> list[tuple[int, float]]:
        return [
            (lost - long_rest_healing(lost, rolled, bonus, self._rules), chance)
            for rolled, chance in totals(self._rules.long_rest_bonus_hp)
        ]
