"""The geometry of the recovery timeline and of the charts. Templates draw them."""

from math import ceil
from typing import Literal

from msgspec import Struct

from sawbones.model.names import listed
from sawbones.model.party import Party
from sawbones.model.terms import DAY
from sawbones.model.time import day_of, duration, start_of
from sawbones.present.injury_words import injury_mends
from sawbones.rules.clock import drains_ahead, minutes_to_finish, timers_run

_FEWEST_DAYS, _MOST_DAYS = 7, 21
_MOST_POINTS = 240


class Bar(Struct, frozen=True):
    who: str
    what: str
    when: str
    kind: Literal["long-rest", "rest", "time", "wound"]
    minutes: int | None
    """None if it has no end in sight."""
    drains: list[int] = []


class Timeline(Struct, frozen=True):
    bars: list[Bar]
    minutes: int
    days: list[tuple[int, int]]
    """Each coming day's number, and the minutes until it starts."""

    def percent(self, minutes: int | None) -> str:
        return f"{100 * min(self.minutes, minutes or self.minutes) / self.minutes:.1f}%"


def timeline(party: Party) -> Timeline:
    bars: list[Bar] = []
    resting: dict[int, list[str]] = {}
    for character in party.characters:
        if not timers_run(character, party.rules):
            continue
        if rest := character.long_rest:
            resting.setdefault(minutes_to_finish(rest), []).append(character.name)
        for injury in character.injuries:
            who, what, when = character.name, injury.name, injury_mends(injury)
            if injury.is_wound:
                drains = list(drains_ahead(injury, _MOST_DAYS * DAY))
                bars.append(Bar(who, what, when, "wound", injury.minutes_left, drains))
            elif injury.minutes_left is not None:
                bars.append(Bar(who, what, when, "time", injury.minutes_left))
            elif injury.rest_days_left is not None:
                bars.append(Bar(who, what, when, "rest", injury.rest_days_left * DAY))
    for left, names in resting.items():
        bars.insert(0, Bar(listed(names, most=4), "Long rest", duration(left), "long-rest", left))
    longest = max((ceil(bar.minutes / DAY) for bar in bars if bar.minutes), default=0)
    span, today = min(max(longest + 1, _FEWEST_DAYS), _MOST_DAYS), day_of(party.minutes)
    days = range(today + 1, today + span + 1, 1 if span <= 14 else 2)
    ticks = [(day, start_of(day) - party.minutes) for day in days]
    bars.sort(key=lambda bar: bar.kind != "wound")
    return Timeline(bars, span * DAY, [tick for tick in ticks if tick[1] < span * DAY])


def steps(chances: list[float], length: int, width: int, height: int) -> str:
    """An SVG path of a rising chance, held at its last value out to `length`."""
    stride = ceil(length / _MOST_POINTS)
    path = [f"M0 {height}"]
    for step in [*range(stride, length, stride), length]:
        chance = chances[min(step, len(chances)) - 1]
        path.append(f"H{width * step / length:.1f}V{height * (1 - chance):.1f}")
    return "".join(path)


def ticks(length: int, per: int = 1) -> list[int]:
    """Up to eight places along an axis, on whole multiples of `per`."""
    stride = per * ceil(length / per / 8)
    return list(range(stride, length + 1, stride))


def until_settled(chances: list[float]) -> list[float]:
    """Without the long tail in which nothing moves that the eye could see."""
    return chances[
        : 2 + next(n for n, chance in enumerate(chances) if chance >= chances[-1] - 0.003)
    ]
