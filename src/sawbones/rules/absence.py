"""Being away from the party, and coming back."""

from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from sawbones.errors import BadInput, Refused
from sawbones.frame.registry import rule
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.events import Left, Rejoined
from sawbones.model.terms import Place
from sawbones.rules.clock import pass_time, require_within_reach
from sawbones.rules.long_rest import begin_long_rests, drop_idle_rest
from sawbones.rules.play import Play
from sawbones.rules.preconditions import ALIVE, AWAY, FREE, PC


@rule(commands.Leave, PC, ALIVE)
def leave(play: Play, command: commands.Leave, *leavers: Character) -> None:
    """The away join no fight or rest. Their timers stand still, unless they are left resting."""
    place: Place | None = "inn" if command.inn else "camp" if command.resting else None
    if place:
        _require_can_rest(play, leavers)
    changes = {"away": True, "left_resting": place, "called_to_rest": False}
    gone = [play.change(character, Left(place), **changes) for character in leavers]
    if place:
        begin_long_rests(play, gone, place)


@rule(commands.Rejoin, AWAY, FREE, in_group=lambda who: who.is_alive)
def rejoin(play: Play, command: commands.Rejoin, *returning: Character) -> None:
    """Those who come back may count the time that they missed as if they were left resting."""
    if command.inn and not command.rested:
        raise BadInput("The inn matters only if they rested while away. Say that they did.")
    if command.rested:
        _require_can_rest(play, returning)
        missed = attrgetter("minutes_missed")
        for minutes, together in groupby(sorted(returning, key=missed), key=missed):
            _catch_up(play, list(together), minutes, "inn" if command.inn else "camp")
    for character in map(play.latest, returning):
        if character.rested_away:
            character = drop_idle_rest(play, character)
        back = {"away": False, "left_resting": None, "minutes_missed": 0, "rested_away": False}
        if character.is_alive or not command.rested:
            play.change(character, Rejoined(character.minutes_missed * command.rested), **back)
        else:
            play.update(character, **back)


def _require_can_rest(play: Play, characters: tuple[Character, ...]) -> None:
    if play.in_fight:
        raise Refused("Nobody rests during a fight. End it first.", remedy=commands.EndFight())
    for character in characters:
        if not character.is_up:
            raise Refused(f"{character.name} is {character.state}, and must be up to rest.")


def _catch_up(play: Play, characters: list[Character], minutes: int, place: Place) -> None:
    """Plays those minutes again for these characters alone. The party's clock ends where it was."""
    require_within_reach(minutes, len(characters))
    now = play.minutes
    for character in characters:
        has_aged = minutes if play.rules.away_timers_run else 0
        play.update(_set_back(character, has_aged), left_resting=place)
    play.minutes -= minutes
    while play.minutes < now and (living := [c for c in characters if play.latest(c).is_alive]):
        pass_time(play, now - play.minutes, only=living)
    play.minutes = now


def _set_back(character: Character, minutes: int) -> Character:
    """So that timers which ran in those minutes do not run twice."""

    def later(timer: int | None) -> int | None:
        return None if timer is None else timer + minutes

    injuries = (
        replace(i, minutes_left=later(i.minutes_left), minutes_to_drain=later(i.minutes_to_drain))
        for i in character.injuries
    )
    cooldowns = (replace(c, minutes_left=later(c.minutes_left)) for c in character.cooldowns)
    return replace(character, injuries=tuple(injuries), cooldowns=tuple(cooldowns))
