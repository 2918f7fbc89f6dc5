"""Before-images: what a command changed, and how to put it back."""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sawbones.model.character import Character
from sawbones.model.journal import Image
from sawbones.model.party import Party

S = TypeVar("S", bound=Struct)

PARTY_FIELDS = ("rules", "minutes", "in_fight")


def image_of(before: Party, after: Party) -> Image:
    old = {character.id: character for character in before.characters}
    characters: dict[int, dict[str, Any] | None] = {}
    for new in after.characters:
        was = old.pop(new.id, None)
        if was is None:
            characters[new.id] = None
        elif was is not new and (changed := _changed(was, new, Character.__struct_fields__)):
            characters[new.id] = changed
    characters |= {id_: msgspec.to_builtins(removed) for id_, removed in old.items()}
    return Image(_changed(before, after, PARTY_FIELDS), characters)


def restored(party: Party, image: Image) -> Party:
    characters = {character.id: character for character in party.characters}
    for id_, fields in image.characters.items():
        if fields is None:
            characters.pop(id_, None)
        else:
            characters[id_] = with_fields(characters.get(id_), fields, Character)
    roster = tuple(characters[id_] for id_ in sorted(characters))
    table = with_fields(replace(party, characters=()), image.party, Party)
    return replace(table, characters=roster)


def is_sweeping(image: Image) -> bool:
    """Whether the command ended a fight, or changed the clock, the rules or the roster."""
    roster_changed = any(fields is None or "name" in fields for fields in image.characters.values())
    return roster_changed or image.party not in ({}, {"in_fight": False})


def _changed(before: Struct, after: Struct, fields: tuple[str, ...]) -> dict[str, Any]:
    return {
        field: msgspec.to_builtins(old)
        for field in fields
        if (old := getattr(before, field)) != getattr(after, field)
    }


def with_fields(current: S | None, fields: dict[str, Any], kind: type[S]) -> S:
    return msgspec.convert((msgspec.to_builtins(current) or {}) | fields, kind)
