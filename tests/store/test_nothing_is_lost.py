"""Real processes, killed, crowded and starved of disk."""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from sawbones import Campaign, StorageError
from sawbones.model.commands import Add, Hit
from tests.server import SAWBONES, Server

FULL = 90_000
# Under Wine, each start of a process takes seconds.
KILLS_EACH = 3 if os.name == "nt" else 100
posix_only = pytest.mark.skipif(os.name == "nt", reason="It sets a POSIX limit on file size.")

# The real command line, run again and again so that the process is nearly always at work.
HITTING_FOR_EVER = """
import sys
from sawbones.cli.main import sawbones
words = ["hit", "A", "B", "1", "--json", "--campaign", sys.argv[1]]
while True:
    sawbones.main(list(words), standalone_mode=False)
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "ours.sawbones"
    with Campaign.create(path) as campaign:
        campaign.do(Add("A", FULL))
        campaign.do(Add("B", FULL))
    return path


def whole_hits(file):
    """The ids of the hits in the file, once each is seen to be there in full."""
    with Campaign.open(file) as campaign, campaign.transaction() as database:
        database.check_every_page()
        hits = [entry.id for entry in campaign.log(limit=None) if entry.command == "hit"]
        assert [c.hp for c in campaign.party().characters] == [FULL - len(hits)] * 2
    return set(hits)


def kill_while_writing(process, file, chance):
    """True if the write was cut off. The rollback journal exists only in the midst of one."""
    journal = file.with_name(f"{file.name}-journal")
    time.sleep(chance.random() / 100)
    while not journal.exists():
        assert process.poll() is None
    until = time.perf_counter() + chance.random() / 2000
    while time.perf_counter() < until:
        pass
    process.kill()
    process.wait()
    return journal.exists()


def test_killing_the_command_line_in_mid_write_loses_nothing(file, tmp_path):
    chance, cut_off, output = random.Random(1), 0, tmp_path / "reported"
    for _ in range(1000):
        with output.open("wb") as reports:
            process = subprocess.Popen(
                [sys.executable, "-c", HITTING_FOR_EVER, file], stdout=reports
            )
        try:
            while not output.stat().st_size:
                assert process.poll() is None
                time.sleep(0.005)
            cut_off += kill_while_writing(process, file, chance)
        finally:
            process.kill()
        reported = {
            json.loads(line)["entry"]["id"] for line in output.read_bytes().split(b"\n")[:-1]
        }
        assert reported <= whole_hits(file)
        if cut_off == KILLS_EACH:
            break
    assert cut_off == KILLS_EACH


@pytest.mark.thorough
def test_killing_the_server_in_mid_write_loses_nothing(file):
    chance, cut_off, reported = random.Random(2), 0, []

    def hit():
        reported.append(server.do("hit", names=["A", "B"], amount=1)["entry"]["id"])

    def hit_until_it_dies():
        with pytest.raises(httpx.TransportError):
            while True:
                hit()

    with Server(file) as server, ThreadPoolExecutor() as pool:
        for _ in range(1000):
            hit()
            hitting = pool.submit(hit_until_it_dies)
            cut_off += kill_while_writing(server.process, file, chance)
            hitting.result()
            assert set(reported) <= whole_hits(file)
            if cut_off == KILLS_EACH:
                break
            server.start(0)
    assert cut_off == KILLS_EACH
    assert len(set(reported)) == len(reported)


def test_ten_writers_side_by_side_all_count(file):
    def by_command_line():
        words = [*SAWBONES, "hit", "A", "B", "1", "--json", "--campaign", file]
        return json.loads(subprocess.run(words, capture_output=True, check=True).stdout)

    def by_http():
        return server.do("hit", names=["A", "B"], amount=1)

    def write(way, times):
        return [way()["entry"]["id"] for _ in range(times)]

    with Server(file) as server, server.stream(), ThreadPoolExecutor(10) as pool:
        writers = pool.map(write, [by_command_line, by_http] * 5, [8, 60] * 5)
        reported = [id_ for ids in writers for id_ in ids]
    assert sorted(reported) == sorted(whole_hits(file))
    assert len(reported) == 340


def test_first_commands_that_race_share_one_default_campaign(cli):
    racers = [subprocess.Popen([*SAWBONES, "add", f"PC{n}", "--hp", "5"]) for n in range(6)]
    assert [racer.wait() for racer in racers] == [0] * 6
    assert len(cli.json("status")["characters"]) == 6


def test_a_plain_copy_beside_a_running_server_is_whole(file, tmp_path):
    with Server(file) as server, server.stream():
        for count in range(1, 6):
            server.do("hit", names=["A", "B"], amount=1)
            assert len(whole_hits(shutil.copy(file, tmp_path / "copy.sawbones"))) == count


def test_a_full_disk_is_explained_and_play_goes_on_once_there_is_room(file):
    with Campaign.open(file) as campaign:
        with campaign.transaction() as database:
            database.sql.execute("PRAGMA max_page_count = 1")
        reported = set()
        with pytest.raises(StorageError, match="disk is full"):
            while True:
                reported.add(campaign.do(Hit(["A", "B"], 1)).entry.id)
    assert reported == whole_hits(file)
    with Campaign.open(file) as campaign:
        campaign.do(Hit(["A", "B"], 1))


@posix_only
def test_a_disk_that_takes_no_more_bytes_is_explained_by_both_ways_in(file):
    import resource

    room = file.stat().st_size + 8192
    starved = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))}
    with Server(file, **starved) as server:
        answers = [server.send("hit", names=["A", "B"], amount=1) for _ in range(100)]
    assert "disk is full" in answers[-1].json()["error"]
    words = [*SAWBONES, "hit", "A", "B", "1", "--campaign", file]
    refused = subprocess.run(words, capture_output=True, text=True, **starved)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "disk is full" in refused.stderr
    assert {a.json()["entry"]["id"] for a in answers if a.is_success} == whole_hits(file)
