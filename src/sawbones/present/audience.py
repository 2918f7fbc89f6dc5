"""The one filter: what a viewer may see, of the party and of the log alike."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from sawbones.model.journal import Line, Record
from sawbones.model.party import Party
from sawbones.present.status import status
from sawbones.present.views import Entry, Glimpse, Sentence, Status


def without_secrets(party: Party) -> Party:
    """The party as far as players know of it."""
    known = (replace(c, gm_note="") for c in party.characters if not c.hidden)
    return replace(party, characters=tuple(known))


def status_for(party: Party, *, gm: bool) -> Status:
    if gm:
        return status(party)
    seen = status(without_secrets(party))
    monsters = {c.name for c in seen.characters if c.kind == "monster"}
    return replace(
        seen,
        characters=[
            Glimpse(c.name, c.kind, c.state, c.staggered, c.condition) if c.name in monsters else c
            for c in seen.characters
        ],
        owed=[debt for debt in seen.owed if debt.name not in monsters],
    )


class LogReader:
    """Reads the log's records for the GM, or for a player."""

    def __init__(self, party: Party, *, gm: bool) -> None:
        self._gm = gm
        self._names = {character.id: character.name for character in party.characters}
        self._hidden = {character.id for character in party.characters if character.hidden}

    def latest(self, newest_first: Iterable[Record], limit: int | None) -> list[Entry]:
        """Those that this viewer can read, oldest first."""
        entries = map(self.entry, newest_first)
        return list(islice((entry for entry in entries if entry.lines), limit))[::-1]

    def entry(self, record: Record) -> Entry:
        """For a player it has no lines if all of it is secret."""
        lines = [
            Sentence(
                line.kind,
                text,
                line.minutes,
                self._names.get(line.about or 0),
                line.die,
                line.target,
            )
            for line in record.lines
            if (text := self._text(line))
        ]
        if all(line.kind in ("Heading", "FightOpened") for line in lines) and not self._gm:
            lines = []
        summary = record.summary if self._gm else ""
        return Entry(record.id, record.minutes, record.command, summary, lines, record.undone)

    def _text(self, line: Line) -> str:
        if self._gm:
            return line.text
        has_gone = line.fleeting and line.about not in self._names
        if line.public is False or line.about in self._hidden or has_gone:
            return ""
        return line.text if line.public is True else line.public
