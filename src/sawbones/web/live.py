"""The handler on the event loop: what may wait runs in a thread, and a change wakes every line."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from sawbones.page.handler import Handler
from sawbones.page.snapshot import Snapshot

T = TypeVar("T")

_POLL_SECONDS = 0.035


class Live:
    def __init__(self, handler: Handler) -> None:
        self.handler, self.table = handler, handler.table
        self.streams: Counter[bool] = Counter()
        """How many lines and event streams are open, for the GM (True) and for players (False)."""
        self._listeners: dict[Callable[[], object], None] = {}
        self._announced = handler.version
        self._watching: asyncio.Task[None] | None = None

    async def now(self) -> Snapshot:
        """The latest snapshot that could be read. `table.problem` says if it is out of date."""
        if self.table.has_changed():
            await asyncio.to_thread(self.handler.poll)
        return self.table.snapshot

    async def write(self, change: Callable[[], T]) -> T:
        """Waits for the file off the event loop, then shows the change on every screen."""

        def locked() -> T:
            with self.handler.host.lock():
                result = change()
            self.handler.poll()
            return result

        result = await asyncio.to_thread(locked)
        self.announce()
        return result

    def wake(self) -> None:
        """From any thread: the host has changed, and screens will be drawn again."""
        self.handler.changed()

    def announce(self) -> None:
        if (version := self.handler.version) != self._announced:
            self._announced = version
            for listener in self._listeners:
                listener()

    @contextmanager
    def listening(self, listener: Callable[[], object], *, gm: bool) -> Iterator[None]:
        self.streams[gm] += 1
        self._listeners[listener] = None
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            self.streams[gm] -= 1
            del self._listeners[listener]

    async def _watch(self) -> None:
        while self._listeners:
            await asyncio.sleep(_POLL_SECONDS)
            await self.now()
            self.announce()
