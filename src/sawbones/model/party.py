"""The whole game at one moment."""

from sawbones.model.character import Character
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import Count, Stored


class Party(Stored, frozen=True):
    rules: Ruleset
    characters: tuple[Character, ...] = ()
    """In roster order, which is the order of their ids."""
    minutes: Count = 0
    in_fight: bool = False
    last_id: Count = 0
    """Undo leaves this alone: no claim or late answer can ever reach a newcomer by mistake."""


class Settings(Stored, frozen=True):
    """How the table likes to play. These are no part of the story, so undo passes them by."""

    odds_for_players: bool = True
    gm_rolls_dice: bool = False
    own_dice: frozenset[Count] = frozenset()
    """The characters whose players roll physical dice."""
