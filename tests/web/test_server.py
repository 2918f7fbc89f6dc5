import os
import signal
import subprocess

import psutil
import pytest

from sawbones.store.locations import default_campaign
from tests.server import SAWBONES, Server


def listens_on(server):
    connections = psutil.Process(server.process.pid).net_connections()
    return [c.laddr.ip for c in connections if c.status == psutil.CONN_LISTEN]


def test_it_listens_on_loopback_and_says_how_phones_join(server):
    assert listens_on(server) == ["127.0.0.1"]
    assert "--lan" in server.get("/page/dialog/phones").text


def test_with_lan_the_gm_gets_a_code_to_scan(file):
    with Server(file, "--lan") as server:
        assert listens_on(server) == ["0.0.0.0"]
        dialog = server.get("/page/dialog/phones").text
        assert "<svg" in dialog
        assert server.links["player_link"] in dialog


def test_links_outlast_a_restart(server):
    gm, phone = server.gm, server.claim("Bran")
    server.stop()
    server.start()
    assert server.gm == gm
    server.do("hit", phone, names=["Bran"], amount=1)


def test_a_port_in_use_is_explained(server):
    words = ["serve", "--campaign", server.file, "--port", str(server.port), "--no-browser"]
    second = subprocess.run([*SAWBONES, *words], capture_output=True, text=True, timeout=60)
    assert second.returncode == 1
    assert f"Port {server.port} is in use" in second.stderr
    assert "Traceback" not in second.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process.")
def test_ctrl_c_stops_it_cleanly_with_a_stream_open(file):
    with Server(file, stderr=subprocess.PIPE) as server, server.stream():
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        with server.process.stderr as errors:
            assert errors.read() == b""


def test_a_campaign_begun_from_the_demo_is_kept_as_the_default(cli):
    with Server(None, command="demo") as demo:
        assert demo["Bran"]["hp"] == 40
        demo.post("/api/campaigns", name="Ours", create=True)
        demo.do("add", name="Ash", hp=9)
    assert default_campaign().name == "Ours.sawbones"
    assert [c["name"] for c in cli.json("status")["characters"]] == ["Ash"]
