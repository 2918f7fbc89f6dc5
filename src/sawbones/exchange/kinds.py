"""Whether a row of a roster is a PC, a hireling or a monster."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from sawbones.errors import BadInput, quoted
from sawbones.exchange import cells
from sawbones.exchange.columns import Column
from sawbones.model.names import fold

Kind = Literal["pc", "hireling", "monster"]

_WORDS: dict[Kind, re.Pattern[str]] = {
    "pc": re.compile("(?:pc|player|(?:player )?character|hero|party|party member)s?"),
    "hireling": re.compile("(?:hireling|henchm[ae]n|retainer|follower)s?"),
    "monster": re.compile(
        r"(?:monster|creature|enemy|enemie|foe|hostile|boss|minion|npc|aberration|animal|beast"
        r"|celestial|construct|demon|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze"
        r"|plant|swarm|undead|vermin)s?(?: ?\(.*| of .*)?"
    ),
}


def names_kinds(column: Iterable[str]) -> bool:
    """A Type column may as well hold classes, and then says nothing of who is a monster."""
    return any(map(_named_by, column))


def kind_of(row: Mapping[Column, str]) -> Kind:
    """What a row's own cells make it. An unticked box counts as a no."""
    said = {column.field: text for column, text in row.items()}
    marks: set[Kind] = set()
    if not cells.is_blank(text := said.get("kind", "")):
        marks.add(_named_by(text) or _unclear(text))
    if not cells.is_blank(text := said.get("is-monster", "")):
        marks.add(_named_by(text) or ("monster" if cells.flag(text) else "pc"))
    if not cells.is_blank(text := said.get("hireling", "")) and cells.flag(text):
        marks.add("hireling")
    elif "is-pc" in said:
        marks.add(_named_by(said["is-pc"]) or ("pc" if cells.flag(said["is-pc"]) else "monster"))
    if "monster" in marks and len(marks) > 1:
        raise BadInput("one cell marks it as a monster, and another as one of the party")
    if "monster" in marks or not (marks or cells.is_blank(said.get("encounter", ""))):
        return "monster"
    return "hireling" if "hireling" in marks else "pc"


def _named_by(cell: str) -> Kind | None:
    return next((kind for kind, words in _WORDS.items() if words.fullmatch(fold(cell[:100]))), None)


def _unclear(cell: str) -> Kind:
    raise BadInput(f"{quoted(cell)} could be a PC or a monster. Write PC, Hireling or Monster")
