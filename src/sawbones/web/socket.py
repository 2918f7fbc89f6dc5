"""A page's line over a WebSocket."""

import asyncio
from contextlib import suppress
from time import time

from starlette.websockets import WebSocket, WebSocketDisconnect

from sawbones import limits
from sawbones.errors import BadInput
from sawbones.page import messages
from sawbones.page.handler import Line
from sawbones.web.live import Live

BEAT_SECONDS = 2


async def endpoint(websocket: WebSocket) -> None:
    live: Live = websocket.app.state.live
    connection = _Connection(websocket, live, live.handler.connect())
    await websocket.accept()
    with suppress(WebSocketDisconnect):
        with suppress(BadInput):
            await connection.serve()
        await websocket.close()


class _Connection:
    def __init__(self, websocket: WebSocket, live: Live, line: Line) -> None:
        self._websocket, self._live, self._line = websocket, live, line
        self._in_order = asyncio.Lock()
        """Held from drawing a change until it is sent, so that changes arrive in order."""
        self._changed = asyncio.Event()
        self._odds: asyncio.Queue[messages.Odds] = asyncio.Queue(1)

    async def serve(self) -> None:
        texts = await asyncio.to_thread(self._line.handle, await self._next_message())
        # The GM's lines are counted apart, so that players can never shut the GM out.
        actor = self._line.actor
        if actor is None:
            await self._send(texts)
        if actor is None or self._live.streams[actor.gm] >= limits.OPEN_STREAMS:
            return
        self._websocket.app.state.trust(self._websocket.scope, actor)
        await self._send(texts)
        jobs = (self._answer, self._show_changes, self._work_out_odds, self._beat)
        with self._live.listening(self._changed.set, gm=actor.gm):
            self._changed.set()
            tasks = [asyncio.create_task(job()) for job in jobs]
            try:
                ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
            ended.pop().result()

    async def _next_message(self) -> messages.Message:
        event = await self._websocket.receive()
        if event["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return messages.decode(event.get("text") or "")

    async def _answer(self) -> None:
        while True:
            message = await self._next_message()
            if isinstance(message, messages.Odds):
                if self._odds.full():
                    self._odds.get_nowait()
                self._odds.put_nowait(message)
            else:
                await self._handle(message)

    async def _handle(self, message: messages.Message) -> None:
        async with self._in_order:
            await self._send(await asyncio.to_thread(self._line.handle, message))
        self._live.announce()

    async def _show_changes(self) -> None:
        line = self._line
        while line.actor:
            await self._changed.wait()
            async with self._in_order:
                self._changed.clear()
                # A screen is quick to draw, and a dialog may not be.
                texts = await asyncio.to_thread(line.update) if line.dialog else line.update()
                # Every line draws before any sends, so that the phones change together.
                await asyncio.sleep(0)
                await self._send(texts)

    async def _work_out_odds(self) -> None:
        """Beside the line, so that they never hold up the next hit. Only the latest are wanted."""
        while True:
            await self._send(await asyncio.to_thread(self._line.odds, await self._odds.get()))

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            await self._send([messages.encode(messages.Update(time()))])

    async def _send(self, texts: list[str]) -> None:
        for text in texts:
            await self._websocket.send_text(text)
