"""What someone with no token can hold of the server. A few places stand in for the usual many."""

import json
import socket
from contextlib import ExitStack, suppress

import pytest
from websockets import ConnectionClosed
from websockets.sync.client import connect

from sawbones.web import gate
from tests.server import Server, mocked

FOR_EVER = 3600


def serving(file, **limits):
    return Server(file, program=mocked(gate=limits))


def stranger(server, sent=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(sent)
    return connection


def strangers_line(server, **options):
    return connect(f"ws://127.0.0.1:{server.port}/line", proxy=None, **options)


def wait_until_cut(connection):
    with suppress(ConnectionError):
        while connection.recv(65536):
            pass


def test_strangers_are_cut_off_in_time_and_players_are_not(file):
    with serving(file, STRANGER_SECONDS=3) as server, server.line(server.player) as phone:
        with (
            stranger(server) as silent,
            stranger(server, b"GET / HTTP/1.1\r\nHost: ") as unfinished,
            stranger(server, b"GET /api/status HTTP/1.1\r\nHost: table\r\n\r\n") as refused,
            strangers_line(server) as line,
        ):
            for connection in (silent, unfinished, refused):
                connection.settimeout(40)  # Less than any idle connection is kept.
                wait_until_cut(connection)
            with pytest.raises(ConnectionClosed):
                line.recv(10)
        assert phone.ping().wait(60)


def test_a_crowd_of_strangers_holds_few_places_and_shuts_nobody_out(file):
    with (
        serving(file, MOST_STRANGERS=5, STRANGER_SECONDS=FOR_EVER) as server,
        server.line(server.player) as seated,
        ExitStack() as stack,
    ):
        lines = [stack.enter_context(strangers_line(server)) for _ in range(10)]
        crowd = [stack.enter_context(stranger(server)) for _ in range(20)]
        for connection in crowd[:15]:
            wait_until_cut(connection)
        for line in lines:
            with pytest.raises(ConnectionClosed):
                line.recv(10)
        assert seated.ping().wait(60)
        assert "refusal" not in server.act("claim", f"{server.player}.{'a' * 16}", names=["Bran"])
        assert server["Bran"]["hp"] == 40


@pytest.mark.parametrize("compression", [None, "deflate"])
@pytest.mark.parametrize("in_pieces", [False, True])
def test_a_strangers_first_message_must_be_small(server, compression, in_pieces):
    """Its token is good, so only its size can be why there is no answer."""
    hello = json.dumps({"type": "hello", "token": server.gm}) + " " * gate.STRANGER_BYTES
    with strangers_line(server, compression=compression) as line, pytest.raises(ConnectionClosed):
        line.send([hello[:1500], hello[1500:]] if in_pieces else hello)
        line.recv(60)


def test_a_stranger_cannot_keep_the_server_answering_pings(server):
    with strangers_line(server) as line, pytest.raises(ConnectionClosed):
        for number in range(30):
            line.ping(f"{number:100}")
        line.recv(10)


def test_a_good_token_makes_room_for_large_messages(server):
    assert "refusal" not in server.act(
        "", command="set", name="Bran", field="gm-note", value="é" * 1999
    )


def test_a_connection_that_a_proxy_hands_on_is_a_strangers_again(server):
    request = f"GET /api/seats HTTP/1.1\r\nHost: t\r\nAuthorization: Bearer {server.gm}\r\n\r\n"
    with stranger(server, request.encode()) as connection:
        answer = b""
        while not answer.endswith(b"}"):
            answer += connection.recv(65536)
        connection.settimeout(None)
        with (
            connect(f"ws://127.0.0.1:{server.port}/line", sock=connection) as line,
            pytest.raises(ConnectionClosed),
        ):
            for number in range(30):
                line.ping(f"{number:100}")
            line.recv(10)
