"""The recovery timeline: what mends when, over the coming days."""

from collections.abc import Iterator
from math import ceil

from msgspec import Struct

from sawbones.model.names import listed
from sawbones.model.party import Party
from sawbones.model.terms import DAY
from sawbones.model.time import day_of, duration, start_of
from sawbones.page.views.drawing import Part
from sawbones.present.views import Status
from sawbones.rules.clock import drains_ahead, timers_run
from sawbones.rules.stats import minutes_to_finish

_FEWEST_DAYS, _MOST_DAYS = 7, 21
_MOST_BARS = 60
_KEY = {
    "wound": "a wound, with ▼ for each drain",
    "long-rest": "a long rest",
    "rest": "mends only with rest",
    "time": "passes with time",
}


class Bar(Struct, frozen=True):
    who: str
    what: str
    when: str
    kind: str
    minutes: int | None
    """Until it ends, or None if it has no end in sight."""
    drains: tuple[int, ...] = ()


class Timeline(Part, frozen=True):
    drawn_by = ("charts.html", "timeline")
    bars: tuple[Bar, ...]
    now: int

    @property
    def minutes(self) -> int:
        longest = max((ceil(bar.minutes / DAY) for bar in self.bars if bar.minutes), default=0)
        return min(max(longest + 1, _FEWEST_DAYS), _MOST_DAYS) * DAY

    @property
    def days(self) -> list[tuple[int, str]]:
        """Each coming day's number, and where it starts."""
        span = self.minutes
        days = range(day_of(self.now) + 1, day_of(self.now + span - 1) + 1, 1 + (span > 14 * DAY))
        return [(day, self.place(start_of(day) - self.now)) for day in days]

    @property
    def legend(self) -> list[tuple[str, str]]:
        return [pair for pair in _KEY.items() if any(bar.kind == pair[0] for bar in self.bars)]

    def place(self, minutes: int | None) -> str:
        span = self.minutes
        return f"{100 * min(span, minutes or span) / span:.1f}%"

    def runs_past_the_edge(self, bar: Bar) -> bool:
        return bar.minutes is None or bar.minutes > self.minutes

    def drains(self, bar: Bar) -> list[str]:
        return [self.place(minutes) for minutes in bar.drains if minutes < self.minutes]


def timeline(party: Party, status: Status) -> Timeline:
    bars = sorted((*_long_rests(party), *_injuries(party, status)), key=lambda b: b.kind != "wound")
    return Timeline("timeline", tuple(bars[:_MOST_BARS]), party.minutes)


def _long_rests(party: Party) -> Iterator[Bar]:
    resting: dict[int, list[str]] = {}
    for character in party.characters:
        if character.long_rest and timers_run(character, party.rules):
            resting.setdefault(minutes_to_finish(character.long_rest), []).append(character.name)
    for left, names in resting.items():
        yield Bar(listed(names, most=4), "Long rest", duration(left), "long-rest", left)


def _injuries(party: Party, status: Status) -> Iterator[Bar]:
    for character, seen in zip(party.characters, status.in_full(), strict=True):
        if not (character.injuries and timers_run(character, party.rules)):
            continue
        for injury, told in zip(character.injuries, seen.injuries, strict=True):
            about, ending = (character.name, told.name, told.mends), told.ending
            if injury.is_wound:
                drains = tuple(drains_ahead(injury, _MOST_DAYS * DAY))
                yield Bar(*about, "wound", ending.minutes, drains)
            elif ending.minutes is not None:
                yield Bar(*about, "time" if ending.by == "time" else "rest", ending.minutes)
