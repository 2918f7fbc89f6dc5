"""Plays a command, and makes its entry: what was said, what changed, and how to play it again."""

import msgspec
from msgspec.structs import replace

from sawbones.dice.notation import Amount, parse
from sawbones.dice.sources import Dice, DiceSource, Purpose, Roll
from sawbones.engine.dispatch import apply_aimed
from sawbones.engine.targets import aim
from sawbones.model.commands import Command
from sawbones.model.events import AnyEvent
from sawbones.model.journal import Line, Played, Record
from sawbones.model.party import Party
from sawbones.present import narration, words
from sawbones.store.diff import diff


class _Recorder:
    def __init__(self, source: DiceSource) -> None:
        self.source = source
        self.rolls: list[Roll] = []

    @property
    def unused(self) -> tuple[int, ...]:
        return self.source.unused if isinstance(self.source, Dice) else ()

    def roll(self, amount: Amount, purpose: Purpose) -> Roll:
        roll = self.source.roll(amount, purpose)
        if roll.faces:
            self.rolls.append(replace(roll, reason=purpose.reason, notation=parse(amount).text))
        return roll


def play(
    id_: int, party: Party, command: Command, dice: DiceSource
) -> tuple[Party, Record, list[AnyEvent]]:
    aimed, recorder = aim(party, command), _Recorder(dice)
    after, events = apply_aimed(party, aimed, recorder)
    lines = narration.narrate(events, party, after)
    as_sent = msgspec.to_builtins(command, str_keys=True)
    # The id guards against a late tap. Played again, the same choice may have another.
    as_sent.pop("choice", None)
    played = Played(as_sent, party.last_id, tuple(recorder.rolls), aimed.named)
    title = narration.title(aimed.command, events, lines)
    return (
        after,
        replace(record_of(id_, aimed.command, title, lines, party, after), played=played),
        events,
    )


def record_of(
    id_: int, command: Command, title: str, lines: tuple[Line, ...], before: Party, after: Party
) -> Record:
    changed = diff(before, after)
    touched = tuple(sorted({*changed.characters, *(line.about for line in lines if line.about)}))
    summary = words.summary(command)
    return Record(
        id_, command.verb(), summary, title, before.minutes, after.minutes, lines, changed, touched
    )
