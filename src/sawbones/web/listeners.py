"""The sockets that the server listens on: always loopback, and others while phones may join.

Each address has a socket of its own. One for all addresses could not be closed without the GM's
page, and Windows would let it share a port with another table's.
"""

import asyncio
import errno
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress

from sawbones.errors import BadInput
from sawbones.web.gate import MOST_STRANGERS, Gate

LOOPBACK = "127.0.0.1"


def listen_on_loopback(ports: Iterable[int]) -> socket.socket:
    """On the first of these that is free."""
    for port in ports:
        try:
            return _listen(LOOPBACK, port)
        except OSError as error:
            failure = error
    if failure.errno == errno.EADDRINUSE:
        reason = f"Port {port} is in use, perhaps by Sawbones. Stop that, or give another --port."
    else:
        reason = f"Port {port} cannot be used: {failure.strerror}. Give another --port."
    raise BadInput(reason)


class LanListeners:
    def __init__(self, port: int, gate: Gate, protocol: Callable[[], asyncio.Protocol]) -> None:
        self._port, self._gate, self._protocol = port, gate, protocol
        self._servers: dict[str, asyncio.Server] = {}

    async def listen_only_on(self, addresses: Iterable[str]) -> set[str]:
        """Returns those that could be used. Whoever came by any other is cut off."""
        wanted, loop = set(addresses), asyncio.get_running_loop()
        for address in self._servers.keys() - wanted:
            self._servers.pop(address).close()
            self._gate.drop_all_at(address)
        for address in wanted - self._servers.keys():
            with suppress(OSError):
                self._servers[address] = await loop.create_server(
                    self._protocol, sock=_listen(address, self._port), backlog=MOST_STRANGERS
                )
        return set(self._servers)


def _listen(address: str, port: int) -> socket.socket:
    listener = socket.create_server((address, port))
    # Accepted connections inherit it. Without it, each small answer waits for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
