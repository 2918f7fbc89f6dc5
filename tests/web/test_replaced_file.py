"""The campaign's file changes under a running server, as when a folder is synced."""

import json
import os
import shutil

import pytest

from sawbones import Campaign
from sawbones.commands import Hit

needs_posix = pytest.mark.skipif(os.name == "nt", reason="Windows moves no file that is open.")
BOTH_WAYS = [pytest.param(os.replace, marks=needs_posix), shutil.copyfile]


@pytest.fixture
def copy(file, tmp_path):
    """From before the server made its tokens, with one entry more."""
    shutil.copyfile(file, copy := tmp_path / "copy")
    with Campaign.open(copy) as campaign:
        campaign.do(Hit("Wren", 7))
    return copy


@pytest.mark.parametrize("replace", BOTH_WAYS)
def test_every_route_follows_a_copy_with_as_many_commits(server, tmp_path, replace):
    phone = server.claim("Bran")
    shutil.copyfile(server.file, copy := tmp_path / "copy")
    with Campaign.open(copy) as campaign:
        campaign.do(Hit("Wren", 7))
    server.do("hit", names=["Ulf"], amount=1)
    with server.stream() as response:
        events = (json.loads(line[6:]) for line in response.iter_lines() if line[:5] == "data:")
        next(events)
        replace(copy, server.file)
        # Caught halfway through the copying, it may first say that the file is damaged.
        assert next(e for e in events if "error" not in e)["characters"][1]["hp"] == 17

    assert (server["Wren"]["hp"], server["Ulf"]["hp"]) == (17, 46)
    assert "hit Wren 7" in server.get("/api/files/backup.json").text
    server.do("hit", phone, names=["Bran"], amount=2)
    with Campaign.open(server.file) as saved:
        assert [entry.summary for entry in saved.log(limit=2)] == ["hit Wren 7", "hit Bran 2"]


@pytest.mark.parametrize("replace", BOTH_WAYS)
def test_the_gm_stays_in_when_the_copy_has_no_tokens(copy, server, replace):
    replace(copy, server.file)
    assert server["Wren"]["hp"] == 17
    phone = server.post("/api/claims", names=["Bran"]).json()["token"]
    server.do("hit", phone, names=["Bran"], amount=1)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        pytest.param(lambda file: file.unlink(), "gone", marks=needs_posix, id="deleted"),
        pytest.param(lambda file: file.write_bytes(b""), "damaged", id="emptied"),
    ],
)
def test_a_file_that_is_gone_is_said_to_be_and_no_old_value_is_served(server, spoil, said):
    good = server.file.read_bytes()
    with server.stream() as response:
        lines = response.iter_lines()
        next(lines)
        spoil(server.file)
        assert "event: problem" in lines
        assert said in next(lines)
    for answer in (
        server.get("/api/status"),
        server.get("/api/files/backup.json"),
        server.get("/api/odds", name="Bran"),
        server.send("hit", names=["Bran"], amount=1),
    ):
        assert answer.status_code == 503
        assert said in answer.json()["error"]
    assert server.file.name not in server.get("/api/status", server.player).text

    server.file.write_bytes(good)
    assert server["Bran"]["hp"] == 40


def test_the_gm_can_restore_a_backup_while_the_file_is_damaged(server):
    backup = server.get("/api/files/backup.json").content
    server.file.write_bytes(b"")
    restored = server.http.post(
        f"{server.url}/api/backups", content=backup, headers=server.headers()
    )
    assert restored.status_code == 200
    assert server["Bran"]["hp"] == 40
