"""The geometry of the charts of odds. Templates draw them."""

from math import ceil

from msgspec import Struct

_MOST_POINTS = 240
_WIDTH, _HEIGHT = 300, 100


class Rising(Struct, frozen=True):
    """One or two chances that rise along an axis, as SVG paths."""

    label: str
    unit: str
    ticks: list[tuple[float, int]]
    first: str
    second: str


def rising(
    label: str, first: list[float], second: list[float] | None = None, per: int = 1
) -> Rising:
    """The axis counts days, or with `per` fights, that many to a day."""
    length = max(len(first), len(second or ()), 2)
    by_fight = per > 1 and length == per
    unit = 1 if by_fight else per
    stride = unit * ceil(length / unit / 8)
    places = range(stride, length + 1, stride)
    ticks = [(round(_WIDTH * step / length, 1), step // unit) for step in places]
    other = _steps(second, length) if second else ""
    return Rising(label, "fights" if by_fight else "days", ticks, _steps(first, length), other)


def until_settled(chances: list[float]) -> list[float]:
    """Without the long tail in which nothing moves that the eye could see."""
    return chances[
        : 2 + next(n for n, chance in enumerate(chances) if chance >= chances[-1] - 0.003)
    ]


def _steps(chances: list[float], length: int) -> str:
    """A chance is held at its last value out to `length`."""
    stride = ceil(length / _MOST_POINTS)
    path = [f"M0 {_HEIGHT}"]
    for step in [*range(stride, length, stride), length]:
        chance = chances[min(step, len(chances)) - 1]
        path.append(f"H{_WIDTH * step / length:.1f}V{_HEIGHT * (1 - chance):.1f}")
    return "".join(path)
