"""The two commands that pass time: waiting, and resting for days."""

from sawbones import limits
from sawbones.dice.notation import parse
from sawbones.dice.sources import Roll
from sawbones.errors import BadInput, Refused
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.events import LongRestPaused, LongRestResumed, TimePassed
from sawbones.model.party import Party
from sawbones.model.terms import DAY, HOUR, PLACES, Place
from sawbones.rules.clock import (
    drains_ahead,
    minutes_to_finish,
    minutes_to_lapse,
    pass_time,
    timers_run,
)
from sawbones.rules.long_rest import begin_long_rests, length_dice, rest_days
from sawbones.rules.needs import what_stops_time
from sawbones.rules.play import Play
from sawbones.rules.targets import targets_of

_MINUTES_IN = {"minutes": 1, "hours": HOUR, "days": DAY, "weeks": 7 * DAY}


def wait(play: Play, command: commands.Wait) -> None:
    _require_time_can_pass(play, parse(command.amount).highest * _MINUTES_IN[command.unit])
    roll = play.roll(command.amount, "amount")
    _pass(play, roll.total * _MINUTES_IN[command.unit], roll=roll)


def long_rest(play: Play, command: commands.LongRest, *named: Character) -> None:
    resters = list(named) or play.members()
    if not resters:
        raise Refused("There is nobody here to rest. Add a character, or have one rejoin.")
    _require_time_can_pass(play, (command.days or 0) * DAY)
    place: Place = "inn" if command.inn else "camp"
    ids = {character.id for character in resters}
    for begun_at in PLACES:
        left = {
            c.name: c.long_rest.days_left
            for c in resters
            if c.long_rest and c.long_rest.place == begun_at
        }
        if left:
            play.tell(LongRestResumed(tuple(left), begun_at, max(left.values())))
    begin_long_rests(play, [c for c in play.members() if c.id in ids], place)
    if command.days is None:
        rests = [c.long_rest for c in play.members() if c.id in ids and c.long_rest]
        minutes = max(map(minutes_to_finish, rests))
        _require_time_can_pass(play, minutes)
        _pass(play, minutes, ids)
    elif command.days:
        _pass(play, command.days * DAY, ids, place)
    for character in play.members():
        if character.id in ids and character.long_rest and command.days != 0:
            play.tell(LongRestPaused(character.long_rest.days_left), character)


def _require_time_can_pass(play: Play, minutes: int) -> None:
    if refusal := what_stops_time(play.party()):
        raise refusal
    ticking = sum(timers_run(character, play.rules) for character in play.characters.values())
    most = min(limits.DAYS_PER_COMMAND, limits.CHARACTER_DAYS_PER_COMMAND // max(1, ticking))
    if minutes > most * DAY:
        raise BadInput(f"One command passes at most {most:,} days. Take it in shorter steps.")


def _pass(
    play: Play,
    minutes: int,
    resting: frozenset[int] | set[int] = frozenset(),
    rest_again_at: Place | None = None,
    roll: Roll | None = None,
) -> None:
    start, members = play.minutes, play.members()
    for character in members if minutes else ():
        play.update(character, called_to_rest=False)
    pass_time(play, minutes, resting, rest_again_at)
    passed = play.minutes - start
    play.tell(TimePassed(passed, roll, cut_short=passed < minutes))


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
            return parse(command.amount).highest * _MINUTES_IN[command.unit]
        case commands.LongRest(days=None):
            dice = length_dice("inn" if command.inn else "camp", party.rules)
            # Fights may have drawn a rest out for longer than any roll of its length.
            begun = [c.long_rest for c in party.characters if c.in_party and c.long_rest]
            return max([rest_days(parse(dice).highest) * DAY, *map(minutes_to_finish, begun)])
        case commands.LongRest(days=int(days)):
            return days * DAY
        case _:
            return 0
