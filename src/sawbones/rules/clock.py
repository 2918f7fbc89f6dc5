"""The one game clock, which drives every timer. It jumps from one deadline to the next."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from sawbones import limits
from sawbones.errors import BadInput
from sawbones.model.character import Character, LongRest
from sawbones.model.events import LongRestGivenUp
from sawbones.model.injury import Injury
from sawbones.model.injury_table import Festering
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import DAY, HOUR, PLACES, Place
from sawbones.rules.checks import forget_saves
from sawbones.rules.cures import end_injury
from sawbones.rules.injuries import drain_wound
from sawbones.rules.long_rest import begin_long_rests, finish_long_rest
from sawbones.rules.play import Play
from sawbones.rules.stats import minutes_to_finish


def timers_run(character: Character, rules: Ruleset) -> bool:
    """Time passes for living PCs, unless they are away and were not left resting."""
    if character.monster or not character.is_alive:
        return False
    return not character.away or character.left_resting is not None or rules.away_timers_run


def minutes_to_lapse(rest: LongRest, rules: Ruleset) -> int:
    """A long rest is given up after 24 hours without resting."""
    return max(0, rules.long_rest_lapses_hours * HOUR - rest.minutes_idle)


def drains_ahead(wound: Injury, minutes: int) -> range:
    """In how many minutes each drain comes, from now until it is cured or `minutes` are up."""
    if wound.minutes_to_drain is None or not isinstance(wound.terms, Festering):
        return range(0)
    last = minutes if wound.minutes_left is None else min(minutes, wound.minutes_left)
    return range(wound.minutes_to_drain, last + 1, wound.terms.every_hours * HOUR)


def require_within_reach(minutes: int, characters: int) -> None:
    most = min(limits.DAYS_PER_COMMAND, limits.CHARACTER_DAYS_PER_COMMAND // max(1, characters))
    if minutes > most * DAY:
        raise BadInput(f"At most {most:,} days can pass at once. Take it in shorter steps.")


def pass_time(
    play: Play,
    minutes: int,
    resting: Collection[int] = (),
    rest_again_at: Place | None = None,
    only: Collection[Character] | None = None,
) -> None:
    """Passes the minutes, or stops at the one in which a PC dies.

    Within a minute, wounds drain, then injuries end, then long rests finish. `resting` holds the
    ids of those in a long rest: every day counts for them, even once their own rest is over.
    """
    start = play.minutes
    ids = [c.id for c in only or play.characters.values() if timers_run(play.latest(c), play.rules)]
    toward_next_day = dict.fromkeys(ids, 0)

    def ticking() -> list[Character]:
        return [play.characters[id_] for id_ in ids]

    def rested(character: Character) -> int | None:
        """The minutes of this day of rest so far, or None if they are not resting."""
        if character.id in resting or (character.left_resting is not None and character.is_up):
            rest = character.long_rest
            return rest.minutes_rested if rest else toward_next_day[character.id]
        return None

    while play.minutes < start + minutes and all(c.is_alive for c in ticking()):
        if rest_again_at:
            begin_long_rests(play, [c for c in ticking() if c.id in resting], rest_again_at)
        for place in PLACES:
            left_there = [c for c in ticking() if c.left_resting == place and c.is_up]
            begin_long_rests(play, left_there, place)
        due = (m for c in ticking() for m in _deadlines(c, play.rules, rested(c)))
        step = min([start + minutes - play.minutes, *due])
        play.minutes += step
        for character in ticking():
            toward_next_day[character.id] = _count_down(play, character, step, rested(character))
        for stage in (_drain_wounds, _end_injuries, _end_long_rest):
            for character in ticking():
                if character.is_alive:
                    stage(play, character)
    if only is None and play.minutes > start:
        forget_saves(play)
        for c in list(play.characters.values()):
            if c.away and c.is_alive and not c.left_resting:
                play.update(c, minutes_missed=c.minutes_missed + play.minutes - start)


def _deadlines(character: Character, rules: Ruleset, rested: int | None) -> Iterator[int]:
    if rest := character.long_rest:
        yield minutes_to_lapse(rest, rules) if rested is None else minutes_to_finish(rest)
    for injury in character.injuries:
        if injury.minutes_to_drain is not None:
            yield injury.minutes_to_drain
        if injury.minutes_left is not None:
            yield injury.minutes_left
        if rested is not None and injury.rest_days_left is not None:
            yield injury.rest_days_left * DAY - rested


def _count_down(play: Play, character: Character, minutes: int, rested: int | None) -> int:
    """Gives the minutes that are left over toward the next day of rest."""
    rest = character.long_rest
    days_rested, minutes_rested = (0, 0) if rested is None else divmod(rested + minutes, DAY)
    if rest and rested is not None:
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
    return minutes_rested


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
