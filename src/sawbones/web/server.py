"""Listens, says where, follows the GM's choice of who may join, and runs until it is stopped."""

import asyncio
import signal
import socket
from collections.abc import Callable, Iterable
from contextlib import closing, suppress

import uvicorn
from msgspec import Struct
from msgspec.structs import replace
from starlette.datastructures import Headers
from starlette.types import Scope

from sawbones.access import Actor
from sawbones.page.handler import Handler
from sawbones.page.open_campaign import OpenCampaign
from sawbones.page.recovery import Lost
from sawbones.page.sharing import ChangeSharing, Sharing
from sawbones.web import addresses, preferences
from sawbones.web.app import create_app
from sawbones.web.gate import MOST_STRANGERS, Gate
from sawbones.web.host import ServerHost
from sawbones.web.listeners import LOOPBACK, LanListeners, listen_on_loopback
from sawbones.web.live import Live

_NETWORK_CHECK_SECONDS = 3
_LAST_ANSWER_SECONDS = 0.5


class Links(Struct, frozen=True):
    url: str
    gm_token: str
    player_token: str
    gm_link: str
    player_link: str


def serve(
    table: OpenCampaign,
    ports: Iterable[int],
    on_start: Callable[[Links], None],
    on_stop: Callable[[], None],
    *,
    lan: bool = False,
    lost: Lost | None = None,
) -> None:
    """`lan` lets phones join this time, whatever the GM last chose."""
    with listen_on_loopback(ports) as listener:
        port = listener.getsockname()[1]
        server = _Server(Handler(table, ServerHost(table, lost)), port, on_start, on_stop, lan=lan)
        # Windows' usual loop stops listening for good if a connection drops while it is accepted.
        runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        # A closed terminal or a shutdown ends it as Ctrl-C does, and so with a copy kept.
        for name in ("SIGTERM", "SIGHUP"):
            if (number := getattr(signal, name, 0)) and signal.getsignal(number) is signal.SIG_DFL:
                signal.signal(number, lambda *_: signal.raise_signal(signal.SIGINT))
        with closing(runner), suppress(KeyboardInterrupt):
            runner.run(server.serve([listener]))
    # The same dated copy as the next opening would keep, but before the file can be lost.
    table.folder.keep_copy(table.campaign)


class _Server(uvicorn.Server):
    """Its `ServerControls` may be called from any thread."""

    def __init__(
        self,
        handler: Handler,
        port: int,
        on_start: Callable[[Links], None],
        on_stop: Callable[[], None],
        *,
        lan: bool,
    ) -> None:
        handler.host.server = self
        self._live, self._gate = Live(handler), Gate()
        self._port, self._on_start, self._on_stop = port, on_start, on_stop
        self._wanted = preferences.remembered().changed(ChangeSharing(lan=lan or None))
        self._sharing = Sharing(f"http://{LOOPBACK}:{port}")
        self._lan = LanListeners(port, self._gate, self._protocol)
        self._has_changed = asyncio.Event()
        super().__init__(
            uvicorn.Config(
                create_app(self._live, self._trust),
                **self._gate.uvicorn_settings(),
                log_config=None,
                log_level="error",
                access_log=False,
                lifespan="off",
                proxy_headers=False,
                backlog=MOST_STRANGERS,
                timeout_keep_alive=60,
                timeout_graceful_shutdown=5,
            )
        )

    def sharing(self) -> Sharing:
        return self._sharing

    def share(self, change: ChangeSharing) -> None:
        if change.url is not None:
            change = replace(change, url=addresses.players_url(change.url))
        self._wanted = self._wanted.changed(change)
        self._loop.call_soon_threadsafe(self._has_changed.set)
        preferences.remember(change)

    def quit(self) -> None:
        later = (_LAST_ANSWER_SECONDS, setattr, self, "should_exit", True)
        self._loop.call_soon_threadsafe(self._loop.call_later, *later)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        await super().startup(sockets)
        await self._share_as_wanted()
        self._following = asyncio.create_task(self._follow_the_network())
        url, keys = self._sharing.local_url, self._live.table.snapshot.keys
        player_link = f"{self._sharing.players_url or url}/#join={keys.player}"
        self._on_start(Links(url, keys.gm, keys.player, f"{url}/#gm={keys.gm}", player_link))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._on_stop()
        self._following.cancel()
        await self._lan.listen_only_on([])
        # An event stream would never end by itself, and uvicorn would wait for it.
        self._gate.drop_all_at(LOOPBACK)
        await super().shutdown(sockets)

    async def _follow_the_network(self) -> None:
        """A laptop may join the Wi-Fi after Sawbones has started, or be carried to another."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_NETWORK_CHECK_SECONDS if self._wanted.lan else None):
                    await self._has_changed.wait()
            self._has_changed.clear()
            await self._share_as_wanted()

    async def _share_as_wanted(self) -> None:
        wanted = self._wanted
        found = await asyncio.to_thread(addresses.lan_addresses) if wanted.lan else {}
        usable = await self._lan.listen_only_on(found)
        chosen = {a: found[a] for a in (wanted.address, *found) if a in usable}
        url = wanted.url or next((f"http://{address}:{self._port}" for address in chosen), "")
        reached = self._sharing.reached and url == self._sharing.players_url
        self._show(Sharing(self._sharing.local_url, wanted.lan, chosen, wanted.url, url, reached))

    def _trust(self, scope: Scope, actor: Actor) -> None:
        self._gate.trust(scope, actor)
        origin = Headers(scope=scope).get("origin")
        if not actor.gm and f"{self._sharing.players_url}/".startswith(f"{origin}/"):
            self._show(replace(self._sharing, reached=True))

    def _show(self, sharing: Sharing) -> None:
        if sharing != self._sharing:
            self._sharing = sharing
            self._live.wake()

    def _protocol(self) -> asyncio.Protocol:
        new: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return new(config=self.config, server_state=self.server_state, app_state={})
