"""Listens, says where, and runs until Ctrl-C."""

import errno
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from ipaddress import IPv4Address
from pathlib import Path

import uvicorn
from msgspec import Struct

from sawbones.errors import BadInput
from sawbones.page.campaigns import CampaignFolder
from sawbones.web.app import create_app
from sawbones.web.live import Live

PORT = 7410


class Links(Struct, frozen=True):
    url: str
    gm_token: str
    player_token: str
    gm_link: str
    player_link: str


def serve(
    file: Path,
    port: int | None,
    announce: Callable[[Links], None],
    *,
    lan: bool,
    is_default: bool,
    is_demo: bool,
) -> None:
    """The usual port keeps the phones' links good from week to week. The demo takes any."""
    port = (0 if is_demo else PORT) if port is None else port
    with _listen(port, lan=lan) as listener, closing(Live(file)) as live:
        port = listener.getsockname()[1]
        url = f"http://127.0.0.1:{port}"
        lan_urls = [f"http://{address}:{port}" for address in lan_addresses()] if lan else []
        shelf = CampaignFolder(file, is_default=is_default, is_demo=is_demo)
        config = uvicorn.Config(
            create_app(live, shelf, lan_urls or [url] * lan),
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=1,
        )
        keys = live.now().keys
        with suppress(KeyboardInterrupt):
            gm_link, player_link = (
                f"{url}/#gm={keys.gm}",
                f"{[*lan_urls, url][0]}/#join={keys.player}",
            )
            announce(Links(url, keys.gm, keys.player, gm_link, player_link))
            uvicorn.Server(config).run([listener])


def lan_addresses() -> list[str]:
    """This machine's addresses, with the likeliest for home Wi-Fi first."""
    from ifaddr import get_adapters

    found = (ip.ip for adapter in get_adapters() for ip in adapter.ips)
    addresses = [IPv4Address(ip) for ip in found if isinstance(ip, str)]
    usable = [str(a) for a in addresses if not (a.is_loopback or a.is_link_local)]
    return sorted(usable, key=lambda a: (not a.startswith("192.168."), not a.startswith("10.")))


def _listen(port: int, *, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            reason = (
                f"Port {port} is in use, perhaps by Sawbones. Stop that, or give another --port."
            )
        else:
            reason = f"Port {port} cannot be used: {error.strerror}. Give another --port."
        raise BadInput(reason) from None
    # Accepted connections inherit it. Without it, each small answer waits for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
