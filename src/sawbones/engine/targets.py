"""Whom the names that were typed mean."""

import re

from sawbones.errors import BadInput
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.names import fold, pick
from sawbones.model.party import Party


def find(party: Party, typed: list[str]) -> list[Character]:
    """One character for each name, and none of them twice."""
    if typed and not party.characters:
        raise BadInput("Nobody is on the roster yet. Add a character first.", "add", "--help")
    by_name = {character.name: character for character in party.characters}
    names = list(by_name)
    found = (name if name in by_name else pick(name, names, "character") for name in typed)
    return [by_name[name] for name in dict.fromkeys(found)]


def targets_of(party: Party, command: commands.Command) -> list[Character]:
    typed = commands.names_in(command)
    if isinstance(command, commands.OnSeveral):
        exact = {character.name for character in party.characters}
        typed = [
            each for name in typed for each in ([name] if name in exact else _pack(party, name))
        ]
    return find(party, typed)


def _pack(party: Party, typed: str) -> list[str]:
    """`goblins` is every living Goblin-N, and `party` its PCs, unless that could be a name."""
    word = fold(typed)
    is_group = word.endswith("s") or word == "party"
    if not is_group or any(fold(c.name).startswith(word) for c in party.characters):
        return [typed]
    if word == "party":
        return [c.name for c in party.characters if c.in_party] or [typed]
    stems = [
        word[:-1],
        word.removesuffix("es"),
        re.sub("ves$", "f", word),
        re.sub("ies$", "y", word),
    ]
    numbered = re.compile(f"(?:{'|'.join(map(re.escape, stems))})-[0-9]+")
    pack = [c.name for c in party.characters if c.is_alive and numbered.fullmatch(fold(c.name))]
    return pack or [typed]
