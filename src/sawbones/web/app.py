"""The web application: its routes, its headers, and how refusals become statuses."""

import mimetypes
from collections.abc import Callable
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sawbones.access import Actor
from sawbones.errors import Forbidden, Refused, SawbonesError, StorageError
from sawbones.page.intents import told_to
from sawbones.web import api, socket
from sawbones.web.live import Live
from sawbones.web.request import as_json

_STATIC = Path(__file__).parents[1] / "page" / "static"
_STATUSES: dict[type, int] = {Forbidden: 403, Refused: 409, StorageError: 503}
_HEADERS = {
    "Content-Security-Policy": (
        # Safari 15 does not count a page's own WebSocket as 'self'.
        "default-src 'self'; connect-src 'self' ws: wss:; style-src 'self' 'unsafe-inline';"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def create_app(live: Live, trust: Callable[[Scope, Actor], None]) -> Starlette:
    """There are no cookies, so another site's requests carry no token and can do nothing.

    Nothing is granted for where a request comes from. `trust` is told of each good token.
    """
    # Windows may have these types wrong in its registry, and browsers then refuse the script.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    compressed = [Middleware(GZipMiddleware)]
    app = Starlette(
        routes=[
            Route("/", lambda _: FileResponse(_STATIC / "index.html"), middleware=compressed),
            Mount("/static", StaticFiles(directory=_STATIC), middleware=compressed),
            WebSocketRoute("/line", socket.endpoint),
            *api.routes(),
        ],
        middleware=[Middleware(_with_headers)],
        exception_handlers=dict.fromkeys(
            (SawbonesError, HTTPException, ClientDisconnect), _refusal
        ),
    )
    app.state.live, app.state.trust = live, trust
    return app


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        response = as_json(api.Error(error.detail), error.status_code)
        response.headers.update(error.headers or {})
        return response
    if not isinstance(error, SawbonesError):
        return as_json(api.Error("The request was cut short."), 400)
    actor: Actor = request.state.actor
    fix = msgspec.to_builtins(error.remedy) if actor.gm else None
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 400)
    return as_json(api.Error(told_to(actor, error), fix), status)


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Cache-Control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        await app(scope, receive, send_with_headers)

    return wrapped
