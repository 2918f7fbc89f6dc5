"""The status as a stream of server-sent events, for scripts."""

import asyncio
from collections.abc import AsyncIterator

import msgspec
from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse

from sawbones import limits
from sawbones.page.intents import told_to
from sawbones.web.request import ApiRequest

_HEARTBEAT_SECONDS = 5


async def get_events(request: ApiRequest) -> Response:
    # Counted apart, so that players can never shut the GM out.
    if request.live.streams[request.actor.gm] >= limits.OPEN_STREAMS:
        raise HTTPException(429, f"{limits.OPEN_STREAMS} screens are open. Close some.")
    # Without this header, nginx would hold the events back until its buffer is full.
    headers = {"X-Accel-Buffering": "no"}
    return StreamingResponse(_events(request), headers=headers, media_type="text/event-stream")


async def _events(request: ApiRequest) -> AsyncIterator[bytes]:
    """Now and after each change, for as long as the token is good."""
    table, changed = request.live.table, asyncio.Event()
    sent: object = None
    with request.live.listening(changed.set, gm=request.actor.gm):
        while actor := table.snapshot.keys.actor(request.token):
            changed.clear()
            problem = table.problem and told_to(actor, table.problem)
            if sent != (latest := problem or table.snapshot):
                sent = latest
                if isinstance(latest, str):
                    yield b"event: problem\ndata: %b\n\n" % msgspec.json.encode({"error": latest})
                else:
                    yield b"data: %b\n\n" % msgspec.json.encode(latest.status(actor))
            try:
                await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
            except TimeoutError:
                yield b": ping\n\n"
