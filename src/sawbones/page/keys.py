"""The tokens of a campaign, and which phone holds which characters.

They live in the campaign file, so that links outlast a restart, but are no part of a backup.

A phone makes its own token before it claims anyone: the players' token, a dot, and a secret of its
own. So a claim has no answer to lose, and sending it twice is the same as sending it once.
"""

import re
from collections.abc import Collection
from hashlib import sha256
from hmac import compare_digest
from secrets import token_urlsafe

from msgspec import field
from msgspec.structs import replace

from sawbones.access import Actor
from sawbones.model.terms import Stored

MOST_ASKING = 20
_PHONE_TOKEN = re.compile(r"([\w-]+)\.[\w-]{16,64}", re.ASCII)

Holdings = dict[str, frozenset[int]]
"""Characters' ids, by a phone's token."""


def new_token() -> str:
    return token_urlsafe(18)


def key_of(token: str) -> str:
    """Tells senders apart, and is safe to show or store: the token cannot be had from it."""
    return sha256(token.encode(errors="replace")).hexdigest()[:16]


class Keys(Stored, frozen=True):
    gm: str = field(default_factory=new_token)
    player: str = field(default_factory=new_token)
    phones: Holdings = {}
    asking: Holdings = {}
    """Phones that wait for the GM to give them characters that another phone holds."""

    def actor(self, token: str) -> Actor | None:
        if is_same(token, self.gm):
            return Actor(gm=True, key=key_of(token))
        if is_same(token, self.player) or self.is_phone(token):
            return Actor(characters=self.phones.get(token, frozenset()), key=key_of(token))
        return None

    def is_phone(self, token: str) -> bool:
        if made := _PHONE_TOKEN.fullmatch(token):
            return is_same(made[1], self.player)
        return any(is_same(token, known) for known in self.phones)

    def new_phone(self) -> str:
        return f"{self.player}.{new_token()}"

    def holder(self, character_id: int) -> str | None:
        return next((token for token, ids in self.phones.items() if character_id in ids), None)

    def handed(self, character_ids: Collection[int], to: str | None) -> "Keys":
        """With these characters on that phone and no other."""
        phones = {token: ids.difference(character_ids) for token, ids in self.phones.items()}
        if to:
            phones[to] = phones.get(to, frozenset()).union(character_ids)
        # A token that 1.0.0 gave out is good only while it is listed, even with no characters.
        kept = {t: ids for t, ids in phones.items() if ids or not _PHONE_TOKEN.fullmatch(t)}
        return replace(self, phones=kept).not_asking(character_ids, to or "")

    def asked(self, character_ids: Collection[int], by: str) -> "Keys":
        asking = self.asking | {by: self.asking.get(by, frozenset()).union(character_ids)}
        return replace(self, asking=dict(list(_without_empty(asking).items())[-MOST_ASKING:]))

    def not_asking(self, character_ids: Collection[int], by: str) -> "Keys":
        asking = self.asking | {by: self.asking.get(by, frozenset()).difference(character_ids)}
        return replace(self, asking=_without_empty(asking))

    def renewed(self) -> "Keys":
        return Keys(gm=self.gm)


def is_same(given: str, known: str) -> bool:
    return compare_digest(given.encode(errors="replace"), known.encode())


def _without_empty(holdings: Holdings) -> Holdings:
    return {token: ids for token, ids in holdings.items() if ids}
