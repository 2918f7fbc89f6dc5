"""The GM's screen."""

from sawbones.access import Actor
from sawbones.model.journal import Record
from sawbones.page.snapshot import Snapshot
from sawbones.page.views import cards, story
from sawbones.page.views.controls import Button, does, opens
from sawbones.page.views.drawing import Part, Parts
from sawbones.page.views.frame import Pad, clock
from sawbones.page.views.rows import row
from sawbones.page.views.stages import stages
from sawbones.page.views.timeline import timeline
from sawbones.present.views import Status


class Desk(Part, frozen=True):
    drawn_by = ("gm.html", "desk")
    title: str
    is_blank: bool


class Rows(Part, frozen=True):
    drawn_by = ("gm.html", "rows")
    heading: str
    style: str
    buttons: tuple[Button, ...]
    rows: tuple[str, ...]


class Welcome(Part, frozen=True):
    drawn_by = ("gm.html", "welcome")


class Moves(Part, frozen=True):
    drawn_by = ("gm.html", "moves")
    buttons: tuple[Button, ...]
    note: str = ""


class History(Part, frozen=True):
    drawn_by = ("gm.html", "history")
    undo: Button | None
    redo: Button | None


def screen(snapshot: Snapshot, actor: Actor) -> Parts:
    party, status, log = snapshot.party(actor), snapshot.status(actor), snapshot.log(actor)
    parts = Parts()
    keys: dict[str, list[str]] = {"pc": [], "monster": []}
    for character, seen in zip(party.characters, status.in_full(), strict=True):
        letter = snapshot.letters.get(character.id, "")
        keys[seen.kind].append(parts.add(row(f"row-{character.id}", seen, letter, party.rules)))
    add = opens("+ Character", "add", "", "quiet")
    parts.add(
        Rows("party", "The party", "party", (add,), tuple(keys["pc"]))
        if keys["pc"]
        else Welcome("party")
    )
    parts.add(Rows("monsters", "Monsters", "foes", _for_monsters(status), tuple(keys["monster"])))
    parts.add(clock(status))
    parts.add(_moves(status))
    parts.add(timeline(party, status))
    parts.add(cards.NeedsYou("owed", cards.for_gm(party, status, log, snapshot.keys)))
    parts.add(_history(snapshot.undo, snapshot.redo))
    parts.add(Pad("pad"))
    story.recent(parts, log)
    everyone = [c.name for c in status.characters]
    stages(parts, log, status, everyone, sees_odds=True)
    parts.add(Desk("view", snapshot.title, not (party.characters or log)))
    return parts


def _for_monsters(status: Status) -> tuple[Button, ...]:
    add = opens("+ Monsters", "monsters", "", "quiet", key="Shift+M")
    names = [c.name for c in status.characters if c.kind == "monster"]
    if status.in_fight or not names:
        return (add,)
    return does("Clear them", {"command": "remove", "names": names}, "quiet"), add


def _moves(status: Status) -> Moves:
    if status.in_fight:
        end = does("End the fight", {"command": "end-fight"}, key="Shift+F")
        trivial = does(
            "End it as trivial", {"command": "end-fight", "trivial": True}, key="Shift+T"
        )
        buttons = [end, trivial]
    else:
        buttons = [opens("Short rest", "party-rest", key="Shift+S")]
        buttons += [opens("Long rest", "long-rest", key="Shift+L")] * (
            "long-rest" in status.options
        )
        buttons += [opens("Pass time", "wait", key="Shift+W")] * ("wait" in status.options)
    waits = not (status.in_fight or "wait" in status.options)
    return Moves("moves", tuple(buttons), "Time waits until all is settled." * waits)


def _history(undo: Record | None, redo: Record | None) -> History:
    return History(
        "history",
        does("Undo", {"command": "undo", "entry": undo.id}, hint=undo.title) if undo else None,
        does("Redo", {"command": "redo"}, spoken=f"Redo {redo.title}") if redo else None,
    )
