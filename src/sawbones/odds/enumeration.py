"""A dice source that takes every branch in turn, so that any rule gives its own distribution."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable
from functools import lru_cache
from itertools import accumulate, islice
from math import fsum
from operator import sub
from typing import TypeVar

from sawbones import limits
from sawbones.dice.notation import Amount, parse
from sawbones.dice.sources import DiceSource, Purpose, Reason, Roll
from sawbones.errors import BadInput, Refused
from sawbones.model.character import Character
from sawbones.model.party import Party
from sawbones.model.ruleset import Ruleset
from sawbones.rules.choices import answer, answers
from sawbones.rules.play import Play

T = TypeVar("T", bound=Hashable)

Branches = tuple[tuple[int, float], ...]

_CERTAIN = 0.9999


@lru_cache(maxsize=64)
def totals(amount: Amount) -> Branches:
    """Each total that the amount can come to, with its chance."""
    notation = parse(amount)
    if sum(map(abs, notation.dice)) > limits.FORECAST_DAMAGE:
        raise BadInput(
            f"Odds are worked out for dice of up to {limits.FORECAST_DAMAGE:,} sides in all,"
            f" and {notation.text} has more. Use fewer dice."
        )
    ways, lowest = [1], 0
    for signed_sides in notation.dice:
        sides = abs(signed_sides)
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = list(map(sub, running, [0] * sides + running))
        lowest += 1 if signed_sides > 0 else -sides
    ways_by_total: dict[int, int] = defaultdict(int)
    for dice_sum, count in enumerate(ways, lowest):
        ways_by_total[notation.total(dice_sum)] += count
    all_ways = sum(ways)
    return tuple((total, count / all_ways) for total, count in ways_by_total.items())


def from_zero(amount: Amount) -> list[float]:
    """The chance of each total, from 0 up."""
    branches = totals(amount)
    return [0.0] * branches[0][0] + [chance for _, chance in branches]


def outcomes(
    rule: Callable[[DiceSource], T], only: Collection[Reason] | None = None
) -> dict[T, float]:
    """What the rule can return, and how likely each is.

    Give `only` the reasons that the result depends on, and other rolls take a single branch.
    """
    chances: dict[T, float] = defaultdict(float)
    unexplored: list[tuple[int, ...]] = [()]
    while unexplored:
        path = _Path(unexplored, only)
        result = rule(path)
        chances[result] += path.chance
    return dict(chances)


class _Path:
    """Replays one run of choices, then takes first branches and notes the others for later."""

    def __init__(self, unexplored: list[tuple[int, ...]], only: Collection[Reason] | None) -> None:
        self._unexplored, self._only = unexplored, only
        self._choices, self._depth = unexplored.pop(), 0
        self.chance = 1.0

    def roll(self, amount: Amount, purpose: Purpose) -> Roll:
        branches = self._branches(amount, purpose)
        if self._depth == len(self._choices):
            self._unexplored += [(*self._choices, other) for other in range(1, len(branches))]
            self._choices += (0,)
        total, chance = branches[self._choices[self._depth]]
        self._depth += 1
        self.chance *= chance
        return Roll(purpose.reason, str(amount), (total,), total)

    def _branches(self, amount: Amount, purpose: Purpose) -> Branches:
        if self._only is not None and purpose.reason not in self._only:
            return ((parse(amount).lowest, 1.0),)
        branches, target = totals(amount), purpose.target
        if target is None:
            return branches
        lowest, highest = branches[0][0], branches[-1][0]
        if not lowest <= target < highest:
            return ((lowest, 1.0),)
        success = fsum(chance for total, chance in branches if total <= target)
        return (target, success), (highest, 1 - success)


def until_certain(by_day: Iterable[float]) -> list[float]:
    """Chances by day, until one is all but certain or the days of the limit are up."""
    chances = []
    for chance in islice(by_day, limits.ODDS_DAYS):
        chances.append(chance)
        if chance > _CERTAIN:
            break
    return chances


def alone(character: Character, rules: Ruleset, dice: DiceSource) -> Play:
    """A play with nobody else in it."""
    return Play(Party(rules, (character,), last_id=character.id), dice)


def answer_first_option(play: Play, character: Character) -> None:
    answer(play, character, answers(play, character)[0])


def require_odds(character: Character) -> None:
    if character.monster:
        raise Refused(f"{character.name} is a monster, and odds are for PCs. Name a PC.")
    if not character.is_alive:
        raise Refused(f"{character.name} is dead, and past all odds. Name one of the living.")
    if character.base_hp > limits.ODDS_HP:
        raise BadInput(
            f"Odds are worked out up to {limits.ODDS_HP:,} HP, and {character.name} has more."
        )
