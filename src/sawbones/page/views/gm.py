"""The GM's screen."""

from sawbones.access import Actor
from sawbones.model import commands
from sawbones.model.journal import Record
from sawbones.model.names import listed
from sawbones.model.party import Party
from sawbones.page.snapshot import Snapshot
from sawbones.page.views import cards, story
from sawbones.page.views.controls import Button, does, opens
from sawbones.page.views.drawing import Part, Parts
from sawbones.page.views.frame import Pad, clock
from sawbones.page.views.rows import row
from sawbones.page.views.stages import stages
from sawbones.page.views.timeline import timeline
from sawbones.present.views import Status
from sawbones.rules.preconditions import what_stops_time


class Desk(Part, frozen=True):
    drawn_by = ("gm.html", "desk")
    title: str
    is_blank: bool


class Rows(Part, frozen=True):
    drawn_by = ("gm.html", "rows")
    heading: str
    style: str
    rows: tuple[str, ...]
    add: Button
    clear: Button | None = None


class Welcome(Part, frozen=True):
    drawn_by = ("gm.html", "welcome")


class Moves(Part, frozen=True):
    drawn_by = ("gm.html", "moves")
    buttons: tuple[Button, ...]
    withheld: tuple[tuple[str, str], ...]
    """The keys of those that are not shown, and what pressing them says."""
    note: str


class History(Part, frozen=True):
    drawn_by = ("gm.html", "history")
    undo: Button | None
    redo: Button | None


def screen(snapshot: Snapshot, actor: Actor) -> Parts:
    party, status, log = snapshot.party(actor), snapshot.status(actor), snapshot.log(actor)
    parts = Parts()
    keys: dict[str, list[str]] = {"pc": [], "monster": []}
    for character, seen in zip(party.characters, status.characters, strict=True):
        letter = snapshot.letters.get(character.id, "")
        keys[seen.kind].append(parts.add(row(character, letter, party.rules, party.in_fight)))
    parts.add(_party(tuple(keys["pc"])))
    parts.add(_monsters(tuple(keys["monster"]), status))
    parts.add(clock(status, status.next_deadline))
    parts.add(_moves(party, status))
    parts.add(timeline(party, status))
    waited_for = tuple(status.blast.waiting) if status.blast else ()
    parts.add(cards.NeedsYou("owed", cards.for_gm(party, status, log, snapshot.keys), waited_for))
    parts.add(_history(snapshot.undo, snapshot.redo))
    parts.add(Pad("pad"))
    story.recent(parts, log)
    everyone = [c.name for c in status.characters]
    stages(parts, log, status, everyone, sees_odds=True)
    parts.add(Desk("view", snapshot.title, not (party.characters or log)))
    return parts


def _party(rows: tuple[str, ...]) -> Part:
    add = opens("+ Character", "add", style="quiet")
    return Rows("party", "The party", "party", rows, add) if rows else Welcome("party")


def _monsters(rows: tuple[str, ...], status: Status) -> Rows:
    add = opens("+ Monsters", "monsters", style="quiet", key="Shift+M")
    clear = None
    if rows and not status.in_fight:
        monsters = [c for c in status.in_full() if c.kind == "monster"]
        hidden = listed((c.name for c in monsters if c.hidden), most=4)
        question = f"Clear the hidden ones too? That takes away {hidden}." if hidden else ""
        remove = commands.Remove([c.name for c in monsters])
        clear = does("Clear them", remove, "quiet", confirm=question)
    return Rows("monsters", "Monsters", "foes", rows, add, clear)


def _moves(party: Party, status: Status) -> Moves:
    ask = "Saves still wait for their damage. End the fight without it?" if status.blast else ""
    end, trivial = commands.EndFight(), commands.EndFight(trivial=True)
    no_fight = "" if status.in_fight else "No fight is on."
    no_time = stop.reason if (stop := what_stops_time(party)) else ""
    no_rest = "" if "long-rest" in status.options else no_time or "Nobody is here to rest."
    why_not = {
        does("End the fight", end, key="Shift+F", confirm=ask): no_fight,
        does("End it as trivial", trivial, key="Shift+T", confirm=ask): no_fight,
        opens("Short rest", "party-rest", key="Shift+S"): no_time if status.in_fight else "",
        opens("Long rest", "long-rest", key="Shift+L"): no_rest,
        opens("Pass time", "wait", key="Shift+W"): no_time,
    }
    return Moves(
        "moves",
        tuple(button for button, why in why_not.items() if not why),
        tuple((button.key, why) for button, why in why_not.items() if why),
        "Time waits until all is settled." if no_time and no_fight else "",
    )


def _history(undo: Record | None, redo: Record | None) -> History:
    return History(
        "history",
        does("Undo", commands.Undo(undo.id), hint=undo.title) if undo else None,
        does("Redo", commands.Redo(), spoken=f"Redo {redo.title}") if redo else None,
    )
