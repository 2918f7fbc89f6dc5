"""Amounts as players write them: `7`, `2d6+3`, `d8`, `1D4 - 1`, `4d6/2`."""

import re
from functools import lru_cache

from msgspec import Struct

from sawbones import limits
from sawbones.errors import BadInput, quoted

Amount = int | str

_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys(
        "\N{MINUS SIGN}\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{FIGURE DASH}\N{EN DASH}\N{EM DASH}"
        "\N{HORIZONTAL BAR}\N{SMALL HYPHEN-MINUS}\N{FULLWIDTH HYPHEN-MINUS}",
        "-",
    )
    | {"\N{FULLWIDTH PLUS SIGN}": "+"}
)
_AMOUNT = re.compile(r"(?:\((.*)\)|(.*?))\s*(/\s*2)?", re.DOTALL)
_TERM = re.compile(r"\s*(\+\s*-|-\s*\+|[+-]?)\s*(?:([0-9]*)[dD]([0-9]+)|([0-9]+))\s*")
_RANGE = re.compile(r"\(?\s*([0-9]+)\s*(?:-|to|or)\s*([0-9]+)[\s)]*(/\s*2)?", re.IGNORECASE)
_LONGEST = 200


class Notation(Struct, frozen=True):
    text: str
    dice: tuple[int, ...]
    """The sides of each die as written, negative for one that is subtracted."""
    bonus: int
    halved: bool = False

    def total(self, dice_sum: int) -> int:
        """What the amount comes to: never below 0, and halved last, rounding down."""
        return max(dice_sum + self.bonus, 0) // (2 if self.halved else 1)

    @property
    def lowest(self) -> int:
        return self.total(sum(min(sides, 1) for sides in self.dice))

    @property
    def highest(self) -> int:
        return self.total(sum(max(sides, -1) for sides in self.dice))


def plain_signs(text: str) -> str:
    """With each typeset minus or dash as the keyboard's own."""
    return text.translate(_PLAIN_SIGNS)


@lru_cache(maxsize=512)
def parse(amount: Amount) -> Notation:
    written = str(amount)
    if len(written) > _LONGEST or not (whole := _AMOUNT.fullmatch(plain_signs(written).strip())):
        raise _malformed(written)
    terms = _terms(whole[1] or whole[2] or "", written)
    dice: tuple[int, ...] = ()
    bonus, tidy = 0, ""
    for term in terms:
        sign = -1 if "-" in term[1] else 1
        tidy += ("-" if sign < 0 else "+") + (term[4] or f"{term[2]}d{term[3]}")
        if term[4]:
            bonus += sign * int(term[4])
            continue
        count, sides = int(term[2] or 1), int(term[3])
        if not (0 < count <= limits.DICE_PER_ROLL - len(dice) and 0 < sides <= limits.DIE_SIDES):
            raise BadInput(
                f"{quoted(written)} cannot be rolled. Use 1 to {limits.DICE_PER_ROLL} dice"
                f" of 1 to {limits.DIE_SIDES:,} sides."
            )
        dice += (sign * sides,) * count
    if tidy.startswith("-"):
        raise BadInput(f"{quoted(written)} is negative. Give an amount of 0 or more.")
    tidy = tidy.removeprefix("+")
    if max(Notation(tidy, dice, bonus).highest, -bonus) > limits.NUMBER:
        raise BadInput(f"{quoted(written)} is too large. Amounts go up to {limits.NUMBER:,}.")
    if whole[3]:
        tidy = f"({tidy})/2" if len(terms) > 1 else f"{tidy}/2"
    return Notation(tidy, dice, bonus, halved=bool(whole[3]))


def refuse_range(amount: Amount) -> None:
    if dice := dice_of_range(amount):
        raise BadInput(f"{quoted(str(amount))} looks like a range. Give its dice, like {dice}.")


def dice_of_range(amount: Amount) -> str | None:
    """Adventures print 2d4 as `2-8`, which as a sum is 0."""
    ends = _RANGE.fullmatch(plain_signs(str(amount)[:_LONGEST]).strip())
    if not ends or (low := int(ends[1])) >= (high := int(ends[2])):
        return None
    return f"({_dice_from(low, high)})/2" if ends[3] else _dice_from(low, high)


def _dice_from(low: int, high: int) -> str:
    if low and not high % low and high // low in (3, 4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}"
    return f"1d{high - low + 1}" + (f"{low - 1:+}" if low != 1 else "")


def _terms(text: str, written: str) -> list[re.Match[str]]:
    terms: list[re.Match[str]] = []
    position = 0
    while not terms or position < len(text):
        term = _TERM.match(text, position)
        if term is None or (terms and not term[1]):
            raise _malformed(written)
        terms.append(term)
        position = term.end()
    return terms


def _malformed(text: str) -> BadInput:
    return BadInput(f"{quoted(text)} is not an amount. Give a whole number or dice, like 2d6+3.")
