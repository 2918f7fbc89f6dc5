"""The two ways off one's feet, whatever the cause."""

from typing import Literal

from sawbones.model.character import Character, State
from sawbones.model.events import Died, Dropped, PicksClosed
from sawbones.model.pending import GearQuestion, Pending, RerollOffer, RestPicks
from sawbones.rules.play import Play

OFF_THEIR_FEET = {
    "hp": 0,
    "loses_next_action": False,
    "called_to_rest": False,
    "picks_set_aside": None,
    "saved": None,
}


def drop(play: Play, character: Character) -> Character:
    """At 0 HP a PC is down, with the fate unknown, and loses any picks of a short rest."""
    pending = unsettled_injury(character)
    down = play.change(character, Dropped(), state=State.DOWN, pending=pending, **OFF_THEIR_FEET)
    if isinstance(rest := character.picks_set_aside or character.pending, RestPicks):
        play.tell(PicksClosed(rest.picks, forfeited=True), down)
    return down


def die(
    play: Play, character: Character, cause: Literal["damage", "death check", "wound", "fiat"]
) -> Character:
    """The dead owe no choice, and do not tick, rest or heal."""
    return play.change(
        character, Died(cause), state=State.DEAD, pending=None, long_rest=None, **OFF_THEIR_FEET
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
