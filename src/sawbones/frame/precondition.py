"""What a command can ask of its target. Refusals and offers both come from these."""

from collections.abc import Callable

from msgspec import Struct

from sawbones.errors import Refused
from sawbones.model.character import Character
from sawbones.model.commands import Command
from sawbones.model.party import Party

Question = Callable[[Party, Character], object]


class Precondition(Struct, frozen=True):
    is_met: Question
    refusal: Callable[[Party, Character], Refused]


def unless(
    is_met: Question, reason: str, remedy: Callable[[str], Command | None] = lambda name: None
) -> Precondition:
    return Precondition(
        is_met, lambda _, who: Refused(reason.format(who.name), remedy=remedy(who.name))
    )


def first_unmet(
    party: Party, character: Character, preconditions: tuple[Precondition, ...]
) -> Precondition | None:
    for precondition in preconditions:
        if not precondition.is_met(party, character):
            return precondition
    return None
