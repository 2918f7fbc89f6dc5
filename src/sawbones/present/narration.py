"""Turns a command's events into the lines of its log entry, each with what players may read."""

from collections.abc import Iterator

from msgspec.structs import replace

from sawbones.model import events as e
from sawbones.model.character import Character
from sawbones.model.journal import Line
from sawbones.model.names import listed
from sawbones.model.party import Party
from sawbones.present import dice_words, words
from sawbones.present.sentences import long_rest_gains, sentence


def narrate(events: list[e.Event], before: Party, after: Party) -> tuple[Line, ...]:
    cast = {character.name: character for character in before.characters + after.characters}
    lines: list[Line] = []
    for event, text in _abridged(events):
        line = _line(event, text, cast.get(event.who))
        if event.minutes != before.minutes:
            line = replace(line, minutes=event.minutes)
        if isinstance(event, e.Staggered):
            line = _joined(lines.pop(), line, event.who)
        lines.append(line)
    return tuple(lines)


def _abridged(events: list[e.Event]) -> Iterator[tuple[e.Event, str]]:
    """Months of rests that bring nothing new are told in one line, with all their dice."""
    begun: list[e.LongRestBegun] = []
    several = sum(isinstance(event, e.LongRestBegun) for event in events) > 1
    for event in events:
        if several and isinstance(event, e.LongRestFinished) and not long_rest_gains(event):
            continue
        if begun and not (
            isinstance(event, e.LongRestBegun)
            and (event.names, event.place) == (begun[0].names, begun[0].place)
        ):
            yield begun[0], _rests_in_a_row(begun)
            begun = []
        if isinstance(event, e.LongRestBegun):
            begun.append(event)
        else:
            yield event, sentence(event)
    if begun:
        yield begun[0], _rests_in_a_row(begun)


def _rests_in_a_row(begun: list[e.LongRestBegun]) -> str:
    if len(begun) == 1:
        return sentence(begun[0])
    days = f"{begun[0].roll.notation}: {dice_words.faces(*(rest.roll for rest in begun))}"
    return f"{len(begun)} long rests follow one another for {listed(begun[0].names)} ({days})."


def _line(event: e.Event, text: str, character: Character | None) -> Line:
    line = Line(type(event).__name__, text, about=character.id if character else None)
    if isinstance(event, e.Damaged | e.Healed):
        total = event.roll.total
        line = replace(line, hp=total if isinstance(event, e.Healed) else -total)
    if isinstance(event, e.Tested) and event.test.kind == "death check":
        return replace(line, kind="DeathCheck", die=event.kept, target=event.test.target)
    if isinstance(event, e.ValueSet) and event.field == "gm-note":
        return replace(line, public=False)
    if isinstance(event, e.DiceLeftOver):
        return replace(line, public=False)
    if character and character.monster:
        return _monster_line(line, event, character)
    return line


def _monster_line(line: Line, event: e.Event, monster: Character) -> Line:
    """Players read only what is listed here. Any other event of a monster's is the GM's alone."""
    who, public = event.who, ""
    match event:
        case e.Joined():
            hidden = ", hidden from the players" if monster.hidden else ""
            line = replace(
                line, text=f"{who} appears, with {event.max_hp} HP{hidden}.", fleeting=True
            )
            public = f"{who} appears."
        case e.ValueSet(field="hidden", before="yes", after="no"):
            line = replace(line, fleeting=True)
            public = f"{who} appears."
        case e.Damaged():
            public = f"{who} is hit."
        case e.Healed():
            public = f"{who} is healed."
        case e.Dropped():
            line = replace(line, text=f"{who} is down, and spared.")
            public = line.text
        case e.Staggered():
            public = line.text
        case e.Died():
            public = f"{who} dies."
        case e.Revived():
            public = f"{who} is up again."
    shown = public if public and not monster.hidden else False
    return replace(line, kind=f"Monster{line.kind}", public=shown)


def _joined(line: Line, staggered: Line, who: str) -> Line:
    public = line.public
    if isinstance(staggered.public, str):
        public = f"{public or who + ':'} {staggered.public}"
    return replace(line, text=f"{line.text} {staggered.text}", public=public)


def retold(lines: tuple[Line, ...], kind: str, heading: str, public: str) -> tuple[Line, ...]:
    """The lines of an undo or a redo: a heading, and the first of what it is about."""
    quoted = [Line(kind, line.text, line.public, line.about, line.fleeting) for line in lines[:8]]
    if len(lines) > len(quoted):
        more = words.counted(len(lines) - len(quoted), "more line")
        quoted.append(Line(kind, f"And {more}.", public=False))
    return (Line("Heading", heading, public), *quoted)
