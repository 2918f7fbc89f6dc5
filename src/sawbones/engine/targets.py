"""Whom the names that were typed mean."""

import re
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from sawbones.errors import BadInput, Refused, UnknownName, quoted
from sawbones.frame.precondition import first_unmet
from sawbones.frame.registry import RULES
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.names import begins, fold, listed, pick
from sawbones.model.party import Party
from sawbones.rules.preconditions import FREE

Test = Callable[[Character], bool]

PASSED = "passed"
_PLURALS = (("s$", ""), ("es$", ""), ("ves$", "f"), ("ves$", "fe"), ("ies$", "y"), ("men$", "man"))
_NUMBERED = re.compile(r"(.+?)[- #]+[0-9]+")


class Aim(Struct, frozen=True):
    command: commands.Command
    """With full names in place of whatever was typed."""
    targets: list[Character]
    named: tuple[int, ...]
    """The ids of those who were named one by one, and not as a group."""


class _Names:
    """Finds characters, and notes whom it has found by their own names."""

    def __init__(self, party: Party) -> None:
        self._party = party
        self._by_name = {character.name: character for character in party.characters}
        self.named: list[int] = []

    def one(self, typed: str) -> Character:
        if self._group(typed) is not None:
            raise BadInput(f"{quoted(typed)} is a group, and that is done one at a time. Name one.")
        return self._character(typed)

    def several(self, typed: list[str], in_group: Test, is_able: Test = bool) -> list[Character]:
        """Of a group, those who are able; or if none is, all, so that the refusal says why."""
        found: list[Character] = []
        for word in typed:
            if (group := self._group(word)) is None:
                found.append(self._character(word))
            elif members := list(filter(in_group, group)):
                found += list(filter(is_able, members)) or members
            else:
                raise Refused(f"That applies to none of {quoted(word)} just now. Name someone.")
        return list({character.id: character for character in found}.values())

    def _character(self, typed: str) -> Character:
        if not self._by_name:
            raise BadInput("Nobody is on the roster yet. Add a character first.", "add", "--help")
        name = typed if typed in self._by_name else self._spelt_out(typed)
        self.named.append(self._by_name[name].id)
        return self._by_name[name]

    def _spelt_out(self, typed: str) -> str:
        word, names = fold(typed), list(self._by_name)
        if word in map(fold, self._party.departed) and word not in map(fold, names):
            # The last Ogre-2 is still `ogre`, but Annika is never Ann.
            names = [c.name for c in self._party.characters if c.monster and _stem(c) == word]
            if not names:
                reason = f"Nobody is called {quoted(typed)} any more. Type more of another's name."
                raise UnknownName(reason, typed)
        return pick(typed, names, "character")

    def _group(self, typed: str) -> list[Character] | None:
        """`party` is all the PCs, and `goblins` is Goblin, Goblin-2 and so on. A full name wins."""
        word, everyone = fold(typed), self._party.characters
        if typed in self._by_name or not word.endswith(("s", "men", "party")):
            return None
        if any(fold(character.name) == word for character in everyone):
            return None
        if word == "party":
            group = [character for character in everyone if not character.monster]
        else:
            stems = {word, *(re.sub(plural, single, word) for plural, single in _PLURALS)}
            group = [c for c in everyone if _stem(c) in stems]
            # Jos is the start of Josh, and not the plural of a PC called Jo.
            if not any(c.monster or _stem(c) != fold(c.name) for c in group):
                return None
        ids = {character.id for character in group}
        others = [c.name for c in everyone if c.id not in ids and begins(fold(c.name), word)]
        if group and others:
            either = listed(["the whole group", *others], "or")
            raise BadInput(f"{quoted(typed)} could be {either}. Give their names.")
        return group or None


def _stem(character: Character) -> str:
    numbered = _NUMBERED.fullmatch(name := fold(character.name))
    return numbered[1] if numbered else name


def find(party: Party, typed: list[str]) -> list[Character]:
    """One character for each name, and none of them twice."""
    names = _Names(party)
    return list({character.id: character for character in map(names.one, typed)}.values())


def find_all(party: Party, typed: list[str]) -> list[Character]:
    """The same, but a word may also stand for the living of a group."""
    return _Names(party).several(typed, lambda who: who.is_alive)


def aim(party: Party, command: commands.Command) -> Aim:
    names, changes = _Names(party), dict[str, object]()
    if isinstance(command, commands.OnOne):
        targets = [names.one(command.name)]
        changes["name"] = targets[0].name
    elif typed := command.targets():
        rule = RULES[type(command)]
        # One who owes a choice is not passed over: that is soon answered, and they do belong.
        preconditions = tuple(each for each in rule.preconditions if each is not FREE)
        targets = names.several(
            typed, rule.in_group, lambda c: not first_unmet(party, c, preconditions)
        )
        if isinstance(command, commands.OnEach):
            targets.sort(key=lambda target: target.id)
        changes[command.arguments[0]] = [target.name for target in targets]
    else:
        targets = []
    if helper := getattr(command, "by", None):
        changes["by"] = names.one(helper).name
    if isinstance(command, commands.Hit) and command.half:
        ids = {target.id for target in targets}
        typed = commands.as_list(command.half)
        halved = [target for target in targets if target.saved and PASSED in typed]
        halved += names.several([word for word in typed if word != PASSED], lambda c: c.id in ids)
        if stray := [character.name for character in halved if character.id not in ids]:
            raise BadInput(f"Only a target can take half. Hit {listed(stray)} too, or leave it.")
        changes["half"] = [character.name for character in halved]
    return Aim(replace(command, **changes), targets, tuple(names.named))


def targets_of(party: Party, command: commands.Command) -> list[Character]:
    return aim(party, command).targets
