"""The line on the server, where one page's slow request must not hold up the others."""

import json
import sqlite3
from contextlib import closing

HIT = {"type": "intent", "id": "1", "data": {"command": "hit", "names": ["Bran"], "amount": 7}}


def first_with(line, field):
    return next(update for update in map(json.loads, line) if field in update)


def test_while_a_hit_waits_for_a_locked_file_beats_go_on_and_others_are_answered(server, file):
    with server.line() as gm, server.line(server.player) as phone:
        with closing(sqlite3.connect(file)) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            gm.send(json.dumps(HIT))
            assert json.loads(gm.recv(60)).keys() == {"now"}
            phone.send(json.dumps({"type": "odds", "id": "2", "slots": ["death:Bran"]}))
            assert first_with(phone, "answer")["answer"]["odds"]
        assert first_with(gm, "answer")["answer"]["entry"]
        assert "33" in str(first_with(phone, "parts"))


def test_nonsense_ends_only_its_own_line(server):
    with server.line() as gm, server.line(server.player) as phone:
        phone.send(b"\xff")
        assert all(json.loads(text).keys() == {"now"} for text in phone)
        gm.send(json.dumps(HIT))
        assert first_with(gm, "answer")["answer"]["entry"]
