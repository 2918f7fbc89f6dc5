"""Buttons, as data."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar
from urllib.parse import urlencode

import msgspec
from msgspec import Struct

T = TypeVar("T")


class Button(Struct, frozen=True):
    label: str
    style: str = ""
    hint: str = ""
    do: str = ""
    """A command as JSON, or with `to`, the data of that action."""
    to: str = ""
    confirm: str = ""
    dialog: str = ""
    key: str = ""
    spoken: str = ""
    """Its name for a screen reader, where the label leans on what stands beside it."""


def those(conditions: Mapping[T, object]) -> tuple[T, ...]:
    """The things whose conditions hold, in order."""
    return tuple(thing for thing, holds in conditions.items() if holds)


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


@lru_cache(maxsize=1024)
def path(dialog: str, **params: str | int | None) -> str:
    query = urlencode({name: value for name, value in params.items() if value})
    return f"{dialog}?{query}" if query else dialog


def does(label: str, data: object, style: str = "", hint: str = "", **more: str) -> Button:
    return Button(label, style, hint, as_json(data), **more)


@lru_cache(maxsize=1024)
def opens(label: str, dialog: str, name: str = "", style: str = "", **more: str) -> Button:
    return Button(label, style, dialog=path(dialog, name=name), **more)
