"""Amounts as players write them: `7`, `2d6+3`, `d8`, `1D4 - 1`."""

import re
from functools import lru_cache

from msgspec import Struct

from sawbones import limits
from sawbones.errors import BadInput, quoted

Amount = int | str

_TERM = re.compile(r"\s*([+-]?)\s*(?:([0-9]*)[dD]([0-9]+)|([0-9]+))\s*")
_LONGEST = 200


class Notation(Struct, frozen=True):
    text: str
    dice: tuple[int, ...]
    """The sides of each die as written, negative for one that is subtracted."""
    bonus: int
    lowest: int
    highest: int


@lru_cache(maxsize=512)
def parse(amount: Amount) -> Notation:
    text = str(amount)
    if len(text) > _LONGEST:
        raise _malformed(text)
    dice: tuple[int, ...] = ()
    bonus = lowest = highest = position = 0
    while position == 0 or position < len(text):
        term = _TERM.match(text, position)
        if term is None or (position and not term[1]):
            raise _malformed(text)
        sign, count, sides, number = term.groups()
        if sign == "-" and position == 0:
            raise BadInput(f"{quoted(text)} is negative. Give an amount of 0 or more.")
        position = term.end()
        if number:
            bonus += int(sign + number)
            continue
        count, sides = int(count or 1), int(sides)
        if not (0 < count <= limits.DICE_PER_ROLL - len(dice) and 0 < sides <= limits.DIE_SIDES):
            raise BadInput(
                f"{quoted(text)} cannot be rolled. Use 1 to {limits.DICE_PER_ROLL} dice"
                f" of 1 to {limits.DIE_SIDES:,} sides."
            )
        if sign == "-":
            dice += (-sides,) * count
            lowest, highest = lowest - count * sides, highest - count
        else:
            dice += (sides,) * count
            lowest, highest = lowest + count, highest + count * sides
    if max(highest + bonus, -bonus) > limits.NUMBER:
        raise BadInput(f"{quoted(text)} is too large. Amounts go up to {limits.NUMBER:,}.")
    tidy = "".join(text.lower().split())
    return Notation(tidy, dice, bonus, max(0, lowest + bonus), max(0, highest + bonus))


def _malformed(text: str) -> BadInput:
    return BadInput(f"{quoted(text)} is not an amount. Give a whole number or dice, like 2d6+3.")
