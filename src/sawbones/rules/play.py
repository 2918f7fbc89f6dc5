"""The working copy of the party while one command is played."""

from typing import Any

from msgspec.structs import replace

from sawbones.dice.notation import Amount
from sawbones.dice.sources import DiceSource, Purpose, Reason, Roll
from sawbones.model.character import Character
from sawbones.model.events import Event, Staggered
from sawbones.model.party import Party
from sawbones.rules.stats import is_staggered, max_hp


class Play:
    def __init__(self, party: Party, dice: DiceSource) -> None:
        self.rules = party.rules
        self.minutes = party.minutes
        self.in_fight = party.in_fight
        self.characters = {character.id: character for character in party.characters}
        self.dice = dice
        self.events: list[Event] = []
        self._last_id = party.last_id

    def party(self) -> Party:
        characters = tuple(self.characters.values())
        return Party(self.rules, characters, self.minutes, self.in_fight, self._last_id)

    def members(self) -> list[Character]:
        return [character for character in self.characters.values() if character.in_party]

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def roll(self, amount: Amount, reason: Reason, character: Character | None = None) -> Roll:
        return self.dice.roll(amount, Purpose(reason, character.name if character else ""))

    def roll_percent(self, chance: int, reason: Reason, character: Character) -> Roll:
        return self.dice.roll("d100", Purpose(reason, character.name, target=chance))

    def tell(self, event: Event, character: Character | None = None) -> None:
        event.minutes = self.minutes
        event.who = character.name if character else ""
        self.events.append(event)

    def update(self, character: Character, **changes: Any) -> Character:
        """Changes what is not worth a word, and cannot touch HP."""
        self.characters[character.id] = changed = replace(character, **changes)
        return changed

    def change(self, character: Character, event: Event, /, **changes: Any) -> Character:
        """Changes a character and tells of it. HP and Staggered follow the maximum."""
        changed = self.update(character, **changes)
        if changed.hp > (maximum := max_hp(changed)):
            changed = self.update(changed, hp=maximum)
        self.tell(event, changed)
        staggered = is_staggered(changed, self.rules)
        if changed.hp and staggered != is_staggered(character, self.rules):
            self.tell(Staggered(staggered), changed)
        return changed
