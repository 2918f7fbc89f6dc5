"""How injuries end, apart from time."""

from typing import Literal

from msgspec.structs import replace

from sawbones.errors import BadInput, Refused, quoted
from sawbones.frame.registry import rule
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.events import Annotated, InjuryEnded, Tended
from sawbones.model.injury import Injury
from sawbones.model.injury_table import Festering
from sawbones.model.names import fold, listed, plain_text
from sawbones.model.terms import DAY, MEANS, Means, cure_names
from sawbones.rules.helping import give_help
from sawbones.rules.injuries import with_injury
from sawbones.rules.play import Play
from sawbones.rules.preconditions import ALIVE, FREE, INJURED, UNTENDED
from sawbones.rules.stats import max_hp


@rule(commands.Cure, ALIVE, FREE, INJURED, players="ally")
def cure(play: Play, command: commands.Cure, character: Character) -> None:
    """One casting or repair ends one injury that it can mend, and heals no hit points."""
    named = _named(character, command.injury)
    fitting = [injury for injury in named if command.means in injury.cures]
    if not fitting:
        what_can = "; ".join(
            f"{injury.name} needs {listed(_remedies(injury), 'or')}" for injury in named[:6]
        )
        raise Refused(f"That is beyond {MEANS[command.means]}: {what_can}.")
    injury = _only(fitting, character)
    give_help(play, "cures", [character], command.by, command.spend)
    end_injury(play, play.latest(character), injury, command.means)


def _remedies(injury: Injury) -> list[str]:
    remedies = cure_names(injury.cures)
    if injury.rest_days_left is not None:
        remedies.append("rest")
    elif injury.minutes_left is not None:
        remedies.append("time")
    elif injury.is_untended:
        remedies.append("tending")
    return remedies or [MEANS["fiat"]]


def end_injury(
    play: Play, character: Character, injury: Injury, by: Means | Literal["time", "rest", "tending"]
) -> Character:
    """An injury that ends gives back the maximum HP that it took, but no hit points."""
    others = tuple(other for other in character.injuries if other.id != injury.id)
    restored = max_hp(replace(character, injuries=others)) if injury.is_wound else None
    return play.change(character, InjuryEnded(injury.name, by, restored), injuries=others)


@rule(commands.Tend, ALIVE, FREE, UNTENDED, players="ally")
def tend(play: Play, command: commands.Tend, character: Character) -> None:
    """An apothecary's care cures Pestilent Wounds 1d3 days later. One roll covers them all."""
    give_help(play, "tends", [character], command.by)
    wounds = [injury for injury in character.injuries if injury.is_untended]
    assert isinstance(wounds[0].terms, Festering)
    roll = play.roll(wounds[0].terms.tending_days, "tending", character, wounds[0].name)
    minutes = max(1, roll.total) * DAY
    for wound in wounds:
        tended = replace(wound, minutes_left=minutes)
        character = play.update(character, injuries=with_injury(character, tended))
    play.tell(Tended(roll, play.minutes + minutes), character)


@rule(commands.Annotate, INJURED, FREE, players="own")
def annotate(play: Play, command: commands.Annotate, character: Character) -> None:
    """A note changes nothing in play."""
    named = _named(character, command.injury)
    injury = named[-1] if command.injury is None else _only(named, character)
    note = plain_text(command.note)
    injuries = with_injury(character, replace(injury, note=note))
    play.change(character, Annotated(injury.name, note), injuries=injuries)


def _named(character: Character, wanted: int | str | None) -> list[Injury]:
    injuries = list(character.injuries)
    if wanted is None:
        return injuries
    text = fold(str(wanted))
    found = (
        [i for i in injuries if text == str(i.id)]
        or [i for i in injuries if text in (fold(i.name), i.terms.key)]
        or [i for i in injuries if f" {text}" in f" {fold(i.name)}"]
    )
    if not found:
        raise BadInput(
            f"{character.name} has no injury {quoted(wanted)}. Choose {_with_ids(injuries)}."
        )
    return found


def _only(injuries: list[Injury], character: Character) -> Injury:
    if len(injuries) > 1:
        raise BadInput(
            f"Say which of {character.name}'s injuries, by its number: {_with_ids(injuries)}."
        )
    return injuries[0]


def _with_ids(injuries: list[Injury]) -> str:
    return listed((f"{injury.id} ({injury.name})" for injury in injuries), "or")
