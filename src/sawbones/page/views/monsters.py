"""The dialogs that add monsters, and that find and edit prepared encounters."""

from itertools import zip_longest

from msgspec import Struct

from sawbones import limits
from sawbones.engine.encounters import find_encounter
from sawbones.model import commands
from sawbones.page.views.asked import Asked
from sawbones.page.views.controls import Button, does, path
from sawbones.page.views.drawing import draw
from sawbones.present import words

_MOST_LISTED = 20
_BLANK_KINDS = 3


class _Listed(Struct, frozen=True):
    title: str
    monsters: str
    edit: Button


class _Kind(Struct, frozen=True):
    count: int | str = ""
    name: str = ""
    hp: int | str = ""
    when_staggered: str = ""


def monsters(asked: Asked) -> str:
    search = asked.params.get("search", "")
    found = asked.campaign.encounters(search)
    return draw(
        "dialogs/monsters.html",
        search=search,
        encounters=[_listed(each.title, each.monsters) for each in found[:_MOST_LISTED]],
        unlisted=max(0, len(found) - _MOST_LISTED),
    )


def _listed(title: str, sheets: tuple[commands.Add, ...]) -> _Listed:
    edit = Button("Edit", "quiet", dialog=path("encounter", title=title), spoken=f"Edit {title}")
    return _Listed(title, words.monsters(sheets), edit)


def encounter(asked: Asked) -> str:
    """With no title, a new one."""
    title = asked.params.get("title")
    old = find_encounter(asked.campaign.encounters(), title) if title else None
    sheets = old.monsters if old else ()
    room = range(min(len(sheets) + _BLANK_KINDS, limits.ENCOUNTER_KINDS))
    return draw(
        "dialogs/encounter.html",
        title=old.title if old else "",
        # The sheets go back with the form, so that what it does not show, such as scores, is kept.
        command={"command": "edit-encounter", "title": old.title if old else "", "sheets": sheets},
        kinds=[
            _Kind(m.count, m.name, m.hp, m.when_staggered) if m else _Kind()
            for m, _ in zip_longest(sheets, room)
        ],
        drop=does("Delete it", commands.Encounters(old.title, remove=True)) if old else None,
    )
