"""One request with a good token: who sent it, what it holds, and how it is answered."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from sawbones import limits
from sawbones.access import Actor, require_gm
from sawbones.campaign import Campaign
from sawbones.errors import BadInput, quoted
from sawbones.model.party import Party
from sawbones.model.validation import convert
from sawbones.page.snapshot import Snapshot
from sawbones.web.live import Live

T = TypeVar("T")


class Done(Struct):
    done: bool = True


class ApiRequest:
    def __init__(self, http: Request, token: str, actor: Actor) -> None:
        self.http, self.token, self.actor = http, token, actor
        self.live: Live = http.app.state.live

    @property
    def campaign(self) -> Campaign:
        return self.live.table.campaign

    @property
    def snapshot(self) -> Snapshot:
        """Never an old one: if the file cannot be read, this says why."""
        if problem := self.live.table.problem:
            raise problem
        return self.live.table.snapshot

    @property
    def party(self) -> Party:
        return self.snapshot.party(self.actor)

    def query(self, kind: type[T]) -> T:
        given = {name: value for name, value in self.http.query_params.items() if value}
        return convert(given, kind, "The query", strict=False)

    async def bytes(self, most: int = limits.REQUEST_BYTES) -> bytes:
        body = bytearray()
        async for chunk in self.http.stream():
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


Endpoint = Callable[[ApiRequest], Awaitable[Response]]


def route(method: str, path: str, endpoint: Endpoint, *, gm_only: bool = False) -> Route:
    """The only way to a campaign's data, so no route can forget the token."""

    async def guarded(http: Request) -> Response:
        scheme, _, token = http.headers.get("authorization", "").partition(" ")
        snapshot: Snapshot = await http.app.state.live.now()
        if scheme.lower() != "bearer" or (actor := snapshot.keys.actor(token)) is None:
            reason = "This needs a token. `sawbones serve --json` prints them."
            raise HTTPException(401, reason, {"WWW-Authenticate": "Bearer"})
        http.app.state.trust(http.scope, actor)
        http.state.actor = actor
        if gm_only:
            require_gm(actor)
        return await endpoint(ApiRequest(http, token, actor))

    return Route(path, guarded, methods=[method])


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")
