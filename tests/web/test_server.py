import asyncio
import os
import signal
import socket
import struct
import subprocess
from contextlib import closing

import psutil
import pytest

from sawbones.page.campaigns import CampaignFolder
from sawbones.page.open_campaign import OpenCampaign
from sawbones.store.copies import copies
from sawbones.store.locations import default_campaign
from sawbones.web.server import serve
from tests.server import Server


def test_it_listens_on_loopback_alone(server):
    connections = psutil.Process(server.process.pid).net_connections()
    assert [c.laddr.ip for c in connections if c.status == psutil.CONN_LISTEN] == ["127.0.0.1"]


def test_links_outlast_a_restart(server):
    gm, phone = server.gm, server.claim("Bran")
    server.stop()
    server.start(0)
    assert server.gm == gm
    server.do("hit", phone, names=["Bran"], amount=1)


def test_it_runs_on_the_loop_that_survives_a_dropped_connection_on_windows(file):
    loops = []

    def stop(links):
        loops.append(asyncio.get_running_loop())
        signal.raise_signal(signal.SIGINT)

    folder = CampaignFolder(file, is_default=False)
    with closing(OpenCampaign(file, folder)) as table:
        serve(table, [0], stop, lambda: None)
    assert [type(loop) for loop in loops] == [asyncio.SelectorEventLoop]


def test_connections_that_drop_as_they_are_made_leave_it_listening(server):
    reset_on_close = struct.pack("hh" if os.name == "nt" else "ii", 1, 0)
    for _ in range(30):
        with socket.create_connection(("127.0.0.1", server.port)) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, reset_on_close)
    assert server["Bran"]["hp"] == 40


@pytest.mark.parametrize(
    "by", ["the page", *(["SIGINT", "SIGTERM", "SIGHUP"] if os.name != "nt" else [])]
)
def test_it_stops_cleanly_with_a_stream_and_a_line_open(file, by):
    # A signal that the tests' own shell ignores, as under nohup, would be ignored here too.
    heed = None if by == "the page" else lambda: signal.signal(getattr(signal, by), signal.SIG_DFL)
    server = Server(file, stderr=subprocess.PIPE, preexec_fn=heed)
    with server, server.stream(), server.line():
        server.do("hit", names=["Bran"], amount=1)
        if by != "the page":
            server.process.send_signal(getattr(signal, by))
        else:
            assert "refusal" not in server.act("quit")
        assert server.process.wait(30) == 0
        with server.process.stderr as errors:
            assert errors.read() == b""
    assert len(copies(file)) == 2


def test_a_campaign_begun_from_the_demo_is_kept_as_the_default(cli):
    with Server(None, command="demo") as demo:
        assert demo["Bran"]["hp"] == 40
        demo.post("/api/campaigns", name="Ours", create=True)
        demo.do("add", name="Ash", hp=9)
    assert default_campaign().name == "Ours.sawbones"
    assert [c["name"] for c in cli.json("status")["characters"]] == ["Ash"]
