"""The two ways off one's feet, whatever the cause."""

from typing import Literal

from sawbones.model.character import Character, State
from sawbones.model.events import Died, Dropped
from sawbones.model.pending import GearQuestion, Pending, RerollOffer
from sawbones.rules.play import Play


def drop(play: Play, character: Character) -> Character:
    return play.change(
        character,
        Dropped(),
        hp=0,
        state=State.DOWN,
        loses_next_action=False,
        called_to_rest=False,
        pending=unsettled_injury(character),
    )


def die(
    play: Play, character: Character, cause: Literal["damage", "death check", "wound", "fiat"]
) -> Character:
    return play.change(
        character,
        Died(cause),
        hp=0,
        state=State.DEAD,
        loses_next_action=False,
        called_to_rest=False,
        pending=None,
        long_rest=None,
    )


def unsettled_injury(character: Character) -> Pending | None:
    """The one kind of choice that outlasts a fall or a rise: no injury is dodged that way."""
    match character.pending:
        case GearQuestion():
            return character.pending
        case RerollOffer(at_stake=row) if row:
            return character.pending
        case _:
            return None
