"""The working copy of the party while one command is played."""

from typing import Any

from msgspec.structs import replace

from sawbones.dice.notation import Amount
from sawbones.dice.sources import DiceSource, Purpose, Reason, Roll
from sawbones.model.character import Character
from sawbones.model.events import AnyEvent
from sawbones.model.names import begins, fold
from sawbones.model.party import Party


class Draft:
    def __init__(self, party: Party, dice: DiceSource) -> None:
        self.rules = party.rules
        self.minutes = party.minutes
        self.in_fight = party.in_fight
        self.characters = {character.id: character for character in party.characters}
        self.encounters = party.encounters
        self.dice = dice
        self.events: list[AnyEvent] = []
        self._last_id = party.last_id
        self._departed = party.departed
        self._leaving: list[Character] = []

    def party(self) -> Party:
        return Party(
            self.rules,
            tuple(self.characters.values()),
            self.minutes,
            self.in_fight,
            self._last_id,
            self._departed_names(),
            self.encounters,
        )

    def members(self) -> list[Character]:
        return [character for character in self.characters.values() if character.in_party]

    def latest(self, character: Character) -> Character:
        return self.characters[character.id]

    def named(self, full_name: str) -> Character:
        return next(c for c in self.characters.values() if c.name == full_name)

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def roll(
        self, amount: Amount, reason: Reason, character: Character | None = None, asked_by: str = ""
    ) -> Roll:
        who = character.name if character else ""
        return self.dice.roll(amount, Purpose(reason, who, asked_by=asked_by))

    def roll_percent(self, chance: int, reason: Reason, character: Character, by: str) -> Roll:
        return self.dice.roll("d100", Purpose(reason, character.name, target=chance, asked_by=by))

    def tell(self, event: AnyEvent, character: Character | None = None) -> None:
        event.minutes = self.minutes
        event.who = character.name if character else ""
        self.events.append(event)

    def update(self, character: Character, **changes: Any) -> Character:
        """Changes what is not worth a word, and cannot touch HP."""
        self.characters[character.id] = changed = replace(character, **changes)
        return changed

    def take_off_roster(self, character: Character) -> None:
        del self.characters[character.id]
        self.retire_name(character)

    def retire_name(self, character: Character) -> None:
        self._leaving.append(character)

    def _departed_names(self) -> tuple[str, ...]:
        """Monsters come and go by the thousand, so theirs is kept only if it begins another."""
        if not self._leaving:
            return self._departed
        names = [fold(character.name) for character in self.characters.values()]
        kept = (
            c.name
            for c in self._leaving
            if not c.monster or (not c.hidden and any(begins(n, fold(c.name)) for n in names))
        )
        return tuple(dict.fromkeys((*self._departed, *kept)))
