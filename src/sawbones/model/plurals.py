"""A pack's name, and the name of one of it."""

import re

from sawbones.dice.notation import Amount, dice_of_range, plain_signs
from sawbones.errors import BadInput, quoted
from sawbones.model.names import ONE_TO_TEN

_IN_WORDS = {word: str(number) for number, word in enumerate(ONE_TO_TEN[1:], 2)} | {
    "a pair of": "2",
    "a dozen": "12",
}
_COUNT = r"\d{1,9} ?(?:-|to|or) ?\d{1,9}|\d*d\d+(?:[-+]\d+)?|\d+"
_COUNT_FIRST = rf"(?i)(?P<count>{_COUNT}|{'|'.join(_IN_WORDS)}) ?[x×]? (?P<kind>\D+)"
_COUNT_LAST = rf"(?i)(?P<kind>\D+) \((?P<count>{_COUNT})\)"
_TIMES = r"(?i)(?P<kind>\D+) \(?[x×] ?(?P<count>\d*d\d+|\d+)\)?"
_SINGULAR = (
    (r"(zomb|pix|nix|brown|gen|faer|valkyr|kelp|selk|hood)ies$", r"\1ie"),
    (r"ies$", "y"),
    (r"(l|ar|ie)ves$", r"\1f"),
    (r"(ss|x|ch|sh)es$", r"\1"),
    (r"(clop)es$", r"\1s"),
    (r"(?<!sha)(?<!dol)(m)en$", r"\1an"),
    (r"(?<![su])(?<!ri)(?<!ti)(?<!clop)s$", ""),
)


def without_count(name: str, count: Amount | None, where: str) -> str:
    """`3 wolves` would be one creature, so its count must be given as well, or instead."""
    if not (pack := _pack_in(name)):
        return name
    number, kind = pack
    if count is None:
        raise BadInput(
            f"{quoted(name)} seems to say how many. Give {number} {where},"
            " or 1 if it is one creature."
        )
    return kind if number == str(count).lower() else name


def _pack_in(name: str) -> tuple[str, str] | None:
    if pack := re.fullmatch(_TIMES, text := plain_signs(" ".join(name.split()))):
        return pack["count"].lower(), pack["kind"]
    pack = re.fullmatch(_COUNT_FIRST, text) or re.fullmatch(_COUNT_LAST, text)
    if not pack or not (is_plural(pack["kind"]) or (name[0].isdecimal() and name.endswith("s"))):
        return None
    written = pack["count"].lower()
    return _IN_WORDS.get(written) or dice_of_range(written) or written, pack["kind"]


def is_plural(name: str) -> bool:
    return one_of(name) != name or _singular(name) != name


def one_of(name: str) -> str:
    """`swarms of rats` and `men-at-arms` have their plural in front."""
    head, *rest = re.split(r"(?i)([- ](?:of|at)[- ]|,| \()", name, maxsplit=1)
    return "".join([_singular(head), *rest])


def _singular(name: str) -> str:
    for ending, replacement in _SINGULAR:
        if plural := re.search(ending, name, re.IGNORECASE):
            one = plural.expand(replacement)
            return name[: plural.start()] + (one.upper() if plural[0].isupper() else one)
    return name
