"""What may be a name, and how one is found from what was typed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from sawbones import limits
from sawbones.errors import BadInput, UnknownName, quoted

ONE_TO_TEN = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TURNS_TEXT_AROUND = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Unicode counts these as letters of their own, so `fold` finds no accent to set aside.
_ON_AN_ENGLISH_KEYBOARD = str.maketrans("łøđðħ\u0131", "loddhi") | str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th"}
)


@lru_cache(maxsize=4 * limits.CHARACTERS)
def fold(text: str) -> str:
    """The text with letter case, accents and spare spaces set aside."""
    letters = unicodedata.normalize("NFKD", " ".join(text.split())).casefold()
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


def is_control(letter: str) -> bool:
    return (
        unicodedata.category(letter) in {"Cc", "Cs"}
        or unicodedata.bidirectional(letter) in _TURNS_TEXT_AROUND
    )


def plain_text(text: str, longest: int = limits.NOTE_LENGTH) -> str:
    """One tidy line that is safe to print."""
    line = " ".join(text.split())
    if len(line) > longest:
        raise BadInput(f"{quoted(line)} is too long. Keep it to {longest:,} letters.")
    if not line.isprintable() and any(map(is_control, line)):
        raise BadInput(f"{quoted(line)} holds a control character. Use plain text.")
    return line


def valid_name(text: str) -> str:
    name = plain_text(text, limits.NAME_LENGTH)
    if not fold(name).strip() or name.startswith("-"):
        raise BadInput(f"{quoted(text)} will not do as a name. Start it with a letter or digit.")
    return name


def listed(words: Iterable[str], conjunction: str = "and", most: int = 12) -> str:
    *others, last = list(words) or [""]
    if len(others) >= most:
        others, last = others[: most - 1], f"{len(others) - most + 2} more"
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def begins(name: str, start: str) -> bool:
    """A number is whole: Goblin-10 does not begin with Goblin-1. Both are folded."""
    seam = name[len(start) - 1 : len(start) + 1]
    return bool(start) and name.startswith(start) and not re.fullmatch(r"\d\d", seam)


def pick(typed: str, names: Sequence[str], what: str) -> str:
    """The exact name wins, then the only one that begins so, then a looser spelling of one."""
    if typed in names:
        return typed
    wanted = fold(typed[: 2 * limits.NAME_LENGTH])
    fitting = [name for name in names if begins(fold(name), wanted)]
    fitting = [name for name in fitting if fold(name) == wanted] or fitting
    if not fitting and _letters(wanted):
        fitting = [name for name in names if _letters(fold(name)) == _letters(wanted)]
    if not fitting and wanted.isalpha():
        fitting = [name for name in names if wanted in fold(name).split()]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise BadInput(f"{quoted(typed)} could be {listed(fitting, 'or')}. Say which.")
    way_on = f"Choose {listed(names, 'or', most=30)}." if names else "There is none yet."
    raise UnknownName(f"There is no {what} called {quoted(typed)}. {way_on}", typed)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).translate(_ON_AN_ENGLISH_KEYBOARD)
