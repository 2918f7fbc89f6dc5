"""Turns a command's events into the lines of its log entry, each with what players may read."""

from collections.abc import Mapping

from msgspec.structs import asdict, replace

from sawbones.model import events as e
from sawbones.model.character import Character
from sawbones.model.commands import Command
from sawbones.model.journal import Line, Tone
from sawbones.model.names import counted, listed
from sawbones.model.party import Party
from sawbones.model.time import duration
from sawbones.present import downtime_words
from sawbones.present.dice_words import aside
from sawbones.present.sentences import gist

_TONES: dict[Tone, tuple[type[e.Event], ...]] = {
    "grave": (e.Dropped, e.Died, e.PartyFell),
    "warning": (e.FoundDying, e.Injured, e.WoundDrained, e.Reminder, e.NothingMended),
    "good": (e.Healed, e.Recovered, e.InjuryEnded),
}
_TONE_OF = {kind: tone for tone, kinds in _TONES.items() for kind in kinds}
_TABLE_NEWS = (
    *(e.FightOpened, e.FightEnded, e.PartyFell, e.RulesChanged, e.RestCalled),
    *(e.LongRestBegun, e.LongRestResumed, e.TimePassed, e.NothingMended),
)
"""Of the events that are about nobody in particular, players read only these."""
_MOST_PREPARED_TOLD = 8


def narrate(events: list[e.AnyEvent], before: Party, after: Party) -> tuple[Line, ...]:
    cast = {character.name: character for character in before.characters + after.characters}
    is_long = downtime_words.is_long(events)
    prepared = [event for event in events if isinstance(event, e.Prepared)]
    is_list = len(prepared) > _MOST_PREPARED_TOLD
    lines: list[Line] = []
    for event, text in downtime_words.abridged(events):
        if is_list and isinstance(event, e.Prepared):
            continue
        if is_long and isinstance(event, e.TimePassed | e.Rejoined):
            lines += downtime_words.summaries(events, before, after)
            is_long = False
        line = _line(event, text, cast)
        if event.minutes != before.minutes:
            line = replace(line, minutes=event.minutes)
        if is_long and isinstance(event, downtime_words.ROUTINE):
            line = replace(line, is_detail=True)
        if isinstance(event, e.Staggered):
            line = _joined(lines.pop(), line, event)
        lines.append(line)
    if is_list:
        titles = dict.fromkeys(event.title for event in prepared)
        text = f"{counted(len(titles), 'encounter')} prepared: {listed(titles, most=6)}."
        if replaced := [event.title for event in prepared if event.replaces]:
            text += f" These replace the old ones: {listed(replaced, most=6)}."
        lines.append(Line(prepared[0].kind, text, public=False))
    return tuple(replace(line, gist="") if line.gist == line.text else line for line in lines)


def _line(event: e.AnyEvent, text: str, cast: Mapping[str, Character]) -> Line:
    character, tone = cast.get(event.who), _TONE_OF.get(type(event), "plain")
    if character is None:
        return Line(event.kind, text, isinstance(event, _TABLE_NEWS), tone=tone)
    line = Line(event.kind, text, about=character.id, tone=tone, gist=gist(event))
    if character.monster:
        return _monster_line(line, event, character)
    match event:
        case e.Tested() if event.test.kind == "death check":
            line = replace(line, kind="DeathCheck", die=event.kept, target=event.test.target)
            if event.success:
                return replace(line, verdict="dying")
            return replace(line, verdict="dead" if event.is_final else "waiting")
        case e.FailureAccepted(die=int(die)):
            return replace(line, die=die, target=event.test.target, verdict="dead")
        case e.ValueSet() if event.what.kind == "gm-note":
            return replace(line, public=False)
        case e.Helped() if any(cast[name].monster for name in event.names):
            return replace(line, public=False)
    return line


def _monster_line(line: Line, event: e.AnyEvent, monster: Character) -> Line:
    """Players read only what is listed here. Any other event of a monster's is the GM's alone."""
    who, public = event.who, ""
    match event:
        case e.Joined():
            hidden = ", hidden from the players" if monster.hidden else ""
            hp = f"{event.max_hp} HP{aside(event.hp_roll)}"
            line = replace(line, text=f"{who} appears, with {hp}{hidden}.", fleeting=True)
            public = f"{who} appears."
        case e.ValueSet(before=True, after=False) if event.what.kind == "hidden":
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
    tone: Tone = "warning" if isinstance(event, e.Reminder) else "plain"
    kind = line.kind if isinstance(event, e.Reminder) else f"Monster{line.kind}"
    return replace(line, kind=kind, public=shown, gist="", tone=tone)


def _joined(line: Line, staggered: Line, event: e.Staggered) -> Line:
    public = line.public
    if isinstance(staggered.public, str):
        public = f"{public or event.who + ':'} {staggered.public}"
    tone = "warning" if event.now and line.tone == "plain" else line.tone
    return replace(line, text=f"{line.text} {staggered.text}", public=public, tone=tone)


def title(command: Command, events: list[e.AnyEvent], lines: tuple[Line, ...]) -> str:
    """Names the whole of an entry, as for the Undo button. The command has full names."""
    if not command.heading:
        more = f" And {counted(len(lines) - 1, 'more change')}." if len(lines) > 1 else ""
        return lines[0].text + more if lines else "No change"
    who = command.targets() or [name for event in events for name in _chosen_by_rule(event)]
    if titles := {event.title: None for event in events if isinstance(event, e.Prepared)}:
        many = counted(len(titles), "prepared encounter")
        who = [*who, f"monsters for {next(iter(titles))}" if len(titles) == 1 else many]
    passed = sum(event.passed for event in events if isinstance(event, e.TimePassed))
    return command.heading.format(who=listed(who, most=4), time=duration(passed), **asdict(command))


def _chosen_by_rule(event: e.AnyEvent) -> tuple[str, ...]:
    """Whom an entry is about, where its command names nobody."""
    if isinstance(event, e.RestCalled):
        return event.names
    return (event.who,) if isinstance(event, e.Joined | e.ShortRested) else ()
