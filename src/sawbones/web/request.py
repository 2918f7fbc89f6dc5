"""One request with a good token: who sent it, what it holds, and how it is answered."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import msgspec
from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from sawbones import limits
from sawbones.access import Actor
from sawbones.campaign import Campaign
from sawbones.errors import BadInput, Forbidden, quoted
from sawbones.model.validation import convert
from sawbones.page.campaigns import CampaignFolder
from sawbones.page.snapshot import Snapshot
from sawbones.web.live import Live

T = TypeVar("T")

_HEARTBEAT_SECONDS = 5


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.live: Live = request.app.state.live
        self.shelf: CampaignFolder = request.app.state.shelf
        self.moment: Snapshot = self.live.now()
        self.campaign: Campaign = self.live.campaign
        scheme, _, self.token = request.headers.get("authorization", "").partition(" ")
        actor = self.moment.keys.actor(self.token) if scheme.lower() == "bearer" else None
        if actor is None:
            reason = (
                "This needs a token. Use the link that Sawbones printed, or scan the GM's code."
            )
            raise HTTPException(401, reason, {"WWW-Authenticate": "Bearer"})
        self.actor = actor
        request.state.is_gm = actor.gm

    @property
    def sees_odds(self) -> bool:
        return self.moment.shows_odds(self.actor)

    def require_gm(self) -> None:
        if not self.actor.gm:
            raise Forbidden("Only the GM can do that.")

    def require_odds(self) -> None:
        if not self.sees_odds:
            raise Forbidden("The GM has turned the odds off for players.")

    def query(self, kind: type[T]) -> T:
        given = {name: value for name, value in self.request.query_params.items() if value}
        return convert(given, kind, "The query", strict=False)

    async def bytes(self, most: int = limits.REQUEST_BYTES) -> bytes:
        body = bytearray()
        async for chunk in self.request.stream():
            body += chunk
            if len(body) > most:
                raise HTTPException(413, f"That is over the limit of {most:,} bytes. Send less.")
        return bytes(body)

    async def data(self) -> dict[str, Any]:
        try:
            return msgspec.json.decode(await self.bytes(), type=dict[str, Any])
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise BadInput(f"Send one JSON object. This is none: {quoted(error)}.") from None

    async def body(self, kind: type[T]) -> T:
        return convert(await self.data(), kind, "The request")

    async def write(self, change: Callable[[], T]) -> T:
        """Waits for the file off the event loop, then shows the change on every screen at once."""
        result = await run_in_threadpool(change)
        await self.live.show_saved()
        return result

    def stream(self, draw: Callable[[Snapshot, Actor], str]) -> Response:
        # Counted apart, so that players can never shut the GM out.
        if self.live.streams[self.actor.gm] >= limits.OPEN_STREAMS:
            raise HTTPException(429, f"{limits.OPEN_STREAMS} screens are open. Close some.")
        events = self.live.follow(self.token, draw, gm=self.actor.gm)
        return EventSourceResponse(events, ping=_HEARTBEAT_SECONDS, sep="\n", send_timeout=30)


Handler = Callable[[Visit], Awaitable[Response]]


def route(method: str, path: str, handler: Handler, *, gm_only: bool = False) -> Route:
    """The only way to a campaign's data, so no route can forget the token."""

    async def endpoint(request: Request) -> Response:
        visit = Visit(request)
        if gm_only:
            visit.require_gm()
        return await handler(visit)

    return Route(path, endpoint, methods=[method])


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")
