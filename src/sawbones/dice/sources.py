"""Where faces come from: the table's own dice first, then chance or a question."""

from collections.abc import Iterable
from itertools import takewhile
from random import Random
from typing import Literal, Protocol

from msgspec import Struct

from sawbones.dice.notation import Amount, parse
from sawbones.errors import BadInput, SawbonesError

Reason = Literal[
    "damage",
    "healing",
    "amount",
    "check",
    "death check",
    "Luck save",
    "minutes",
    "injury table",
    "extent",
    "severity",
    "attribute",
    "loss",
    "days",
    "drain",
    "escape",
    "miss chance",
    "tending",
    "long rest",
]


class Purpose(Struct, frozen=True):
    """Why a roll is wanted. With a `target`, all that matters is whether it is at most that."""

    reason: Reason
    who: str = ""
    attribute: str | None = None
    target: int | None = None


class Roll(Struct, frozen=True):
    reason: Reason
    notation: str
    faces: tuple[int, ...]
    total: int
    typed: int = 0
    """How many of the faces, from the first, were rolled at the table."""


class DiceSource(Protocol):
    def roll(self, amount: Amount, purpose: Purpose) -> Roll: ...


class DieNeeded(SawbonesError):
    """Asking was on, and the typed dice ran out. Send the command again with one more."""

    def __init__(self, sides: int, purpose: Purpose, notation: str, position: int) -> None:
        super().__init__(f"A d{sides} is needed for: {purpose.reason}.")
        self.sides = sides
        self.purpose = purpose
        self.notation = notation
        self.position = position


class Dice:
    """Uses the typed faces in order, then rolls the rest, or with `ask` raises `DieNeeded`."""

    def __init__(
        self, typed: Iterable[int] = (), *, chance: Random | None = None, ask: bool = False
    ) -> None:
        self._typed = list(typed)[::-1]
        self._random = (chance or Random()).random
        self._ask = ask
        self._typed_for: list[Purpose] = []

    @property
    def unused(self) -> tuple[int, ...]:
        return tuple(reversed(self._typed))

    def roll(self, amount: Amount, purpose: Purpose) -> Roll:
        notation = parse(amount)
        faces: list[int] = []
        total, typed = notation.bonus, 0
        for signed_sides in notation.dice:
            sides = abs(signed_sides)
            if self._typed:
                face = self._next_typed(sides, purpose)
                typed += 1
            elif self._ask:
                # Checks are one die each, so they are counted across rolls.
                position = len(faces) if purpose.target is None else self._in_a_row(purpose)
                raise DieNeeded(sides, purpose, notation.text, position)
            else:
                face = int(self._random() * sides) + 1
            faces.append(face)
            total += face if signed_sides > 0 else -face
        return Roll(purpose.reason, notation.text, tuple(faces), max(total, 0), typed)

    def _in_a_row(self, purpose: Purpose) -> int:
        return len(list(takewhile(purpose.__eq__, reversed(self._typed_for))))

    def _next_typed(self, sides: int, purpose: Purpose) -> int:
        self._typed_for.append(purpose)
        face = self._typed.pop()
        if not 1 <= face <= sides:
            raise BadInput(
                f"A d{sides} ({purpose.reason}) cannot show {face}."
                f" Give 1 to {sides}, one value for each die."
            )
        return face
