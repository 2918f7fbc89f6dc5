"""The network here is made up: no test asks the system for a route."""

from unittest.mock import MagicMock

import ifaddr
import pytest

from sawbones import BadInput
from sawbones.web import addresses


@pytest.fixture
def machine(monkeypatch):
    def machine(routed, adapters):
        found = [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
            for name, address in adapters.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(addresses, "socket", sockets := MagicMock())
        udp = sockets.socket.return_value.__enter__.return_value
        udp.getsockname.return_value = (routed, 50000)
        udp.connect.side_effect = None if routed else OSError("Network is unreachable")
        return udp

    return machine


@pytest.mark.parametrize(
    ("routed", "others"),
    [
        ("10.0.0.7", {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1"}),
        ("10.0.0.7", {"Ethernet 2": "192.168.56.1"}),
        ("10.0.0.7", {"vmnet8": "192.168.80.1", "docker0": "172.17.0.1"}),
        ("192.168.9.2", {"utun3": "192.168.9.2"}),
        ("10.8.0.2", {"TAP-Windows Adapter V9": "10.8.0.2", "vboxnet0": "192.168.56.1"}),
        (None, {"Hyper-V Virtual Ethernet Adapter": "192.168.224.1"}),
    ],
)
def test_the_wifi_comes_before_virtual_machines_and_vpns(machine, routed, others):
    machine(routed, others | {"Wi-Fi": "10.0.0.7"})
    first, *rest = addresses.lan_addresses()
    assert (first, set(rest)) == ("10.0.0.7", set(others.values()))


def test_addresses_that_no_phone_could_use_are_left_out(machine):
    machine(None, {"lo": "127.0.0.1", "eth0": "169.254.3.4", "wlan0": ("fe80::1", 0, 3)})
    assert addresses.lan_addresses() == {}


def test_finding_the_address_sends_nothing(machine):
    udp = machine("10.0.0.7", {"Wi-Fi": "10.0.0.7"})
    addresses.lan_addresses()
    assert addresses.socket.socket.call_args.args[1] is addresses.socket.SOCK_DGRAM
    assert [name for name, _, _ in udp.method_calls] == ["connect", "getsockname"]


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" https://Table.example.org/ ", "https://table.example.org"),
        ("table.example.org", "https://table.example.org"),
        ("HTTPS://example.org:443/Our-Table/#join=old", "https://example.org/Our-Table"),
        ("http://[::1]:8080", "http://[::1]:8080"),
        ("", ""),
    ],
)
def test_an_address_is_taken_as_it_is_pasted(typed, url):
    assert addresses.players_url(typed) == url


@pytest.mark.parametrize(
    "typed",
    [
        "javascript:alert(1)",
        "ftp://example.org",
        "https://",
        "https://me:secret@example.org",
        "https://example.org:99999",
        "https://example.org/?a=b",
        "our table",
        "https://example.org/\x1b[2J",
        "https://example.org/" + "a" * 3000,
    ],
    ids=lambda typed: repr(typed[:30]),
)
def test_what_is_no_web_address_is_refused(typed):
    with pytest.raises(BadInput, match="is no web address"):
        addresses.players_url(typed)
