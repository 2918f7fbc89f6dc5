"""The addresses at which players may reach this machine."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from urllib.parse import urlsplit

from sawbones.errors import BadInput, quoted

_VIRTUAL = re.compile(
    r"virtual|vbox|vmware|vmnet|hyper-v|docker|vpn|tunnel|wireguard|wintun|tailscale|zerotier"
    r"|hamachi|nordlynx|anyconnect|^(br-|bridge|virbr|veth|lxc|lxd|u?tun|tap|wg|zt|ppp|ipsec)",
    re.IGNORECASE,
)
# Set aside for documentation, so the system has no route to it but its default one.
_FAR_AWAY = ("192.0.2.1", 9)
_URL = re.compile(r"https?://[\w.:\[\]-]{1,260}(/[\w.~%/-]{0,200})?", re.IGNORECASE)


def lan_addresses() -> dict[str, str]:
    """This machine's addresses with their adapters' names, the likeliest for phones first.

    That is the one that traffic really leaves by, unless it belongs to a VPN or a virtual machine.
    """
    names, routed = _adapters(), _routed_address()

    def unlikeliness(address: str) -> tuple[bool, ...]:
        is_virtual = bool(_VIRTUAL.search(names[address]))
        return is_virtual, address != routed, not address.startswith("192.168.")

    return {address: names[address] for address in sorted(names, key=unlikeliness)}


def _adapters() -> dict[str, str]:
    from ifaddr import get_adapters

    return {
        ip.ip: adapter.nice_name
        for adapter in get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ((address := IPv4Address(ip.ip)).is_loopback or address.is_link_local)
    }


def _routed_address() -> str | None:
    """Connecting a UDP socket sends nothing: it only makes the system choose a route."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
            unused.connect(_FAR_AWAY)
            return str(unused.getsockname()[0])
    except OSError:
        return None


def players_url(typed: str) -> str:
    """A tunnel's or a proxy's address as it was pasted, ready for a link. Nothing stays nothing."""
    if not (url := typed.strip().partition("#")[0]):
        return ""
    if "://" not in url:
        url = f"https://{url}"
    with suppress(ValueError):
        if _URL.fullmatch(url) and (parts := urlsplit(url)).hostname and parts.port != 0:
            usual_port = ":443" if parts.scheme == "https" else ":80"
            host = parts.netloc.lower().removesuffix(usual_port)
            return f"{parts.scheme}://{host}{parts.path.rstrip('/')}"
    raise BadInput(
        f"{quoted(typed)} is no web address. Paste the one that your tunnel or proxy gave you,"
        " such as https://table.example.org."
    )
