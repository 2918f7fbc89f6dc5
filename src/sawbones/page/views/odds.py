"""The odds beside choices. A page asks for them after an update, so they never hold one up."""

from collections.abc import Iterable
from itertools import islice
from typing import get_args

from sawbones.access import Actor
from sawbones.errors import Forbidden
from sawbones.odds.advice import Topic, advice
from sawbones.page.snapshot import Snapshot

_MOST_LINES = 60


def require_odds(snapshot: Snapshot, actor: Actor) -> None:
    if not snapshot.shows_odds(actor):
        raise Forbidden("The GM has turned the odds off for players.")


def lines(snapshot: Snapshot, actor: Actor, slots: Iterable[str]) -> dict[str, str]:
    """The line for each of a page's `topic:name` slots."""
    require_odds(snapshot, actor)
    party = snapshot.party(actor)
    known = {f"{topic}:{c.name}": (c, topic) for c in party.characters for topic in get_args(Topic)}
    wanted = islice((slot for slot in slots if slot in known), _MOST_LINES)
    return {slot: advice(known[slot][0], party.rules, known[slot][1]) for slot in wanted}
