"""The web application: its routes, its headers, and how refusals become statuses."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sawbones.errors import Forbidden, Refused, SawbonesError, StorageError
from sawbones.model.commands import COMMANDS
from sawbones.page.campaigns import CampaignFolder
from sawbones.web import api, pages
from sawbones.web.live import Live
from sawbones.web.request import as_json

_STATIC = Path(__file__).parents[1] / "page" / "static"
_STATUSES: dict[type, int] = {Forbidden: 403, Refused: 409, StorageError: 503}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none';"
        " form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def create_app(live: Live, shelf: CampaignFolder, lan_urls: list[str]) -> Starlette:
    """There are no cookies, so another site's requests carry no token and can do nothing."""
    # Windows may have these types wrong in its registry, and browsers then refuse the script.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Starlette(
        routes=[
            Route("/", lambda request: FileResponse(_STATIC / "index.html")),
            Mount("/static", StaticFiles(directory=_STATIC)),
            *api.routes(),
            *pages.routes(),
        ],
        middleware=[Middleware(_with_headers)],
        exception_handlers=dict.fromkeys(
            (SawbonesError, HTTPException, ClientDisconnect), _refusal
        ),
    )
    app.state.live, app.state.shelf, app.state.lan_urls = live, shelf, lan_urls
    return app


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        response = as_json(api.Error(error.detail), error.status_code)
        response.headers.update(error.headers or {})
        return response
    is_gm = getattr(request.state, "is_gm", False)
    if isinstance(error, StorageError) and not is_gm:
        # The GM's message names the file, and so the folders of the GM's machine.
        return as_json(api.Error("The campaign file cannot be used just now. Tell the GM."), 503)
    fix = _as_command(*error.fix) if is_gm and isinstance(error, Refused) and error.fix else None
    return as_json(api.Error(str(error), fix), _STATUSES.get(type(error), 400))


def _as_command(verb: str, *words: str) -> dict[str, str] | None:
    if verb not in COMMANDS or len(words) != len(COMMANDS[verb].arguments):
        return None
    return {"command": verb, **dict(zip(COMMANDS[verb].arguments, words, strict=True))}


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
