"""What a command should warn of before it is played."""

from typing import Literal

from sawbones.dice.notation import parse
from sawbones.engine.targets import aim, targets_of
from sawbones.frame.registry import allows
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.party import Party
from sawbones.model.terms import DAY, MINUTES_IN
from sawbones.rules.checks import blasted, may_reroll_save
from sawbones.rules.clock import drains_ahead, minutes_to_lapse, timers_run
from sawbones.rules.downtime import left_unmended
from sawbones.rules.long_rest import length_dice, rest_days
from sawbones.rules.preconditions import what_stops_time
from sawbones.rules.short_rest import benefits
from sawbones.rules.stats import minutes_to_finish

Risk = Literal["wound", "tended-wound", "lapse", "wasted-rest", "no-rest", "passed", "save-open"]


def risks(party: Party, command: commands.Command) -> list[tuple[Risk, Character]]:
    if isinstance(command, commands.ShortRest):
        (who,) = targets_of(party, command)
        is_wasted = allows(party, who, commands.ShortRest) and not benefits(who, party.rules)
        return [("wasted-rest", who)] if is_wasted else []
    if isinstance(command, commands.Hit):
        return _saves_passed_over(party, command)
    if isinstance(command, commands.Rejoin) and command.rested and not party.rules.away_timers_run:
        return [risk for c in targets_of(party, command) for risk in _drains(c, c.minutes_missed)]
    if not (minutes := _most_minutes(party, command)):
        return []
    ticking = (who for who in party.characters if timers_run(who, party.rules))
    found = [risk for who in ticking for risk in _drains(who, minutes)]
    idle = [character for character in party.characters if character.in_party]
    if isinstance(command, commands.LongRest):
        resting = targets_of(party, command) or idle
        idle = [character for character in idle if character not in resting]
    found += [
        ("lapse", who)
        for who in idle
        if who.long_rest and minutes_to_lapse(who.long_rest, party.rules) <= minutes
    ]
    if isinstance(command, commands.Wait):
        found += [("no-rest", who) for who in left_unmended(party, minutes)]
    return found


def _saves_passed_over(party: Party, command: commands.Hit) -> list[tuple[Risk, Character]]:
    aimed = aim(party, command)
    assert isinstance(aimed.command, commands.Hit)
    halved = commands.as_list(aimed.command.half)
    return [
        ("passed" if who.saved else "save-open", who)
        for who in blasted(party.characters, aimed.targets, halved)
        if who.name not in halved and (who.saved or may_reroll_save(who))
    ]


def _drains(who: Character, minutes: int) -> list[tuple[Risk, Character]]:
    draining = [injury for injury in who.injuries if drains_ahead(injury, minutes)]
    is_untended = any(wound.is_untended for wound in draining)
    return [("wound" if is_untended else "tended-wound", who)] if draining else []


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
