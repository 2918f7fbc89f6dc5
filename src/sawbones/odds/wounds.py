"""Whether Pestilent Wounds kill. The rules give each drain's minute and dice; NumPy sums them."""

from collections.abc import Iterator
from functools import partial
from heapq import merge
from itertools import repeat
from math import ceil

import numpy as np
from msgspec.structs import replace

from sawbones import limits
from sawbones.dice.sources import DiceSource
from sawbones.errors import BadInput
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.ruleset import Ruleset
from sawbones.model.table import Festering
from sawbones.model.terms import DAY
from sawbones.odds.arrays import Chances, as_array
from sawbones.odds.enumeration import CERTAIN, alone, outcomes
from sawbones.rules.clock import drains_ahead
from sawbones.rules.cures import tend
from sawbones.rules.stats import max_hp

_MOST_STATES = 1_000_000
_MOST_CURES = 12
_DRAIN, _CURE = 0, 1


def kills_if_tended(character: Character, rules: Ruleset) -> float:
    chance_of_death = 0.0
    for tended, chance in outcomes(partial(_tended, character, rules)).items():
        last_cure = max(injury.minutes_left or 0 for injury in tended.injuries if injury.is_wound)
        chance_of_death += chance * max(_dead_by_day(tended, ceil(last_cure / DAY)))
    return chance_of_death


def kills_by_day(character: Character) -> list[float]:
    chances = []
    for chance in _dead_by_day(character, limits.ODDS_DAYS):
        chances.append(chance)
        if chance > CERTAIN:
            break
    return chances


def _tended(character: Character, rules: Ruleset, dice: DiceSource) -> Character:
    play = alone(character, rules, dice)
    if any(injury.is_untended for injury in character.injuries):
        tend(play, commands.Tend(character.name), character)
    return replace(play.characters[character.id], pending=None)


def _dead_by_day(character: Character, days: int) -> Iterator[float]:
    """A cure gives its own wounds' losses back, so `alive` has an axis for each time of cure."""
    wounds = [injury for injury in character.injuries if injury.is_wound]
    cures = list({wound.minutes_left for wound in wounds})
    if len(cures) > _MOST_CURES:
        raise _too_tangled(character)
    alive, headroom, dead = np.ones([1] * len(cures)), max_hp(character), 0.0
    schedule = merge(
        *(
            zip(drains_ahead(w, days * DAY), repeat(_DRAIN), repeat(n))
            for n, w in enumerate(wounds)
        ),
        sorted((w.minutes_left, _CURE, n) for n, w in enumerate(wounds) if w.minutes_left),
    )
    due = next(schedule, None)
    for day in range(1, days + 1):
        while due and due[0] <= day * DAY:
            wound = wounds[due[2]]
            axis = cures.index(wound.minutes_left)
            assert isinstance(wound.terms, Festering)
            if due[1] == _CURE:
                alive, headroom = alive.sum(axis, keepdims=True), headroom + wound.hp_drained
            else:
                drain = as_array(wound.terms.drain)
                if (
                    alive.size // alive.shape[axis] * (alive.shape[axis] + drain.size)
                    > _MOST_STATES
                ):
                    raise _too_tangled(character)
                alive, killed = _drained(alive, axis, drain, headroom)
                dead += killed
            due = next(schedule, None)
        yield min(dead, 1.0)


def _drained(alive: Chances, axis: int, drain: Chances, headroom: int) -> tuple[Chances, float]:
    rows = alive.swapaxes(axis, -1)
    # With room after each row, one flat convolution serves any number of axes.
    padded = np.zeros((*rows.shape[:-1], rows.shape[-1] + drain.size - 1))
    padded[..., : rows.shape[-1]] = rows
    after = np.convolve(padded.ravel(), drain)[: padded.size].reshape(padded.shape)
    fatal = sum(np.indices(after.shape, sparse=True), np.intp(0)) >= headroom
    killed = float(after[fatal].sum())
    after[fatal] = 0
    return after[..., :headroom].swapaxes(axis, -1), killed


def _too_tangled(character: Character) -> BadInput:
    return BadInput(
        f"{character.name} has too many wounds, cured at different times, for exact odds."
    )
