"""The way into the rules: a party, a command and dice give a new party and what happened."""

from sawbones.dice.notation import refuse_range
from sawbones.dice.sources import DiceSource
from sawbones.engine.options import has_fallen
from sawbones.engine.targets import Aim, aim
from sawbones.errors import BadInput
from sawbones.frame.registry import RULES, require
from sawbones.model.commands import Command
from sawbones.model.events import AnyEvent, DiceLeftOver, Died, PartyFell, Woke
from sawbones.model.names import listed
from sawbones.model.party import Party
from sawbones.rules.play import Play

_AMOUNTS = ("amount", "hp", "days")


def apply(party: Party, command: Command, dice: DiceSource) -> tuple[Party, list[AnyEvent]]:
    """Plays one command, or raises a `SawbonesError`. The party handed in is never changed."""
    return apply_aimed(party, aim(party, command), dice)


def apply_aimed(party: Party, aimed: Aim, dice: DiceSource) -> tuple[Party, list[AnyEvent]]:
    if type(command := aimed.command) not in RULES:
        raise BadInput(f"{command.verb()} works on a campaign's log, so give it to a Campaign.")
    for field in _AMOUNTS:
        if isinstance(amount := getattr(command, field, None), str):
            refuse_range(amount)
    for target in aimed.targets:
        require(party, target, type(command))
    play = Play(party, dice)
    RULES[type(command)].play(play, command, *aimed.targets)
    after = play.party()
    if has_fallen(after) and not has_fallen(party):
        play.tell(PartyFell())
    if unused := getattr(dice, "unused", ()):
        if not _a_death_cut_time_short(play.events, party.minutes):
            refuse_surplus(unused)
        play.tell(DiceLeftOver(unused))
    return after, play.events


def _a_death_cut_time_short(events: list[AnyEvent], start: int) -> bool:
    # Aid that woke its patient ran to the end, whoever died.
    died_in_time = any(isinstance(event, Died) and event.minutes != start for event in events)
    return died_in_time and not any(isinstance(event, Woke) for event in events)


def refuse_surplus(faces: tuple[int, ...]) -> None:
    if faces:
        surplus = listed(map(str, faces))
        raise BadInput(f"Typed dice are left over ({surplus}): this needs fewer, or none.")
