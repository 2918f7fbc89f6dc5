"""The two commands that pass time: waiting, and resting for days."""

from sawbones import limits
from sawbones.dice.notation import parse
from sawbones.dice.sources import Roll
from sawbones.errors import BadInput, Refused
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.events import LongRestPaused, LongRestResumed, TimePassed
from sawbones.model.terms import DAY, HOUR, PLACES, Place
from sawbones.rules.clock import (
    minutes_to_finish,
    pass_time,
    timers_run,
)
from sawbones.rules.long_rest import begin_long_rests
from sawbones.rules.play import Play
from sawbones.rules.preconditions import what_stops_time

MINUTES_IN = {"minutes": 1, "hours": HOUR, "days": DAY, "weeks": 7 * DAY}


def wait(play: Play, command: commands.Wait) -> None:
    _require_time_can_pass(play, parse(command.amount).highest * MINUTES_IN[command.unit])
    roll = play.roll(command.amount, "amount")
    _pass(play, roll.total * MINUTES_IN[command.unit], roll=roll)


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
