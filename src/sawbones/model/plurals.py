"""A pack's name, and the name of one of it."""

import re

_SINGULAR = (
    (r"(zomb|pix|nix|brown|gen|faer|valkyr|kelp|selk|hood)ies$", r"\1ie"),
    (r"ies$", "y"),
    (r"(l|ar|ie)ves$", r"\1f"),
    (r"(ss|x|ch|sh)es$", r"\1"),
    (r"(clop)es$", r"\1s"),
    (r"(?<!sha)(?<!dol)(m)en$", r"\1an"),
    (r"(?<![su])(?<!ri)(?<!ti)(?<!clop)s$", ""),
)


def count_in(name: str) -> str | None:
    """The `3` of `3 wolves`."""
    pack = re.fullmatch(r"(\d*d\d+|\d+) ?[x×]? (\D+)", name, re.IGNORECASE)
    return pack[1] if pack and (name.endswith("s") or is_plural(pack[2])) else None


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
