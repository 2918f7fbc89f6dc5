"""What a roster's cells mean, and how text is kept from becoming a formula."""

import re
from collections.abc import Iterable

from sawbones import limits
from sawbones.dice.notation import parse, plain_signs, refuse_range
from sawbones.errors import BadInput, quoted

_WHOLE = r"\+?(\d{1,9})(?:[.,]0{1,2})?"
# A modifier has a sign. Without one, `12 (20)` may as well be a maximum.
_MODIFIER = r"(?: ?[(\[] ?(?:[-+] ?\d+|0) ?[)\]])?"
_POOL = re.compile(rf"{_WHOLE}(?: ?(?:/|of) ?{_WHOLE})?(?: ?hp)?{_MODIFIER}", re.IGNORECASE)
_USES = re.compile(
    r"(.+?)(?: ?[:=(] ?| [-x\N{MULTIPLICATION SIGN}] ?| )(\d[\d./ ]*?(?:of \d+)?)"
    r"(?: ?(?:x|uses?))?(?: ?(?:/|per) ?(?:day|rest))?\)?",
    re.IGNORECASE,
)
_DICE = r"\d*d\d[\dd+/ -]*"
_WITH_HIT_DICE = re.compile(
    rf"(\d[^(\[]*?) ?[(\[] ?{_DICE}[)\]](?: ?hp)?|{_DICE}[(\[] ?(\d+(?: ?hp)?) ?[)\]]",
    re.IGNORECASE,
)
_YES = ("yes", "y", "true", "1", "x", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}")
_NO = ("no", "n", "false", "0")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d+-[a-z]{3}|[a-z]{3}-\d+|\d+/\d+/\d+", re.IGNORECASE)
_BLANKS = ("", "-", "\N{EN DASH}", "\N{EM DASH}", "n/a", "na", "none", "null")
_ASIDE = re.compile(
    r"#(?!\d)|//|```|(?:(?:grand |party |sub)?totals?|sum|average):?$", re.IGNORECASE
)


def is_blank(cell: str) -> bool:
    return cell.strip().lower() in _BLANKS


def is_aside(cell: str) -> bool:
    """Whether a row that starts so is a comment or a sum, and no character."""
    return bool(_ASIDE.match(cell.strip()))


def pool(cell: str) -> tuple[int, int | None]:
    """`12`, `12.0` and `13 (+1)` give a number; `12/20` gives a maximum too."""
    text = _tidy(cell)
    if match := _POOL.fullmatch(text):
        return int(match[1]), int(match[2]) if match[2] else None
    _refuse_date(text, "12 of 20")
    raise BadInput(f"{quoted(text)} is not a whole number like 12, 12/20 or 13 (+1)")


def check_number(cell: str) -> None:
    """Where dice may stand, they are the way on from a range, and from the date that it became."""
    if not _POOL.fullmatch(text := _tidy(cell)):
        refuse_range(text)
        _refuse_date(text, "a number or dice, like 2d4")
        raise BadInput(f"{quoted(text)} is not a whole number, or dice like 2d4")


def _refuse_date(text: str, instead: str) -> None:
    if _DATE.fullmatch(text):
        changed = f"{quoted(text)} is a date; the spreadsheet changed it."
        raise BadInput(f"{changed} Retype it as {instead}")


def without_hit_dice(cell: str) -> str:
    """The `18` of `18 (4d8)`."""
    match = _WITH_HIT_DICE.fullmatch(_tidy(cell)[:200])
    return match[1] or match[2] if match else cell


def at_least_zero(cell: str) -> str:
    """Other trackers count hit points below 0, where ours stop."""
    return re.sub(r"^- ?\d+(?![\d.,]|-)", "0", _tidy(cell))


def are_dice(cell: str) -> bool:
    return bool(re.match(r"(?i)\(?\d*d\d", cell))


def dice(cell: str) -> str:
    return parse(re.sub(r"(?i)\s*hp$", "", cell)).text


def flag(cell: str) -> bool:
    text = cell.strip().lower()
    if text not in _YES + _NO + _BLANKS:
        raise BadInput(f"{quoted(cell)} is neither yes nor no")
    return text in _YES


def are_flags(column: Iterable[str]) -> bool:
    filled = {cell.strip().lower() for cell in column} - set(_BLANKS)
    return bool(filled) and filled <= {*_YES, *_NO}


def _tidy(cell: str) -> str:
    return plain_signs(" ".join(cell.split()))


def uses(cell: str) -> list[tuple[str, str]]:
    """`Adaptable:4; Rage (1/2)` as names and uses. An item with no number has no uses."""
    items = re.split(r"[;\n]" if re.search(r"[;\n]", cell) else ",", cell)
    if len(items) > 2 * limits.ABILITIES:
        raise BadInput(f"a character has up to {limits.ABILITIES} abilities")
    pairs = []
    for item in filter(None, (" ".join(item.split()) for item in items)):
        match = _USES.fullmatch(item[:200])
        pairs.append((match[1], match[2]) if match else (item, ""))
    return pairs


def guarded(text: str) -> str:
    """An apostrophe keeps text from being taken for a formula, a comment or a sum."""
    return f"'{text}" if _needs_guard(text) else text


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _needs_guard(cell) else cell


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    return bare.startswith(("=", "+", "-", "@")) or is_aside(bare)
