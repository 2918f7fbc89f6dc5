"""The templates, and the parts that a screen is drawn in."""

import re
from functools import lru_cache
from typing import Any, ClassVar

from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.ext import Extension
from msgspec import Struct

from sawbones.model.names import counted, listed
from sawbones.model.terms import ATTRIBUTES
from sawbones.page.views import controls


class _Unindented(Extension):
    """Indentation is for whoever reads a template, and need not travel to a phone."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


class _Macros:
    """A template's macros, loaded when first used."""

    def __init__(self, template: str) -> None:
        self._template = template

    def __getattr__(self, name: str) -> Any:
        return getattr(TEMPLATES.get_template(self._template).module, name)


TEMPLATES = Environment(
    loader=PackageLoader("sawbones.page"),
    extensions=[_Unindented],
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals |= {
    "ui": _Macros("parts.html"),
    "controls": controls,
    "attributes": ATTRIBUTES,
    "counted": counted,
    "listed": listed,
}
TEMPLATES.filters["json"] = controls.as_json


def draw(template: str, /, **context: Any) -> str:
    return TEMPLATES.get_template(template).render(context)


class Part(Struct, frozen=True):
    """All that one element of a screen shows. It names the parts inside it by their keys."""

    drawn_by: ClassVar[tuple[str, str]]
    """A template, and the macro in it."""
    key: str


class Parts(dict[str, str]):
    """A screen: the HTML of each of its parts."""

    def add(self, part: Part) -> str:
        self[part.key] = _drawn(part)
        return part.key


@lru_cache(maxsize=1024)
def _drawn(part: Part) -> str:
    template, macro = part.drawn_by
    return str(getattr(_Macros(template), macro)(part)).strip()
