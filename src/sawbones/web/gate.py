"""Keeps strangers from using up the table's connections or memory.

A connection is a stranger's until a good token comes down it, wherever it is from: behind a proxy
everyone is on loopback. Strangers get a short time, little room, and few places.
"""

import asyncio
from collections import Counter
from typing import Any

from msgspec import Struct
from starlette.types import Scope
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from sawbones import limits
from sawbones.access import Actor

# With the GM's and the players' counted apart, these stay under the 512 that Windows can watch.
MOST_STRANGERS = 100
MOST_TRUSTED = 180
STRANGER_SECONDS = 20.0
STRANGER_BYTES = 2_000

Address = tuple[str, int]
Ends = tuple[Address, Address]
"""A connection's far end and its near end, which is how a request names it."""


class _Stranger(Struct):
    transport: asyncio.Transport
    deadline: asyncio.TimerHandle
    bytes_sent: int = 0


class _Trusted(Struct):
    transport: asyncio.Transport
    is_gm: bool


class Gate:
    def __init__(self) -> None:
        self._strangers: dict[Ends, _Stranger] = {}
        self._trusted: dict[Ends, _Trusted] = {}

    def trust(self, scope: Scope, actor: Actor) -> None:
        """Past their own limit, even those with a token stay strangers."""
        ends = scope["client"], scope["server"]
        alike = (other.is_gm == actor.gm for other in self._trusted.values())
        if ends in self._strangers and sum(alike) < MOST_TRUSTED:
            transport = self._strangers[ends].transport
            self._forget(ends)
            self._trusted[ends] = _Trusted(transport, actor.gm)
            if isinstance(protocol := transport.get_protocol(), WebSocketsSansIOProtocol):
                protocol.conn.max_message_size = limits.REQUEST_BYTES

    def drop_all_at(self, address: str) -> None:
        """Cuts every connection that came to this address of ours."""
        for (_, (near, _)), each in (self._strangers | self._trusted).items():
            if near == address:
                each.transport.close()

    def uvicorn_settings(self) -> dict[str, Any]:
        gate = self

        class Http(H11Protocol):
            def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
                super().connection_made(transport)
                gate._admit((self.client, self.server), transport)

            def connection_lost(self, exc: Exception | None) -> None:
                gate._forget((self.client, self.server))
                super().connection_lost(exc)

        class Line(WebSocketsSansIOProtocol):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                # A proxy may have used this connection for someone else before.
                gate._admit((self.client, self.server), transport)

            def data_received(self, data: bytes) -> None:
                if self.handshake_initiated and gate._is_too_much((self.client, self.server), data):
                    self.transport.abort()
                else:
                    super().data_received(data)

            def connection_lost(self, exc: Exception | None) -> None:
                gate._forget((self.client, self.server))
                super().connection_lost(exc)

        return {"http": Http, "ws": Line, "ws_max_size": STRANGER_BYTES}

    def _admit(self, ends: Any, transport: asyncio.Transport) -> None:
        """A newcomer always gets in. The oldest stranger from the busiest address makes room."""
        self._forget(ends)
        if None in ends:
            transport.abort()
            return
        if len(self._strangers) >= MOST_STRANGERS:
            ((busiest, _),) = Counter(far for (far, _), _ in self._strangers).most_common(1)
            oldest = next(other for other in self._strangers if other[0][0] == busiest)
            self._strangers[oldest].transport.abort()
            self._forget(oldest)
        deadline = asyncio.get_running_loop().call_later(STRANGER_SECONDS, transport.abort)
        self._strangers[ends] = _Stranger(transport, deadline)

    def _is_too_much(self, ends: Any, data: bytes) -> bool:
        if (stranger := self._strangers.get(ends)) is None:
            return False
        stranger.bytes_sent += len(data)
        return stranger.bytes_sent > STRANGER_BYTES

    def _forget(self, ends: Any) -> None:
        self._trusted.pop(ends, None)
        if stranger := self._strangers.pop(ends, None):
            stranger.deadline.cancel()
