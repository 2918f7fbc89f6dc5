"""Death checks and deaths, which take over every screen. The page shows each once, in turn."""

from collections.abc import Iterator

from sawbones.model.names import counted
from sawbones.page.views.cards import answers
from sawbones.page.views.controls import Button
from sawbones.page.views.drawing import Part, Parts
from sawbones.present.views import CharacterStatus, Entry, Sentence, Status


class Stage(Part, frozen=True):
    drawn_by = ("stage.html", "stage")
    entry: int
    name: str
    verdict: str
    die: int | None
    """None for a death that came by no check."""
    target: int | None
    headline: str
    text: str
    odds: str = ""
    buttons: tuple[Button, ...] = ()


class Stages(Part, frozen=True):
    drawn_by = ("stage.html", "stages")
    stages: tuple[str, ...]


def stages(
    parts: Parts, log: list[Entry], status: Status, answerable: list[str], *, sees_odds: bool
) -> None:
    """Adds them to a screen whose viewer answers for these characters."""
    each = _stages(log, status, answerable, sees_odds=sees_odds)
    parts.add(Stages("stages", tuple(map(parts.add, each))))


def _stages(
    log: list[Entry], status: Status, answerable: list[str], *, sees_odds: bool
) -> Iterator[Stage]:
    """Oldest first. Each is drawn from its own line, so it can show no other check's die."""
    pcs = {c.name: c for c in status.in_full() if c.kind == "pc"}
    found = [(entry.id, *each) for entry in log for each in _fates(entry) if each[1].who in pcs]
    latest = {line.who: line for _, _, line in found}
    for entry, number, line in found:
        c = pcs[line.who or ""]
        told = (f"stage-{entry}-{number}", entry, c.name, line.verdict or "dead")
        roll = (line.die, line.target) if line.verdict else (None, None)
        if line.verdict == "dying":
            yield Stage(*told, *roll, "Mostly Dead", f"There is breath in {c.name} still.")
        elif line.verdict != "waiting":
            yield Stage(*told, *roll, "All Dead", f"{c.name} is gone." if line.die else line.text)
        elif latest[c.name] is line and _may_reroll(c):
            dice = counted(c.rerolls, "Reroll die", "Reroll dice")
            yield Stage(
                *told,
                *roll,
                "Not yet…",
                f"The check has failed, but {c.name} has {dice}.",
                odds=f"choice:{c.name}" if sees_odds else "",
                buttons=answers(c) if c.name in answerable else (),
            )


def _fates(entry: Entry) -> Iterator[tuple[int, Sentence]]:
    if entry.undone or entry.command in ("undo", "redo"):
        return
    checked = {line.who for line in entry.lines if line.verdict == "dead"}
    for number, line in enumerate(entry.lines):
        if line.verdict or (line.kind == "Died" and line.who not in checked):
            yield number, line


def _may_reroll(c: CharacterStatus) -> bool:
    return c.pending is not None and c.pending.kind == "death check"
