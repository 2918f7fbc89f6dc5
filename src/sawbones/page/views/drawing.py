"""The templates, and what all of them may use."""

from typing import Any, get_args

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined

from sawbones.model import terms, time
from sawbones.model.names import listed
from sawbones.odds import advice
from sawbones.page.views import charts
from sawbones.present import injury_words, words

TEMPLATES = Environment(
    loader=PackageLoader("sawbones.page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals |= {
    "words": words,
    "injury_words": injury_words,
    "time": time,
    "terms": terms,
    "charts": charts,
    "listed": listed,
    "advice": advice,
    "values_of": get_args,
}
TEMPLATES.filters["json"] = lambda value: msgspec.json.encode(value).decode()


def draw(template: str, /, **context: Any) -> str:
    return TEMPLATES.get_template(template).render(context)
