"""The tokens of a campaign, and which phone holds which characters.

They live in the campaign file, so that links outlast a restart, but are no part of a backup.
"""

from collections.abc import Collection
from hmac import compare_digest
from secrets import token_urlsafe

from msgspec import field
from msgspec.structs import replace

from sawbones.access import GM, WATCHER, Actor
from sawbones.model.terms import Stored


def new_token() -> str:
    return token_urlsafe(18)


class Keys(Stored, frozen=True, omit_defaults=False):
    gm: str = field(default_factory=new_token)
    player: str = field(default_factory=new_token)
    phones: dict[str, frozenset[int]] = {}

    def actor(self, token: str) -> Actor | None:
        actors = {token: Actor(characters=ids) for token, ids in self.phones.items()}
        actors |= {self.gm: GM, self.player: WATCHER}
        given = token.encode()
        return next(
            (a for known, a in actors.items() if compare_digest(known.encode(), given)), None
        )

    def holder(self, character_id: int) -> str | None:
        return next((token for token, ids in self.phones.items() if character_id in ids), None)

    def handed(self, character_ids: Collection[int], to: str | None) -> "Keys":
        """With these characters on that phone and no other. An empty phone's token ends."""
        phones = {token: ids.difference(character_ids) for token, ids in self.phones.items()}
        if to:
            phones[to] = phones.get(to, frozenset()).union(character_ids)
        return replace(self, phones={token: ids for token, ids in phones.items() if ids})

    def renewed(self) -> "Keys":
        return Keys(gm=self.gm)
