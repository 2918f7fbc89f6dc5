"""Whether festering wounds kill. The rules give each drain's minute and dice."""

from collections.abc import Iterator
from functools import partial
from heapq import merge
from itertools import repeat
from math import inf

from sawbones import limits
from sawbones.dice.sources import DiceSource
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.injury_table import Festering
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import DAY
from sawbones.odds.budget import Budget
from sawbones.odds.enumeration import alone, from_zero, outcomes, until_certain
from sawbones.odds.losses import Losses
from sawbones.rules.clock import drains_ahead
from sawbones.rules.cures import tend
from sawbones.rules.stats import days_to_mend, max_hp

# Within one minute, wounds drain before any is cured.
_DRAIN, _CURE = 0, 1


def kills_by_day(character: Character) -> list[float]:
    """If nothing more is tended."""
    return until_certain(_dead_by_day(character, limits.ODDS_DAYS, _budget(character)))


def kills_if_tended(character: Character, rules: Ruleset) -> float:
    budget, futures = _budget(character), outcomes(partial(_tended, character, rules))
    left_alone = list(_dead_by_day(character, max(map(_last_cure, futures)), budget))
    chance_of_death = 0.0
    for tended, chance in futures.items():
        days = _last_cure(tended)
        # A cure that comes after all others changes nothing before it, and none die after it.
        cured_last = days > _last_cure(character) or tended == character
        by_day = left_alone if cured_last else list(_dead_by_day(tended, days, budget))
        chance_of_death += chance * by_day[days - 1]
    return min(chance_of_death, 1.0)


def _tended(character: Character, rules: Ruleset, dice: DiceSource) -> Character:
    play = alone(character, rules, dice)
    if character.has_untended_wound:
        tend(play, commands.Tend(character.name), character)
    return play.characters[character.id]


def _last_cure(character: Character) -> int:
    return max(days_to_mend(injury) or 0 for injury in character.injuries if injury.is_wound)


def _dead_by_day(character: Character, days: int, budget: Budget) -> Iterator[float]:
    wounds = [injury for injury in character.injuries if injury.is_wound]
    cures = sorted({wound.minutes_left for wound in wounds}, key=lambda minute: minute or inf)
    drains = [from_zero(w.terms.drain) for w in wounds if isinstance(w.terms, Festering)]
    losses = Losses(max_hp(character), len(cures), budget)
    schedule = merge(
        *(
            zip(drains_ahead(wound, days * DAY), repeat(_DRAIN), repeat(index))
            for index, wound in enumerate(wounds)
        ),
        ((minute, _CURE, 0) for minute in cures[:-1] if minute),
    )
    due = next(schedule, None)
    for day in range(1, days + 1):
        while due and due[0] <= day * DAY and not losses.is_fatal:
            minute, event, index = due
            if event == _DRAIN:
                losses.drain(cures.index(wounds[index].minutes_left), drains[index])
            else:
                losses.cure_first(sum(w.hp_drained for w in wounds if w.minutes_left == minute))
                cures = cures[1:]
            due = next(schedule, None)
        yield min(losses.dead, 1.0)


def _budget(character: Character) -> Budget:
    return Budget(
        f"{character.name}'s wounds can run too many ways for exact odds."
        " Cure some, or use smaller dice for them."
    )
