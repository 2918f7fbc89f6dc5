"""The dialogs that look back: the whole log, and a recap."""

from msgspec import Struct

from sawbones.exchange.recap import recap as recap_of
from sawbones.model import commands
from sawbones.model.names import counted, sentence_case
from sawbones.model.terms import Name, Note
from sawbones.model.time import moment
from sawbones.page.messages import Positive
from sawbones.page.views import story
from sawbones.page.views.asked import Asked
from sawbones.page.views.controls import Button, does, path
from sawbones.page.views.drawing import draw
from sawbones.present.views import Entry

_PAGE = 20
_MOST_LINES = 300


class _Query(Struct):
    name: Name | None = None
    day: Positive | None = None
    since: Positive = 1
    before: Positive | None = None
    later: Note = ""
    """The `before` of each page that led here, so that Later can step back through them."""
    unfold: int = 0


class _Entry(Struct, frozen=True):
    id: int
    when: str
    lines: tuple[story.Line, ...]
    details: tuple[story.Line, ...]
    is_unfolded: bool
    undone: bool
    undo: Button | None


def log(asked: Asked) -> str:
    query = asked.query(_Query)
    found = asked.campaign.log(
        query.name, day=query.day, before=query.before, limit=_PAGE + 1, actor=asked.actor
    )
    shown, later = found[-_PAGE:], query.later.split()[-100:]

    def page(label: str, before: str | int | None, later: list[str]) -> Button:
        to = path("log", name=query.name, day=query.day, before=before, later=" ".join(later))
        return Button(label, dialog=to)

    pages = []
    if query.before:
        pages.append(page("Later", later[-1] if later else None, later[:-1]))
    if len(found) > _PAGE:
        trail = [*later, str(query.before)] if query.before else []
        pages.append(page("Earlier", shown[0].id, trail))
    return draw(
        "dialogs/log.html",
        query=query,
        names={"": "everyone"} | {c.name: c.name for c in asked.status.characters},
        entries=[_entry(each, query.unfold, gm=asked.actor.gm) for each in reversed(shown)],
        pages=pages,
    )


def _entry(entry: Entry, unfold: int, *, gm: bool) -> _Entry:
    can_undo = gm and not entry.undone and entry.command not in ("undo", "redo")
    undo = does("Undo", commands.Undo(entry.id), spoken=f"Undo {entry.title}")
    when = moment(entry.minutes)
    return _Entry(
        id=entry.id,
        when=f"Entry {entry.id} · {when}" if gm else sentence_case(when),
        lines=_cut(story.lines(entry.lines, entry.minutes)),
        details=_cut(story.lines(entry.details, entry.minutes)),
        is_unfolded=entry.id == unfold,
        undone=entry.undone,
        undo=undo if can_undo else None,
    )


def _cut(lines: tuple[story.Line, ...]) -> tuple[story.Line, ...]:
    if (more := len(lines) - _MOST_LINES) <= 0:
        return lines
    return (*lines[:_MOST_LINES], story.Line(f"And {counted(more, 'more line')}.", "tone-faint"))


def recap(asked: Asked) -> str:
    since = asked.query(_Query).since
    text = recap_of(asked.campaign, since)
    return draw("dialogs/recap.html", since=since, markdown=text, title=asked.snapshot.title)
