"""The parts that every screen has: the clock, and the number pad."""

from sawbones.model.time import day_of, time_of_day
from sawbones.page.views.drawing import Part
from sawbones.present.views import Deadline, Status


class Clock(Part, frozen=True):
    drawn_by = ("parts.html", "clock")
    now: str
    in_fight: bool
    deadline: Deadline | None


class Pad(Part, frozen=True):
    drawn_by = ("parts.html", "pad")


def clock(status: Status, deadline: Deadline | None) -> Clock:
    now = f"Day {day_of(status.minutes)} · {time_of_day(status.minutes)}"
    return Clock("clock", now, status.in_fight, deadline)
