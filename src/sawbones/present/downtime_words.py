"""Months of rest in a few lines: one for each character, with the rest as detail."""

from collections import Counter
from collections.abc import Iterator

from sawbones.model import events as e
from sawbones.model.character import Character
from sawbones.model.journal import Line
from sawbones.model.names import counted, listed
from sawbones.model.party import Party
from sawbones.present import dice_words
from sawbones.present.sentences import long_rest_gains, sentence
from sawbones.rules.stats import max_hp

ROUTINE = (e.LongRestBegun, e.LongRestFinished, e.Recovered, e.WoundDrained)


def is_long(events: list[e.AnyEvent]) -> bool:
    """Whether time passed, and someone finished rest after rest or was drained day after day."""
    rests = Counter(event.who for event in events if isinstance(event, e.LongRestFinished))
    drains = Counter(event.who for event in events if isinstance(event, e.WoundDrained))
    passes_time = any(isinstance(event, e.TimePassed | e.Rejoined) for event in events)
    return passes_time and (
        max(rests.values(), default=0) > 1 or max(drains.values(), default=0) > 3
    )


def abridged(events: list[e.AnyEvent]) -> Iterator[tuple[e.AnyEvent, str]]:
    """Rests that bring nothing new are told in one line, with all their dice."""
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


def summaries(events: list[e.AnyEvent], before: Party, after: Party) -> Iterator[Line]:
    own: dict[str, list[e.AnyEvent]] = {}
    for event in events:
        own.setdefault(event.who, []).append(event)
    moved = after.minutes if after.minutes != before.minutes else None
    for was, now in zip(before.characters, after.characters, strict=True):
        if text := _summary(own.get(now.name, []), was, now):
            yield Line("Downtime", text, about=now.id, minutes=moved)


def _summary(events: list[e.AnyEvent], was: Character, now: Character) -> str:
    rests = [event for event in events if isinstance(event, e.LongRestFinished)]
    drains = [event for event in events if isinstance(event, e.WoundDrained)]
    did = [f"finished {counted(len(rests), 'long rest')}"] if rests else []
    if drains:
        lost = sum(drain.roll.total for drain in drains)
        did.append(f"lost {lost} maximum HP to {drains[0].name} in {counted(len(drains), 'drain')}")
    if not did:
        return ""
    gains = {
        f"HP {was.hp} → {now.hp} of {max_hp(now)}": now.hp != was.hp,
        f"Luck {was.luck} → {now.luck}": now.luck != was.luck,
        "abilities restored": any(rest.abilities for rest in rests),
        "Reroll dice restored": any(rest.rerolls for rest in rests),
        "attributes restored": any(rest.attributes for rest in rests),
    }
    gained = listed(gain for gain, has in gains.items() if has and now.is_alive)
    return f"{now.name} has {listed(did)}" + (f": {gained}." if gained else ".")
