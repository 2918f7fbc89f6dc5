"""The one filter: what a viewer may see, of the party and of the log alike."""

from collections.abc import Iterable, Mapping
from itertools import islice

from msgspec.structs import replace

from sawbones.engine.options import someone_is_up
from sawbones.model.journal import Line, Record
from sawbones.model.party import Party
from sawbones.present.status import status
from sawbones.present.views import CharacterStatus, Entry, Glimpse, Sentence, Status

_OF_A_MONSTER = ("name", "kind", "state", "staggered", "condition")
_OF_A_PC = (
    *_OF_A_MONSTER,
    *("hp", "max_hp", "base_hp", "level", "attributes", "base_attributes", "luck", "max_luck"),
    *("rerolls", "max_rerolls", "abilities", "short_rests", "bonus_checks", "coming_back"),
    *("returning", "long_rest_days_left", "injuries", "pending", "loses_next_action", "hireling"),
    *("away", "left_resting", "missed_minutes", "options", "when_staggered"),
)
_OF_THE_TABLE = ("minutes", "in_fight", "party_has_fallen", "next_deadline", "options")
"""Players get these fields and no others, so a new one is secret until it is listed."""


def without_secrets(party: Party) -> Party:
    """The party as far as players know of it."""
    known = (replace(c, gm_note="") if c.gm_note else c for c in party.characters if not c.hidden)
    return replace(party, characters=tuple(known), encounters=None)


def status_for(party: Party, *, gm: bool) -> Status:
    if gm:
        return status(party)
    whole, has_helpers = status(without_secrets(party)), someone_is_up(party)
    pcs = {character.name for character in whole.characters if character.kind == "pc"}
    return Status(
        characters=[_seen_by_players(c, has_helpers=has_helpers) for c in whole.in_full()],
        owed=[debt for debt in whole.owed if debt.name in pcs],
        **{name: getattr(whole, name) for name in _OF_THE_TABLE},
    )


def _seen_by_players(character: CharacterStatus, *, has_helpers: bool) -> Glimpse:
    if character.kind == "monster":
        return Glimpse(**{name: getattr(character, name) for name in _OF_A_MONSTER})
    seen = CharacterStatus(**{name: getattr(character, name) for name in _OF_A_PC})
    if character.state == "up" or has_helpers:
        return seen
    return replace(seen, options=["choose"] if character.pending else [])


class LogReader:
    """Reads the log's records for the GM, or for a player.

    `hidden_by` gives, for each monster that was ever hidden, the last entry that hid it. All up to
    there is gone for good from the players' log, whatever becomes of the monster.
    """

    def __init__(self, party: Party, hidden_by: Mapping[int, int], *, gm: bool) -> None:
        self._gm, self._hidden_by = gm, hidden_by
        self._names = {character.id: character.name for character in party.characters}
        self._hidden = {character.id for character in party.characters if character.hidden}

    def latest(self, newest_first: Iterable[Record], limit: int | None) -> list[Entry]:
        """Those that this viewer can read, oldest first."""
        entries = map(self.entry, newest_first)
        return list(islice((entry for entry in entries if entry.lines), limit))[::-1]

    def entry(self, record: Record) -> Entry:
        """For a player it has no lines if all of it is secret, or has been taken back."""
        lines: list[Sentence] = []
        details: list[Sentence] = []
        for line in record.lines:
            if text := line.text if self._gm else self._public_text(record, line):
                (details if line.is_detail else lines).append(self._sentence(line, text))
        summary, title, undone = record.summary, record.title, record.undone
        if not self._gm:
            summary, title, undone = "", "", False
            if all(line.kind == "FightOpened" for line in lines):
                lines = []
        return Entry(
            record.id, record.minutes, record.command, summary, lines, undone, title, details
        )

    def _sentence(self, line: Line, text: str) -> Sentence:
        gist = line.gist if line.gist and text == line.text else text
        who = self._names.get(line.about or 0)
        return Sentence(
            line.kind, text, gist, line.tone, line.minutes, who, line.die, line.target, line.verdict
        )

    def _public_text(self, record: Record, line: Line) -> str:
        is_secret = (
            line.public is False
            or (record.undone and record.is_play)
            or line.about in self._hidden
            or record.id <= self._hidden_by.get(line.about or 0, 0)
            or (line.fleeting and line.about not in self._names)
        )
        return "" if is_secret else line.public if isinstance(line.public, str) else line.text
