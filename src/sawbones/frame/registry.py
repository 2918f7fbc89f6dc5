"""`@rule` ties a command to its function, its preconditions and who may use it, in one place."""

from collections.abc import Callable
from typing import Literal, TypeVar

from msgspec import Struct

from sawbones.frame.precondition import Precondition, first_unmet
from sawbones.model.character import Character
from sawbones.model.commands import Command
from sawbones.model.party import Party

F = TypeVar("F", bound=Callable[..., None])

Players = Literal["own", "ally", "heir"]
"""Whom a player may aim it at: their own characters, any PC, or a hireling to take over."""


class Rule(Struct, frozen=True):
    play: Callable[..., None]
    """Takes the `Play`, the command, and the targets."""
    preconditions: tuple[Precondition, ...]
    players: Players | None
    in_group: Callable[[Character], bool]
    """Who belongs to `party` or `goblins`, before the preconditions leave some out."""
    reads_encounters: bool


RULES: dict[type[Command], Rule] = {}


def rule(
    command: type[Command],
    *preconditions: Precondition,
    players: Players | None = None,
    in_group: Callable[[Character], bool] = lambda who: who.is_alive and not who.away,
    reads_encounters: bool = False,
) -> Callable[[F], F]:
    def declare(play: F) -> F:
        RULES[command] = Rule(play, preconditions, players, in_group, reads_encounters)
        return play

    return declare


def allows(party: Party, character: Character, command: type[Command]) -> bool:
    return first_unmet(party, character, RULES[command].preconditions) is None


def require(party: Party, character: Character, command: type[Command]) -> None:
    if unmet := first_unmet(party, character, RULES[command].preconditions):
        raise unmet.refusal(party, character)
