"""Turns loose data into the model's types, or says in plain words what is wrong with it."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from sawbones.errors import BadInput, quoted
from sawbones.model.names import listed, sentence_case
from sawbones.model.terms import ATTRIBUTES

T = TypeVar("T")


_GM_WORDS: dict[str, str] = {
    "name": "the name",
    "names": "whom it is for",
    "hp": "hit points",
    "count": "how many",
    "rerolls": "Reroll dice",
    "luck": "Luck",
    "title": "the title",
    "new_title": "the title",
    "encounter": "the encounter's title",
    "when_staggered": "the reminder",
    "amount": "the amount",
    "by": "who does it",
    "for": "what it relies on",
    "bonus": "bonus checks",
    "options": "the answer",
    "toml": "the house rules",
    **{str(name): name.title() for name in ATTRIBUTES},
}


def convert(
    data: object,
    to: type[T],
    what: str = "The value",
    *,
    strict: bool = True,
    for_people: bool = False,
) -> T:
    """Keys are text, as in JSON. With `strict` off, numbers and flags may be text too.

    A refusal names the key, as suits a file that holds it, or `for_people` says it in a GM's words.
    """
    try:
        return msgspec.convert(data, to, strict=strict, str_keys=True)
    except msgspec.ValidationError as error:
        reason = _explain(
            str(error), data, inspect.type_info(to), what, _said if for_people else str
        )
        raise BadInput(sentence_case(reason) if for_people else reason) from None
    except UnicodeError:
        raise BadInput(f"{what} holds text that is not valid Unicode. Type it again.") from None


def unknown(what: str, key: str, known: Iterable[str]) -> str:
    """Says that there is no such key, and which one was probably meant."""
    from difflib import get_close_matches

    keys = list(known)
    nearest = get_close_matches(key[:100], keys, n=1, cutoff=0.4)
    way_on = f"Did you mean {nearest[0]}?" if nearest else f"Use {listed(keys, 'or') or 'none'}."
    return f"There is no {what} {quoted(key)}. {way_on}"


def bare(info: inspect.Type) -> inspect.Type:
    while isinstance(info, inspect.Metadata):
        info = info.type
    return info


def _said(key: str) -> str:
    return _GM_WORDS.get(key) or key.replace("_", " ")


def _explain(
    message: str, data: Any, info: inspect.Type, what: str, name: Callable[[str], str]
) -> str:
    problem, _, path = message.partition(" - at `")
    info = bare(info)
    field = re.match(r"(?:key` in `)?\$\.(\w+)", path)
    if isinstance(info, inspect.StructType) and isinstance(data, Mapping):
        fields = {each.encode_name: each.type for each in info.fields}
        if field and field[1] in fields:
            deeper = message.replace(f"$.{field[1]}", "$", 1)
            return _explain(deeper, data[field[1]], fields[field[1]], name(field[1]), name)
        if stray := [key for key in data if key not in fields and key != info.tag_field]:
            return unknown("setting", str(stray[0]), fields)
        if missing := [
            f.encode_name for f in info.fields if f.required and f.encode_name not in data
        ]:
            if name is _said:
                return f"Something is missing. Give {listed(map(name, missing))}."
            return f"{what} needs {listed(missing)}."
        return f"{problem}."
    item = re.match(r"(?:key` in `)?\$\[(\d+)\]", path)
    if item and isinstance(info, inspect.CollectionType) and isinstance(data, list | tuple):
        deeper = message.replace(f"$[{item[1]}]", "$", 1)
        return _explain(deeper, data[int(item[1])], info.item_type, f"Each of {what}", name)
    if isinstance(info, inspect.DictType) and isinstance(data, Mapping):
        return _explain_pairs(data, info, what)
    if "unknown field" in problem or "missing required" in problem:
        return f"{what}: {quoted(problem)}."
    if isinstance(info, inspect.UnionType) and type(data) is int:
        # A number that is out of bounds needs only its bounds.
        info = next((kind for kind in info.types if isinstance(bare(kind), inspect.IntType)), info)
    return f"{what} must be {_describe(info)}, not {quoted(data)}."


def _explain_pairs(data: Mapping[Any, Any], info: inspect.DictType, what: str) -> str:
    if isinstance(uses := bare(info.value_type), inspect.IntType):
        for key, value in data.items():
            if not (
                str(value).isdecimal() and len(str(value)) < 10 and int(value) <= (uses.le or 0)
            ):
                return f"How many uses does {quoted(key)} have? Give {_describe(uses)}."
    return f"{what} must be {_describe(info)}, not {quoted(data)}."


def _describe(info: inspect.Type) -> str:
    match bare(info):
        case inspect.IntType(ge=int(low), le=int(high)) if high < 10**9:
            return f"a whole number from {low:,} to {high:,}"
        case inspect.IntType():
            return "a whole number"
        case inspect.FloatType(ge=int() | float() as least, le=int() | float() as greatest):
            return f"a number from {least:g} to {greatest:g}"
        case inspect.StrType(max_length=int(longest), min_length=shortest):
            return f"text of {shortest or 0} to {longest:,} letters"
        case inspect.StrType():
            return "text"
        case inspect.BoolType():
            return "true or false"
        case inspect.LiteralType(values=values):
            return listed(map(str, values), "or")
        case inspect.UnionType(types=types):
            return ", or ".join(_describe(t) for t in types if not isinstance(t, inspect.NoneType))
        case inspect.CollectionType(item_type=item, min_length=fewest, max_length=most):
            size = f" of {fewest or 0} to {most:,}" if most else " of one or more" if fewest else ""
            return f"a list{size}, each {_describe(item)}"
        case inspect.TupleType(item_types=items):
            return f"[{', '.join(map(_describe, items))}]"
        case inspect.DictType(key_type=key, value_type=value):
            return f"pairs of {_describe(key)} and {_describe(value)}"
        case inspect.StructType(fields=fields):
            return f"a table of {listed(field.encode_name for field in fields)}"
        case _:
            return "something else"
