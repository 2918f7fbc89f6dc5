"""The sums of a forecast. NumPy is slow to import, so nothing else comes here."""

from collections.abc import Iterable

import numpy as np

from sawbones.dice.notation import Amount
from sawbones.odds.enumeration import from_zero


def dropped_by_fight(
    lost: int, damage: Amount, healed_to: list[int], rests: Iterable[float]
) -> list[float]:
    """`healed_to` maps HP lost to HP lost after a rest; `rests` is the chance of that per fight."""
    size, chances, healing = len(healed_to), from_zero(damage), np.array(healed_to)
    # Any damage of the whole maximum or more has one and the same result.
    hurt = np.array([*chances[:size], sum(chances[size:])])
    standing = np.zeros(size + 1)
    standing[lost] = 1
    dropped, by_fight = 0.0, []
    for success in rests:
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
