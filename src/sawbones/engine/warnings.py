"""What a command should warn of before it is played."""

from sawbones.dice.notation import parse
from sawbones.engine.targets import targets_of
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.party import Party
from sawbones.model.terms import DAY
from sawbones.rules.clock import (
    drains_ahead,
    minutes_to_finish,
    minutes_to_lapse,
    timers_run,
)
from sawbones.rules.downtime import MINUTES_IN
from sawbones.rules.long_rest import length_dice, rest_days
from sawbones.rules.preconditions import what_stops_time


def untended_through(party: Party, command: commands.Command) -> list[Character]:
    """Whose untended wounds could drain in the time that this command passes."""
    minutes = _most_minutes(party, command)
    return [
        character
        for character in party.characters
        if timers_run(character, party.rules)
        and any(i.is_untended and drains_ahead(i, minutes) for i in character.injuries)
    ]


def rests_lapsing_in(party: Party, command: commands.Command) -> list[Character]:
    """Whose long rests could be given up, for want of resting in that time."""
    minutes, idle = _most_minutes(party, command), [c for c in party.characters if c.in_party]
    if isinstance(command, commands.LongRest):
        resting = targets_of(party, command) or idle
        idle = [character for character in idle if character not in resting]
    return [
        c for c in idle if c.long_rest and minutes_to_lapse(c.long_rest, party.rules) <= minutes
    ]


def _most_minutes(party: Party, command: commands.Command) -> int:
    if what_stops_time(party):
        return 0
    match command:
        case commands.Wait():
            return parse(command.amount).highest * MINUTES_IN[command.unit]
        case commands.LongRest(days=None):
            dice = length_dice("inn" if command.inn else "camp", party.rules)
            # Fights may have drawn a rest out for longer than any roll of its length.
            begun = [c.long_rest for c in party.characters if c.in_party and c.long_rest]
            return max([rest_days(parse(dice).highest) * DAY, *map(minutes_to_finish, begun)])
        case commands.LongRest(days=int(days)):
            return days * DAY
        case _:
            return 0
