"""The maximum HP that wounds are yet to drain, as distributions over the ways to stay alive.

This is plain Python, since `status` prints a wound's odds and NumPy is slow to import.
"""

from collections import defaultdict
from functools import reduce
from itertools import accumulate, groupby
from math import fsum

from sawbones.odds.budget import Budget

Chances = list[float]
"""The chance of each amount, from 0 up."""

_NO_LOSS: Chances = [1.0]


class Losses:
    """Wounds that are cured together form a group, and groups are in the order of their cures.

    Death looks only at the total. But a cure gives one group's losses back, so at a cure the
    groups are told apart: `_joint` holds the survivors as of then, by each group's loss.
    """

    def __init__(self, max_hp: int, groups: int, budget: Budget) -> None:
        self.dead = 0.0
        self._fatal_loss, self._budget = max_hp, budget
        self._total = _NO_LOSS
        self._joint = {(0,) * groups: 1.0}
        self._since_joint = [_NO_LOSS] * groups

    @property
    def is_fatal(self) -> bool:
        return self.dead > 1 - 1e-14

    def drain(self, group: int, amount: Chances) -> None:
        total = self._convolved(self._total, amount)
        self.dead += fsum(total[self._fatal_loss :])
        self._total = total[: self._fatal_loss]
        if len(self._since_joint) > 1:
            self._since_joint[group] = self._sum(self._since_joint[group], amount)

    def cure_first(self, drained_earlier: int) -> None:
        if self.dead:
            self._join_survivors()
        else:
            # Until a death is possible the groups are independent, and need no joint table.
            del self._since_joint[0]
            self._joint = {(0,) * len(self._since_joint): 1.0}
            self._total = reduce(self._sum, self._since_joint)
        self._fatal_loss += drained_earlier

    def _sum(self, one: Chances, other: Chances) -> Chances:
        return self._convolved(one, other)[: self._fatal_loss]

    def _convolved(self, one: Chances, other: Chances) -> Chances:
        """Amounts that are equally likely, as a die's faces are, take one sliding sum together."""
        size = len(one) + len(other) - 1
        running = [*[0.0] * len(other), *accumulate(one + [0.0] * (len(other) - 1))]
        sums, end = [0.0] * size, len(other)
        for chance, alike in groupby(other):
            start = end - len(list(alike))
            if chance:
                self._budget.spend(20 + size)
                windows = zip(sums, running[end:], running[start:], strict=False)
                sums = [so_far + chance * (upper - lower) for so_far, upper, lower in windows]
            end = start
        return sums

    def _join_survivors(self) -> None:
        cured, *others = self._since_joint
        joint = self._joint
        for group, since in enumerate(others, start=1):
            joint = self._with_more_lost(joint, group, since)
        # The cured group's latest drains only had to fit in what the rest left over.
        at_most = list(accumulate(cured))
        self._joint = defaultdict(float)
        self._total = [0.0] * self._fatal_loss
        for losses, chance in joint.items():
            alive = chance * at_most[min(self._fatal_loss - sum(losses), len(at_most)) - 1]
            self._joint[losses[1:]] += alive
            self._total[sum(losses[1:])] += alive
        self._since_joint = [_NO_LOSS] * len(others)

    def _with_more_lost(
        self, joint: dict[tuple[int, ...], float], group: int, amount: Chances
    ) -> dict[tuple[int, ...], float]:
        self._budget.spend(10 * len(joint) * len(amount))
        after: dict[tuple[int, ...], float] = defaultdict(float)
        for losses, chance in joint.items():
            before, beyond = losses[:group], losses[group + 1 :]
            for lost, share in enumerate(amount[: self._fatal_loss - sum(losses)], losses[group]):
                if share:
                    after[*before, lost, *beyond] += chance * share
        return after
