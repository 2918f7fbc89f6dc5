"""Letting phones join. Other loopback addresses stand in for the Wi-Fi."""

import json
import socket
import subprocess
import sys

import pytest
from websockets import ConnectionClosed

from tests.server import SAWBONES, Server, eventually, mocked

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address.")

WIFI, CABLE = "127.0.0.2", "127.0.0.3"


@pytest.fixture
def adapters(tmp_path):
    (file := tmp_path / "adapters.json").write_text(json.dumps({"Wi-Fi": WIFI, "Cable": CABLE}))
    return file


@pytest.fixture
def server(file, adapters):
    with Server(file, program=mocked(adapters=adapters)) as server:
        yield server


def listens(server, address):
    with socket.socket() as probe:
        return probe.connect_ex((address, server.port)) == 0


def dialog(server):
    return server.ask("open", dialog="phones")["html"]


def restart(server):
    server.stop()
    server.start(0)


def test_nobody_else_can_connect_until_the_gm_says_so_and_the_choice_is_remembered(server):
    assert not listens(server, WIFI)
    assert "<svg" not in dialog(server)

    server.act("share", lan=True)
    eventually(lambda: "<svg" in dialog(server))
    assert listens(server, WIFI) and listens(server, CABLE)
    restart(server)
    assert server.links["player_link"] == f"http://{WIFI}:{server.port}/#join={server.player}"
    assert listens(server, WIFI)

    server.act("share", lan=False)
    eventually(lambda: not listens(server, WIFI))
    restart(server)
    assert not listens(server, WIFI)


def test_turning_it_off_cuts_the_phones_off_and_leaves_the_gm(server):
    server.act("share", lan=True)
    eventually(lambda: listens(server, WIFI))
    with server.line(server.player, f"http://{WIFI}:{server.port}") as phone, server.line() as gm:
        server.act("share", lan=False)
        with pytest.raises(ConnectionClosed):
            while True:
                phone.recv(60)
        assert gm.ping().wait(60)
    server.act("share", lan=True)
    eventually(lambda: listens(server, WIFI))


def test_the_flag_lets_phones_join_for_one_run(file, adapters):
    with Server(file, "--lan", program=mocked(adapters=adapters)) as server:
        assert listens(server, WIFI)
        assert server.links["player_link"] in dialog(server)
        server.act("share", address=CABLE)
    with Server(file, program=mocked(adapters=adapters)) as server:
        assert not listens(server, WIFI)


def test_the_gm_can_put_another_address_in_the_code(server):
    server.act("share", lan=True, address=CABLE)
    eventually(lambda: f"http://{CABLE}:{server.port}/#join=" in dialog(server))
    restart(server)
    assert server.links["player_link"].startswith(f"http://{CABLE}:")


def test_the_code_follows_the_laptop_to_another_network(file, adapters):
    adapters.write_text("{}")
    with Server(file, "--lan", program=mocked(adapters=adapters)) as server:
        assert "finds no network" in dialog(server)
        (moved := adapters.with_name("moved.json")).write_text(json.dumps({"Hotspot": CABLE}))
        moved.replace(adapters)
        eventually(lambda: f"http://{CABLE}:{server.port}/#join=" in dialog(server))
        assert listens(server, CABLE)


def test_a_second_server_cannot_share_the_port_with_or_without_phones(server, adapters):
    words = ["serve", "--campaign", server.file, "--port", str(server.port), "--no-browser"]
    for flags in ([], ["--lan"]):
        second = subprocess.run(
            [*mocked(adapters=adapters), *words, *flags], capture_output=True, text=True, timeout=60
        )
        assert second.returncode == 1
        assert f"Port {server.port} is in use" in second.stderr


def test_a_tunnels_address_goes_into_the_players_link_until_it_is_dropped(file):
    with Server(file, "--url", "https://table.example.org/") as server:
        assert server.url.startswith("http://127.0.0.1:")
    with Server(file) as server:
        assert server.links["player_link"] == f"https://table.example.org/#join={server.player}"
        assert server.links["player_link"] in dialog(server)
        assert "is no web address" in server.act("share", url="our table")["refusal"]
    with Server(file, "--url", "") as server:
        assert server.links["player_link"].startswith(server.url)


def test_a_bad_address_on_the_command_line_is_refused(file):
    words = ["serve", "--campaign", file, "--port", "0", "--no-browser", "--url", "our table"]
    refused = subprocess.run([*SAWBONES, *words], capture_output=True, text=True, timeout=60)
    assert refused.returncode == 1
    assert "is no web address" in refused.stderr


def test_only_the_gm_shares_or_quits(server):
    phone = server.claim("Bran")
    assert "Only the GM" in server.act("share", phone, lan=True)["refusal"]
    assert "Only the GM" in server.act("quit", phone)["refusal"]
    assert not listens(server, WIFI)


def test_damaged_preferences_share_nothing(server, tmp_path):
    server.act("share", lan=True)
    (tmp_path / "home" / "sharing.json").write_bytes(b'{"lan": tr\xff')
    restart(server)
    assert not listens(server, WIFI)
