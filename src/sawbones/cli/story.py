"""Prints what happened, and what is owed next."""

from typing import Any

from msgspec.structs import replace

from sawbones.cli.session import Session
from sawbones.cli.terminal import put, say, styled
from sawbones.engine.targets import find
from sawbones.model.names import listed
from sawbones.model.party import Party
from sawbones.model.time import day_of, time_of_day
from sawbones.odds.advice import TOPIC_OF_DEBT, Topic, advice
from sawbones.present.views import CharacterStatus, Entry, Owed, Status
from sawbones.present.words import option_label
from sawbones.rules.short_rest import would_gain_by_rest

_STYLES: dict[str, dict[str, Any]] = {
    "Dropped": {"fg": "red", "bold": True},
    "Died": {"fg": "red", "bold": True},
    "PartyFell": {"fg": "red", "bold": True},
    "DeathCheck": {"bold": True},
    "FoundDying": {"fg": "yellow", "bold": True},
    "Injured": {"fg": "yellow"},
    "WoundDrained": {"fg": "yellow"},
    "Healed": {"fg": "green"},
    "Recovered": {"fg": "green"},
    "InjuryEnded": {"fg": "green"},
    "TakenBack": {"dim": True},
}
_WOUND_NEWS = ("WoundDrained", "FightEnded")
_MOST_SHOWN = 12


def show_lines(entry: Entry, indent: int = 0) -> None:
    passes_time = any(line.kind == "TimePassed" for line in entry.lines)
    stamped = None
    for line in entry.lines:
        if line.kind == "TimePassed":
            passes_time, stamped = False, None
        if passes_time and line.minutes not in (None, stamped):
            stamped = line.minutes or 0
            say(f"Day {day_of(stamped)}, {time_of_day(stamped)}", indent=indent, dim=True)
        nested = line.kind in ("TakenBack", "Restored") or stamped
        style = {"dim": True} if entry.undone else _STYLES.get(line.kind, {})
        if line.text.endswith("Now Staggered!") and not style:
            style = {"fg": "yellow"}
        say(line.text, indent=indent + (2 if nested else 0), **style)


def show_odds(party: Party, name: str, topic: Topic) -> None:
    if line := advice(find(party, [name])[0], party.rules, topic):
        say(line, indent=2, hang=0, fg="cyan")


def show_rest_odds(party: Party) -> None:
    """After a fight, for each who could rest and gain by it."""
    for character in would_gain_by_rest(party)[:_MOST_SHOWN]:
        if line := advice(character, party.rules, "short-rest"):
            say(f"{character.name}: {line}", fg="cyan")


def show_choice(party: Party, character: CharacterStatus) -> None:
    assert character.pending
    say(character.pending.question, bold=True)
    show_odds(party, character.name, "choice")
    for number, option in enumerate(character.pending.options, start=1):
        label = option_label(option, character.pending.kind)
        word = "" if option.lower() in label.lower() else f" ({option})"
        say(f"{number}. {label}{word}", indent=2)


def show_owed(session: Session, party: Party, status: Status, after: Entry | None = None) -> None:
    """The most pressing comes last, so that the last line is the command to type."""
    debts = status.owed
    # A wound is not harped on after every hit, nor is a hit kept waiting for NumPy and its odds.
    if after and not any(line.kind in _WOUND_NEWS for line in after.lines):
        debts = [debt for debt in debts if debt.command != "tend"]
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
