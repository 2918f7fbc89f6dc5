"""Reads the words typed after a command as the values of its fields."""

import re
from typing import Any

from msgspec import inspect

from sawbones.dice.notation import plain_signs
from sawbones.errors import BadInput, quoted
from sawbones.model.names import fold, pick
from sawbones.model.terms import ATTRIBUTES, MEANS
from sawbones.model.validation import bare

PAIRS = {"abilities": ("--ability", "NAME:USES"), "spells": ("--spells", "LEVEL:USES")}
_SHORT_FOR = {long: short for short, long in ATTRIBUTES.items()} | {
    "m": "minutes",
    "mins": "minutes",
    "hrs": "hours",
    "cast": "act",
    **{fold(name): means for means, name in MEANS.items()},
}
_NO_ATTRIBUTE = {
    "luck": "Luck is rolled with save, not as a check.",
    "initiative": "Initiative is an attribute's check: add --for initiative.",
}


def keywords_of(info: inspect.Type) -> list[str]:
    match bare(info):
        case inspect.LiteralType(values=values):
            return [str(value) for value in values]
        case inspect.UnionType(types=types):
            return [keyword for each in types for keyword in keywords_of(each)]
        case inspect.ListType(item_type=item):
            return keywords_of(item)
        case _:
            return []


def takes_a_list(info: inspect.Type) -> bool:
    match bare(info):
        case inspect.UnionType(types=types):
            return any(map(takes_a_list, types))
        case other:
            return isinstance(other, inspect.ListType)


def is_attribute(typed: str) -> bool:
    words = (*ATTRIBUTES.values(), *_NO_ATTRIBUTE)
    return any(word.startswith(fold(typed)) for word in words)


def value_of(field: inspect.Field, typed: Any) -> Any:
    if field.name in PAIRS:
        return _pairs(typed, *PAIRS[field.name])
    keywords = keywords_of(field.type)
    if isinstance(typed, tuple):
        words = ",".join(typed).split(",") if keywords else typed
        return [value_of(field, word) for word in words]
    if not isinstance(typed, str):
        return typed
    if field.name == "attribute" and fold(typed) in _NO_ATTRIBUTE.keys() - keywords:
        raise BadInput(_NO_ATTRIBUTE[fold(typed)])
    if keywords:
        return pick(_SHORT_FOR.get(fold(typed), typed.strip()), keywords, field.name)
    return (
        plain_signs(typed).strip().removeprefix("+") if field.name == "modifier" else typed.strip()
    )


def _pairs(typed: tuple[str, ...], flag: str, shape: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in typed:
        key, colon, uses = (part.strip() for part in text.rpartition(":"))
        if not colon or key in pairs:
            raise BadInput(f"{flag} takes {shape}, each once, not {quoted(text)}.")
        pairs[key] = uses
    return pairs


def faces_in(typed: str) -> list[int]:
    words = typed.replace(",", " ").split()
    if not all(re.fullmatch(r"[0-9]{1,6}", word) for word in words):
        raise BadInput(f"--dice takes the faces rolled, like 14,3, not {quoted(typed.strip())}.")
    return [int(word) for word in words]
