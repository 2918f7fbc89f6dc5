"""What a roster's cells mean, and how text is kept from becoming a formula."""

import re

from sawbones.errors import BadInput, quoted

_WHOLE = r"\+?([0-9]{1,9})(?:[.,]0{1,2})?"
_MODIFIER = r"(?: ?\( ?[-+\N{MINUS SIGN}\N{EN DASH}]? ?[0-9]+ ?\))?"
_POOL = re.compile(rf"{_WHOLE}(?: ?(?:/|of) ?{_WHOLE})?(?: ?hp)?{_MODIFIER}", re.IGNORECASE)
_USES = re.compile(r"(.+?)(?: ?[:=(] ?| x ?| )([0-9][0-9./ ]*(?:of [0-9]+)?)\)?", re.IGNORECASE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d+-[a-z]{3}|[a-z]{3}-\d+|\d+/\d+/\d+", re.IGNORECASE)
_BLANKS = ("", "-", "\N{EN DASH}", "\N{EM DASH}", "n/a", "na", "none", "null")
_FORMULA = re.compile(r"'*[-=+@]")


def is_blank(cell: str) -> bool:
    return cell.strip().lower() in _BLANKS


def pool(cell: str) -> tuple[int, int | None]:
    """`12`, `12.0` and `13 (+1)` give a number; `12/20` gives a maximum too."""
    text = " ".join(cell.split())
    if match := _POOL.fullmatch(text):
        return int(match[1]), int(match[2]) if match[2] else None
    if _DATE.fullmatch(text):
        raise BadInput(
            f"{quoted(text)} is a date; the spreadsheet changed it. Retype it as 12 of 20"
        )
    raise BadInput(f"{quoted(text)} is not a whole number like 12, 12/20 or 13 (+1)")


def flag(cell: str) -> bool:
    text = cell.strip().lower()
    if text not in ("yes", "y", "true", "1", "x", "no", "n", "false", "0"):
        raise BadInput(f"{quoted(cell)} is neither yes nor no")
    return text in ("yes", "y", "true", "1", "x")


def uses(cell: str) -> list[tuple[str, str]]:
    """`Adaptable:4; Rage (1/2)` as names and uses. An item with no number has no uses."""
    items = re.split(r"[;\n]" if re.search(r"[;\n]", cell) else ",", unguarded(cell))
    pairs = []
    for item in filter(None, (" ".join(item.split()) for item in items)):
        match = _USES.fullmatch(item[:200])
        pairs.append((match[1], match[2]) if match else (item, ""))
    return pairs


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
