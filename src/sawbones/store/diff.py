"""What a command changed, and how to put it back."""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sawbones.model.character import Character
from sawbones.model.journal import Diff
from sawbones.model.names import fold
from sawbones.model.party import Party, PreparedEncounter

S = TypeVar("S", bound=Struct)

PARTY_FIELDS = ("rules", "minutes", "in_fight", "departed")


def diff(before: Party, after: Party) -> Diff:
    """What `restored` needs to turn `after` back into `before`."""
    old = {character.id: character for character in before.characters}
    characters: dict[int, dict[str, Any] | None] = {}
    for new in after.characters:
        was = old.pop(new.id, None)
        if was is None:
            characters[new.id] = None
        elif was is not new and (changed := _changed(was, new, Character.__struct_fields__)):
            characters[new.id] = changed
    characters |= {id_: msgspec.to_builtins(removed) for id_, removed in old.items()}
    encounters = {}
    if before.encounters is not after.encounters:
        had, has = _by_title(before), _by_title(after)
        encounters = {
            t: msgspec.to_builtins(had.get(t), str_keys=True)
            for t in had | has
            if had.get(t) != has.get(t)
        }
    return Diff(_changed(before, after, PARTY_FIELDS), characters, encounters)


def restored(party: Party, old: Diff) -> Party:
    characters = {character.id: character for character in party.characters}
    for id_, fields in old.characters.items():
        if fields is None:
            characters.pop(id_, None)
        else:
            characters[id_] = _with_fields(characters.get(id_), fields, Character)
    encounters = party.encounters
    if old.encounters:
        assert encounters is not None
        by_title = _by_title(party) | msgspec.convert(
            old.encounters, dict[str, PreparedEncounter | None], str_keys=True
        )
        encounters = tuple(sorted(filter(None, by_title.values()), key=lambda e: fold(e.title)))
    if old.party:
        party = _with_fields(replace(party, characters=(), encounters=None), old.party, Party)
    roster = tuple(characters[id_] for id_ in sorted(characters))
    return replace(party, characters=roster, encounters=encounters)


def _by_title(party: Party) -> dict[str, PreparedEncounter | None]:
    return {encounter.title: encounter for encounter in party.encounters or ()}


def _changed(before: Struct, after: Struct, fields: tuple[str, ...]) -> dict[str, Any]:
    return {
        field: msgspec.to_builtins(old)
        for field in fields
        if (old := getattr(before, field)) != getattr(after, field)
    }


def _with_fields(current: S | None, fields: dict[str, Any], kind: type[S]) -> S:
    return msgspec.convert((msgspec.to_builtins(current) or {}) | fields, kind)
