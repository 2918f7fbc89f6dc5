"""The log's entries, as screens and dialogs tell them."""

from collections.abc import Sequence

from msgspec import Struct

from sawbones.model.names import counted
from sawbones.model.time import day_of
from sawbones.page.views.controls import Button, path
from sawbones.page.views.drawing import Part, Parts
from sawbones.present.views import Entry, Sentence

_MOST_LINES = 12


class Line(Struct, frozen=True):
    text: str
    style: str


class Told(Part, frozen=True):
    drawn_by = ("parts.html", "entry")
    lines: tuple[Line, ...]
    undone: bool
    more: Button | None


class Log(Part, frozen=True):
    drawn_by = ("parts.html", "log")
    entries: tuple[str, ...]


def recent(parts: Parts, log: Sequence[Entry]) -> None:
    """Adds these entries to a screen, the newest first."""
    parts.add(Log("log", tuple(parts.add(_told(entry)) for entry in reversed(log))))


def lines(sentences: Sequence[Sentence], began: int) -> tuple[Line, ...]:
    """Where days pass, each line stands under its own day, and any death is told first."""
    days = [day_of(line.minutes or began) for line in sentences]
    if set(days) <= {day_of(began)}:
        return tuple(Line(line.text, f"tone-{line.tone}") for line in sentences)
    told: list[Line] = []
    heading = None
    dated = zip(days, sentences, strict=True)
    for day, line in sorted(dated, key=lambda pair: (pair[1].kind != "Died", pair[0])):
        if day != heading:
            heading = day
            told.append(Line(f"Day {day}", "day"))
        told.append(Line(line.text, f"tone-{line.tone}"))
    return tuple(told)


def _told(entry: Entry) -> Told:
    shown = lines(entry.lines, entry.minutes)[:_MOST_LINES]
    if shown and shown[-1].style == "day":
        shown = shown[:-1]
    left_out = len(entry.lines) - sum(line.style != "day" for line in shown)
    more = None
    if left_out or entry.details:
        label = f"And {counted(left_out, 'more line')}" if left_out else "Day by day"
        more = Button(label, "quiet", dialog=path("log", before=entry.id + 1, unfold=entry.id))
    return Told(f"entry-{entry.id}", shown, entry.undone, more)
