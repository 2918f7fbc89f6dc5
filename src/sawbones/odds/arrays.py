"""Distributions as NumPy arrays. NumPy is slow to import, so only those who need it come here."""

import numpy as np
from numpy.typing import NDArray

from sawbones.dice.notation import Amount
from sawbones.odds.enumeration import totals

Chances = NDArray[np.float64]


def as_array(amount: Amount) -> Chances:
    """The chance of each total, from 0 up."""
    branches = totals(amount)
    return np.array([0.0] * branches[0][0] + [chance for _, chance in branches])


def dropped_by_fight(
    lost: int, damage: Amount, healed_to: list[int], rests: list[float], days: int
) -> list[float]:
    """`healed_to` maps HP lost to HP lost after a rest; `rests` is the chance of that per fight."""
    size, hurt, healing = len(healed_to), as_array(damage), np.array(healed_to)
    # Any damage of the whole maximum or more has one and the same result.
    hurt = np.append(hurt[:size], hurt[size:].sum())
    standing = np.zeros(size + 1)
    standing[lost] = 1
    dropped, by_fight = 0.0, []
    for success in rests * days:
        # Once all but nothing is left standing, tiny floats would only slow the sums down.
        if dropped < 1 - 1e-15:
            after = np.convolve(standing, hurt)
            dropped += float(after[size:].sum())
            standing = after[:size]
            if success:
                rested = np.bincount(healing, standing, size)
                standing = standing + success * (rested - standing)
            standing[standing < 1e-150] = 0
        by_fight.append(min(dropped, 1.0))
    return by_fight
