"""The maximum HP that wounds are yet to drain, as distributions over the ways to stay alive."""

from functools import reduce
from math import prod

import numpy as np
from numpy.typing import NDArray

from sawbones.odds.arrays import Chances
from sawbones.odds.budget import Budget

_NO_LOSS: Chances = np.ones(1)


class Losses:
    """Wounds that are cured together form a group, and groups are in the order of their cures.

    Death looks only at the total. But a cure gives one group's losses back, so at a cure the
    groups are told apart: `_joint` has an axis for each, and holds the survivors as of then.
    """

    def __init__(self, max_hp: int, groups: int, budget: Budget) -> None:
        self.dead = 0.0
        self._fatal_loss, self._budget = max_hp, budget
        self._total = _NO_LOSS
        self._joint: Chances | None = None
        self._since_joint = [_NO_LOSS] * groups

    @property
    def is_fatal(self) -> bool:
        return self.dead > 1 - 1e-14

    def drain(self, group: int, amount: Chances) -> None:
        self._budget.spend(100 + self._total.size * amount.size // 200)
        total = np.convolve(self._total, amount)
        self.dead += float(total[self._fatal_loss :].sum())
        self._total = total[: self._fatal_loss]
        self._since_joint[group] = self._sum(self._since_joint[group], amount)

    def cure_first(self, drained_earlier: int) -> None:
        if self.dead:
            self._join_survivors()
        else:
            # Until a death is possible the groups are independent, and need no joint table.
            del self._since_joint[0]
            self._total = reduce(self._sum, self._since_joint)
        self._fatal_loss += drained_earlier

    def _sum(self, one: Chances, other: Chances) -> Chances:
        return np.convolve(one, other)[: self._fatal_loss]

    def _join_survivors(self) -> None:
        cured, *others = self._since_joint
        # Spent before the table is made, so that it also bounds the memory and the axes.
        sizes = self._joint.shape[1:] if self._joint is not None else [1] * len(others)
        grown = prod(max(2, size + s.size - 1) for size, s in zip(sizes, others, strict=True))
        self._budget.spend(4 * grown * (1 if self._joint is None else len(self._joint)))
        joint = np.ones([1] * (1 + len(others))) if self._joint is None else self._joint
        for axis, since in enumerate(others, start=1):
            joint = _convolved(joint, axis, since)
        # The cured group's latest drains only had to fit in what the rest left over.
        less_than = np.append(0.0, cured.cumsum())
        room = self._fatal_loss - _index_sums(joint)
        self._joint = survivors = (joint * less_than.take(room, mode="clip")).sum(axis=0)
        total = np.bincount(_index_sums(survivors).ravel(), survivors.ravel())
        self._total = total[: self._fatal_loss].astype(float)
        self._since_joint = [_NO_LOSS] * len(others)


def _index_sums(table: Chances) -> NDArray[np.intp]:
    return np.asarray(sum(np.indices(table.shape, sparse=True)))


def _convolved(table: Chances, axis: int, amount: Chances) -> Chances:
    size = table.shape[axis]
    shifts = np.zeros((size, size + amount.size - 1))
    for lost, row in enumerate(shifts):
        row[lost : lost + amount.size] = amount
    return (table.swapaxes(axis, -1) @ shifts).swapaxes(axis, -1)
