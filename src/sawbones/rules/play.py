"""What holds whichever rule is played: Staggered, the maximum, and one choice at a time."""

from typing import Any

from msgspec.structs import replace

from sawbones.frame.draft import Draft
from sawbones.model.character import Character
from sawbones.model.events import AnyEvent, Reminder, Staggered
from sawbones.model.pending import Pending, RestPicks
from sawbones.rules.stats import is_staggered, max_hp


class Play(Draft):
    def change(self, character: Character, event: AnyEvent, /, **changes: Any) -> Character:
        """Changes a character and tells of it. HP and Staggered follow the maximum."""
        changed = self.update(character, **changes)
        if changed.hp > (maximum := max_hp(changed)):
            changed = self.update(changed, hp=maximum)
        self.tell(event, changed)
        staggered = is_staggered(changed, self.rules)
        if changed.hp and staggered != is_staggered(character, self.rules):
            self.tell(Staggered(staggered), changed)
            if staggered and changed.when_staggered:
                self.tell(Reminder(changed.when_staggered), changed)
        return changed

    def ask(self, character: Character, question: Pending) -> None:
        """Picks that wait for a fight's end are set aside until the question is answered."""
        if isinstance(character.pending, RestPicks):
            character = replace(character, picks_set_aside=character.pending)
        self.update(character, pending=question)
