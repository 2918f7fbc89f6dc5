"""Where faces come from: the table's own dice first, then chance or a question."""

from collections.abc import Callable, Iterable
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
    "count",
    "hit points",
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
    asked_by: str = ""
    """The injury that calls for the die."""


Asking = bool | Callable[[Purpose], bool]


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
    """Uses the typed faces in order, then rolls the rest, or with `ask` raises `DieNeeded`.

    Where `ask` is a function, it picks the dice that are the table's. The others are always
    left to chance, so a seeded `chance` rolls them alike each time that a command is sent.
    `roll_rest` ends the questions, and keeps each typed face for the die that it answered.
    """

    def __init__(
        self,
        typed: Iterable[int] = (),
        *,
        chance: Random | None = None,
        ask: Asking = False,
        roll_rest: bool = False,
    ) -> None:
        self._typed = list(typed)[::-1]
        self._random = (chance or Random()).random
        self._is_the_tables = ask if callable(ask) else lambda _: True
        self._asks = bool(ask) and not roll_rest
        self._typed_for: list[Purpose] = []

    @property
    def unused(self) -> tuple[int, ...]:
        return tuple(reversed(self._typed))

    def roll(self, amount: Amount, purpose: Purpose) -> Roll:
        notation = parse(amount)
        faces: list[int] = []
        total = typed = 0
        is_the_tables = bool(notation.dice) and self._is_the_tables(purpose)
        for signed_sides in notation.dice:
            sides = abs(signed_sides)
            if is_the_tables and self._typed:
                face = self._next_typed(sides, purpose)
                typed += 1
            elif is_the_tables and self._asks:
                # Checks are one die each, so they are counted across rolls.
                position = len(faces) if purpose.target is None else self._in_a_row(purpose)
                raise DieNeeded(sides, purpose, notation.text, position)
            else:
                face = int(self._random() * sides) + 1
            faces.append(face)
            total += face if signed_sides > 0 else -face
        return Roll(purpose.reason, notation.text, tuple(faces), notation.total(total), typed)

    def _in_a_row(self, purpose: Purpose) -> int:
        return len(list(takewhile(purpose.__eq__, reversed(self._typed_for))))

    def _next_typed(self, sides: int, purpose: Purpose) -> int:
        self._typed_for.append(purpose)
        face = self._typed.pop()
        if face == 0 and sides == 100:
            return 100  # percentile dice show it as 00
        if not 1 <= face <= sides:
            raise BadInput(
                f"A d{sides} ({purpose.reason}) cannot show {face}."
                f" Give 1 to {sides}, one value for each die."
            )
        return face
