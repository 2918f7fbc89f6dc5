"""The two commands that pass time: waiting, and resting for days."""

from collections.abc import Collection

from sawbones.dice.notation import parse
from sawbones.dice.sources import Roll
from sawbones.errors import Refused
from sawbones.frame.registry import rule
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.events import (
    LongRestFinished,
    LongRestPaused,
    LongRestResumed,
    NothingMended,
    TimePassed,
)
from sawbones.model.party import Party
from sawbones.model.terms import DAY, HOUR, MINUTES_IN, PLACES, Place
from sawbones.rules.clock import pass_time, require_within_reach, timers_run
from sawbones.rules.long_rest import begin_long_rests, drop_idle_rest
from sawbones.rules.play import Play
from sawbones.rules.preconditions import FREE, HERE, PC, PEACE, UP, what_stops_time
from sawbones.rules.stats import lost_hp, minutes_to_finish

_A_NIGHT = 8 * HOUR


@rule(commands.Wait)
def wait(play: Play, command: commands.Wait) -> None:
    """Ordinary time runs every timer, but heals no hit points and is no day of rest."""
    _require_time_can_pass(play, parse(command.amount).highest * MINUTES_IN[command.unit])
    roll = play.roll(command.amount, "amount")
    minutes = roll.total * MINUTES_IN[command.unit]
    _pass(play, minutes, roll=roll)
    if unmended := left_unmended(play.party(), minutes):
        play.tell(NothingMended(tuple(character.name for character in unmended)))


def left_unmended(party: Party, minutes: int) -> list[Character]:
    """Those who need rest, if this is long enough that the table might take it for one."""
    return [
        c
        for c in (party.characters if minutes >= _A_NIGHT else ())
        if c.in_party and (lost_hp(c) or any(injury.rest_days_left for injury in c.injuries))
    ]


@rule(commands.LongRest, PC, PEACE, FREE, UP, HERE)
def long_rest(play: Play, command: commands.LongRest, *named: Character) -> None:
    """Days pass until all have finished their rests, or for the days given, rest after rest."""
    resters = list(named) or play.members()
    if not resters:
        raise Refused("There is nobody here to rest. Add a character, or have one rejoin.")
    _require_time_can_pass(play, (command.days or 0) * DAY)
    place: Place = "inn" if command.inn else "camp"
    ids = {character.id for character in resters}
    _tell_of_rests_begun_earlier(play, resters)
    begin_long_rests(play, [c for c in play.members() if c.id in ids], place)
    if command.days is None:
        rests = [c.long_rest for c in play.members() if c.id in ids and c.long_rest]
        minutes = max(map(minutes_to_finish, rests))
        _require_time_can_pass(play, minutes)
        _pass(play, minutes, ids)
    elif command.days:
        _pass(play, command.days * DAY, ids, place)
    has_finished = {event.who for event in play.events if isinstance(event, LongRestFinished)}
    for character in map(play.latest, resters):
        if character.name in has_finished:
            character = drop_idle_rest(play, character)
        if character.long_rest and command.days != 0:
            play.tell(LongRestPaused(character.long_rest.days_left), character)


def _tell_of_rests_begun_earlier(play: Play, resters: list[Character]) -> None:
    for place in PLACES:
        left = {
            c.name: c.long_rest.days_left
            for c in resters
            if c.long_rest and c.long_rest.place == place
        }
        if left:
            play.tell(LongRestResumed(tuple(left), place, max(left.values())))


def _require_time_can_pass(play: Play, minutes: int) -> None:
    if refusal := what_stops_time(play.party()):
        raise refusal
    require_within_reach(minutes, sum(timers_run(c, play.rules) for c in play.characters.values()))


def _pass(
    play: Play,
    minutes: int,
    resting: Collection[int] = (),
    rest_again_at: Place | None = None,
    roll: Roll | None = None,
) -> None:
    start = play.minutes
    for character in play.members() if minutes else ():
        play.update(character, called_to_rest=False)
    pass_time(play, minutes, resting, rest_again_at)
    passed = play.minutes - start
    play.tell(TimePassed(passed, roll, cut_short=passed < minutes))
