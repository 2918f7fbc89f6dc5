"""The whole game at one moment."""

from sawbones.model.character import Character
from sawbones.model.commands import Add
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import Count, Name, Stored


class PreparedEncounter(Stored, frozen=True):
    """Monsters as the adventure prints them, with their dice not rolled yet."""

    title: Name
    monsters: tuple[Add, ...]


class Party(Stored, frozen=True):
    rules: Ruleset
    characters: tuple[Character, ...] = ()
    """In roster order, which is the order of their ids."""
    minutes: Count = 0
    in_fight: bool = False
    last_id: Count = 0
    """Undo leaves this alone: no claim or late answer can ever reach a newcomer by mistake."""
    departed: tuple[Name, ...] = ()
    """Names that have left the roster, and must never be read as the start of another."""
    encounters: tuple[PreparedEncounter, ...] | None = None
    """By title. None where they were not read: there may be hundreds, and few commands care."""


class Settings(Stored, frozen=True):
    """How the table likes to play. These are no part of the story, so undo passes them by."""

    odds_for_players: bool = True
    gm_rolls_dice: bool = False
    own_dice: frozenset[Count] = frozenset()
    """The characters whose players roll physical dice."""
