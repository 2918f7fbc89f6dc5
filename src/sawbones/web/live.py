"""The open campaign, watched for changes from any screen or process."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from msgspec.structs import replace

from sawbones.access import Actor
from sawbones.campaign import Campaign
from sawbones.errors import StorageError
from sawbones.page.keys import Keys
from sawbones.page.snapshot import Snapshot
from sawbones.store.database import Database

_POLL_SECONDS = 0.035
_MOST_TRIES = 200


class Watched:
    """A campaign with a second connection that never waits, for use on the event loop."""

    def __init__(self, file: Path, gm_token: str | None = None) -> None:
        self.campaign = Campaign.open(file)
        try:
            with self.campaign.transaction(write=True) as database:
                database.check_every_page()
                keys = database.read("keys", Keys)
                database.write("keys", replace(keys, gm=gm_token or keys.gm))
            self.moment = Snapshot(self.campaign)
            self._database = Database(file, wait=0)
        except BaseException:
            self.campaign.close()
            raise
        self._reader = Campaign(self._database)
        self._version = -1

    def has_changed(self) -> bool:
        """Raises `StorageError` if a writer holds the file just now."""
        if (version := self._database.data_version()) == self._version:
            return False
        self.moment, self._version = Snapshot(self._reader), version
        return True

    def close(self) -> None:
        self._reader.close()
        self.campaign.close()


class Live:
    def __init__(self, file: Path) -> None:
        self._watched = Watched(file)
        self._changed = asyncio.Event()
        self._watching: asyncio.Task[None] | None = None
        self.streams: Counter[bool] = Counter()
        """How many are open, for the GM (True) and for players (False)."""

    @property
    def campaign(self) -> Campaign:
        return self._watched.campaign

    def now(self) -> Snapshot:
        """The latest moment that can be read without waiting."""
        self._catch_up()
        return self._watched.moment

    async def show_saved(self) -> None:
        """After a save of our own, which the sender's next request must find there."""
        for _ in range(_MOST_TRIES):
            if self._catch_up():
                return
            await asyncio.sleep(0.005)

    def _catch_up(self) -> bool:
        try:
            if self._watched.has_changed():
                self._changed.set()
                self._changed = asyncio.Event()
        except StorageError:
            return False
        return True

    async def switch_to(self, file: Path) -> None:
        """The GM's token comes along, so that the GM's page stays open."""
        opened = await asyncio.to_thread(Watched, file, self.now().keys.gm)
        old, self._watched = self._watched, opened
        self.now()
        await asyncio.to_thread(old.close)

    def close(self) -> None:
        self._watched.close()

    async def follow(
        self, token: str, draw: Callable[[Snapshot, Actor], str], *, gm: bool
    ) -> AsyncIterator[str]:
        """What this token may see, now and after each change, for as long as the token is good."""
        self.streams[gm] += 1
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        try:
            while actor := (moment := self.now()).keys.actor(token):
                changed = self._changed
                if (draw, actor) not in moment.drawn:
                    moment.drawn[draw, actor] = draw(moment, actor)
                yield moment.drawn[draw, actor]
                await changed.wait()
        finally:
            self.streams[gm] -= 1

    async def _watch(self) -> None:
        while self.streams.total():
            await asyncio.sleep(_POLL_SECONDS)
            self.now()
