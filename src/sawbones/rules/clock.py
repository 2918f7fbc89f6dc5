"""The one game clock, which drives every timer. It jumps from one deadline to the next."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from sawbones.model.character import Character, LongRest
from sawbones.model.events import LongRestGivenUp
from sawbones.model.injury import Injury
from sawbones.model.injury_table import Festering
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import DAY, HOUR, PLACES, Place
from sawbones.rules.cures import end_injury
from sawbones.rules.injuries import drain_wound
from sawbones.rules.long_rest import begin_long_rests, finish_long_rest
from sawbones.rules.play import Play


def timers_run(character: Character, rules: Ruleset) -> bool:
    if character.monster or not character.is_alive:
        return False
    return not character.away or character.left_resting is not None or rules.away_timers_run


def minutes_to_finish(rest: LongRest) -> int:
    return rest.days_left * DAY - rest.minutes_rested


def minutes_to_lapse(rest: LongRest, rules: Ruleset) -> int:
    return max(0, rules.long_rest_lapses_hours * HOUR - rest.minutes_idle)


def drains_ahead(wound: Injury, minutes: int) -> range:
    """In how many minutes each drain comes, from now until it is cured or `minutes` are up."""
    if wound.minutes_to_drain is None or not isinstance(wound.terms, Festering):
        return range(0)
    last = minutes if wound.minutes_left is None else min(minutes, wound.minutes_left)
    return range(wound.minutes_to_drain, last + 1, wound.terms.every_hours * HOUR)


def pass_time(
    play: Play, minutes: int, resting: Collection[int] = (), rest_again_at: Place | None = None
) -> None:
    """Passes the minutes, or stops at the one in which a PC dies.

    `resting` holds the ids of those in the party who spend them in a long rest.
    """
    end = play.minutes + minutes
    ids = [c.id for c in play.characters.values() if timers_run(c, play.rules)]

    def ticking() -> list[Character]:
        return [play.characters[id_] for id_ in ids]

    def rests(character: Character) -> bool:
        return character.id in resting or (character.left_resting is not None and character.is_up)

    while play.minutes < end and all(character.is_alive for character in ticking()):
        if rest_again_at:
            begin_long_rests(play, [c for c in ticking() if c.id in resting], rest_again_at)
        for place in PLACES:
            left_there = [c for c in ticking() if c.left_resting == place and c.is_up]
            begin_long_rests(play, left_there, place)
        due = (m for c in ticking() for m in _deadlines(c, play.rules, resting=rests(c)))
        step = min([end - play.minutes, *due])
        play.minutes += step
        for character in ticking():
            _count_down(play, character, step, resting=rests(character))
        for stage in (_drain_wounds, _end_injuries, _end_long_rest):
            for character in ticking():
                if character.is_alive:
                    stage(play, character)


def _deadlines(character: Character, rules: Ruleset, *, resting: bool) -> Iterator[int]:
    rest = character.long_rest
    if rest:
        yield minutes_to_finish(rest) if resting else minutes_to_lapse(rest, rules)
    for injury in character.injuries:
        if injury.minutes_to_drain is not None:
            yield injury.minutes_to_drain
        if injury.minutes_left is not None:
            yield injury.minutes_left
        if rest and resting and injury.rest_days_left is not None:
            yield injury.rest_days_left * DAY - rest.minutes_rested


def _count_down(play: Play, character: Character, minutes: int, *, resting: bool) -> None:
    rest, days_rested = character.long_rest, 0
    if rest and resting:
        days_rested, minutes_rested = divmod(rest.minutes_rested + minutes, DAY)
        rest = LongRest(rest.days_left - days_rested, rest.place, minutes_rested)
    elif rest:
        rest = replace(rest, minutes_idle=rest.minutes_idle + minutes)
    play.update(
        character,
        long_rest=rest,
        loses_next_action=False,
        injuries=tuple(_aged(injury, minutes, days_rested) for injury in character.injuries),
        cooldowns=tuple(
            replace(cooldown, minutes_left=cooldown.minutes_left - minutes)
            for cooldown in character.cooldowns
            if cooldown.minutes_left > minutes
        ),
    )


def _aged(injury: Injury, minutes: int, days_rested: int) -> Injury:
    if injury.rest_days_left is not None:
        injury = replace(injury, rest_days_left=injury.rest_days_left - days_rested)
    if injury.minutes_left is not None:
        injury = replace(injury, minutes_left=injury.minutes_left - minutes)
    if injury.minutes_to_drain is not None:
        injury = replace(injury, minutes_to_drain=injury.minutes_to_drain - minutes)
    return injury


def _drain_wounds(play: Play, character: Character) -> None:
    for injury in character.injuries:
        if injury.minutes_to_drain == 0 and character.is_alive:
            character = drain_wound(play, character, injury)


def _end_injuries(play: Play, character: Character) -> None:
    for injury in character.injuries:
        if injury.rest_days_left == 0:
            character = end_injury(play, character, injury, "rest")
        elif injury.minutes_left == 0:
            character = end_injury(
                play, character, injury, "tending" if injury.is_wound else "time"
            )


def _end_long_rest(play: Play, character: Character) -> None:
    if character.long_rest is None:
        return
    if character.long_rest.days_left == 0:
        finish_long_rest(play, character)
    elif minutes_to_lapse(character.long_rest, play.rules) == 0:
        play.change(character, LongRestGivenUp(), long_rest=None)
