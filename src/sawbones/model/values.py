"""Reads what `set` was given, as a script sends it or as a GM types it."""

import re

from sawbones.dice.notation import plain_signs
from sawbones.errors import BadInput, quoted
from sawbones.model.commands import Value
from sawbones.model.names import ONE_TO_TEN, sentence_case

_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
_SPELT = ("none", *ONE_TO_TEN)


def as_number(value: Value, what: str, now: int, span: range, higher: str = "") -> int:
    """A whole number, or with a sign a change to `now`. `higher` is the way past the top."""
    number = None
    if type(value) is int:
        number = value + now * (value < 0)
    elif typed := re.fullmatch(r"([+-]?) ?([0-9]{1,9})", plain_signs(str(value)).strip()):
        number = int(typed[1] + typed[2]) + now * bool(typed[1])
    if number is None or number not in span:
        wanted = f"a whole number from {span[0]} to {span[-1]:,}"
        given = quoted(value) if number is None else f"{number:,}"
        way_on = f" {higher}" if higher and number and number > span[-1] else ""
        raise BadInput(f"{sentence_case(what)} must be {wanted}, not {given}.{way_on}")
    return number


def as_flag(value: Value, what: str) -> bool:
    if (word := str(value).strip().lower()) not in _YES + _NO:
        raise BadInput(f"{sentence_case(what)} must be yes or no, not {quoted(value)}.")
    return word in _YES


def as_numbers(value: Value, what: str) -> list[int]:
    """`3,1`, `three and one` or `none`."""
    words = [word for word in re.findall(r"[^,\s]+", str(value).lower()) if word != "and"]
    if not all(word in _SPELT or re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise BadInput(f"Give the {what} as numbers like 3, 1, or none; not {quoted(value)}.")
    return list(filter(None, (_SPELT.index(w) if w in _SPELT else int(w) for w in words)))
