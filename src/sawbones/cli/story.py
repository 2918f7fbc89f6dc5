"""Prints what happened, and what is owed next."""

from typing import Any

from msgspec.structs import replace

from sawbones.cli.session import Session
from sawbones.cli.terminal import put, say, styled
from sawbones.engine.targets import PASSED, find
from sawbones.model.journal import Tone
from sawbones.model.names import listed
from sawbones.model.party import Party
from sawbones.model.time import day_of, time_of_day
from sawbones.odds.advice import TOPIC_OF_DEBT, Topic, advice
from sawbones.present.views import CharacterStatus, Entry, Owed, Status
from sawbones.present.words import option_label

_STYLES: dict[Tone, dict[str, Any]] = {
    "plain": {},
    "good": {"fg": "green"},
    "warning": {"fg": "yellow"},
    "grave": {"fg": "red", "bold": True},
    "faint": {"dim": True},
}
_MOST_SHOWN = 12


def show_lines(entry: Entry, indent: int = 0, *, details: bool = False) -> None:
    """Where an entry spans days, each line stands under its own."""
    lines = entry.lines
    if details and entry.details:
        lines = sorted([*entry.details, *lines], key=lambda line: line.minutes or entry.minutes)
    spans_days = any(day_of(ln.minutes or entry.minutes) != day_of(entry.minutes) for ln in lines)
    stamped = None
    for line in lines:
        if line.kind in ("TimePassed", "Downtime", "Rejoined"):
            spans_days, stamped = False, None
        if spans_days and line.minutes not in (None, stamped):
            stamped = line.minutes or 0
            say(f"Day {day_of(stamped)}, {time_of_day(stamped)}", indent=indent, dim=True)
        is_nested = line.tone == "faint" or stamped
        style = _STYLES["faint" if entry.undone else line.tone]
        say(line.text, indent=indent + (2 if is_nested else 0), **style)


def show_odds(party: Party, name: str, topic: Topic) -> None:
    if line := advice(find(party, [name])[0], party.rules, topic):
        say(line, indent=2, hang=0, fg="cyan")


def show_choice(party: Party, character: CharacterStatus) -> None:
    assert character.pending
    say(character.pending.question, bold=True)
    show_odds(party, character.name, "choice")
    for number, option in enumerate(character.pending.options, start=1):
        label = option_label(option, character.pending.kind)
        word = "" if option.lower() in label.lower() else f" ({option})"
        say(f"{number}. {label}{word}", indent=2)


def show_next(session: Session, party: Party, entry: Entry, was: Status, now: Status) -> None:
    """After a command: only what it has brought about, and nobody else's open choices."""
    if entry.details:
        put("  ", styled(session.to_type("log", "--last", "1", "--details"), dim=True))
    if now.blast and not now.blast.waiting and now.blast != was.blast:
        halves = ["--half", PASSED] if now.blast.passed else []
        say()
        say("To deal the damage, with half for those who passed:", bold=True)
        put("  ", styled(session.to_type("hit", *now.blast.names, "AMOUNT", *halves), fg="green"))
    told_of = {line.who for line in entry.lines}
    is_end = was.in_fight and not now.in_fight
    news = [
        debt
        for debt in now.owed
        if debt not in was.owed or is_end or (debt.name in told_of and debt.command == "choose")
    ]
    show_owed(session, party, replace(now, owed=news))


def show_owed(session: Session, party: Party, status: Status) -> None:
    """The most pressing comes last, so that the last line is the command to type."""
    debts = status.owed
    if len(fallen := [debt for debt in debts if debt.command == "end-fight"]) > 1:
        text = f"{listed(d.name for d in fallen)} have fallen. Nobody can help during the fight."
        debts = [
            replace(d, text=text) if d is fallen[0] else d for d in debts if d not in fallen[1:]
        ]
    if debts:
        say()
    if (unseen := len(debts) - _MOST_SHOWN) > 0:
        say(f"{unseen} more are owed after these.")
    for debt in reversed(debts[:_MOST_SHOWN]):
        say(debt.text, bold=True)
        if debt.command == "choose" and (choice := status[debt.name].pending) and choice.waits:
            continue
        if topic := TOPIC_OF_DEBT.get(debt.command):
            show_odds(party, debt.name, topic)
        for words in _commands(debt, status):
            put("  ", styled(session.to_type(*words), fg="green"))


def _commands(debt: Owed, status: Status) -> list[tuple[str, ...]]:
    if debt.command == "end-fight":
        return [("end-fight",)]
    if debt.command == "choose" and (choice := status[debt.name].pending):
        return [("choose", debt.name, option) for option in choice.options]
    return [(debt.command, debt.name)]
