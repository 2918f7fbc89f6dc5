import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from sawbones import Campaign, StorageError
from sawbones.model.commands import Add, Hit, Undo
from sawbones.store.database import FORMAT, Database
from sawbones.store.opening import create_file


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "ours #1 100%?.sawbones".replace("?", "" if os.name == "nt" else "?")
    with Campaign.create(path) as campaign:
        campaign.do(Add("Bran", 40))
    return path


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(statement)


def another_programs_database(file):
    file.unlink()
    run_sql(file, "CREATE TABLE songs (title)")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda file: file.write_bytes(b""), "is empty, so it is damaged"),
        (lambda file: file.write_bytes(b"Name,HP\n" * 50), "not a Sawbones campaign"),
        (another_programs_database, "not a Sawbones campaign"),
        (lambda file: run_sql(file, f"PRAGMA user_version = {FORMAT + 1}"), "newer version"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "damaged"),
        (
            lambda file: file.write_bytes(file.read_bytes()[:4096].ljust(file.stat().st_size)),
            "damaged",
        ),
        (
            lambda file: file.write_bytes(file.read_bytes().replace(b'"hp":40', b'"hp":41')),
            "damaged",
        ),
        (lambda file: run_sql(file, "DELETE FROM documents"), "damaged"),
        (lambda file: run_sql(file, "DROP TABLE journal"), "damaged"),
    ],
)
def test_a_file_that_will_not_do_is_reported_and_left_untouched(cli, file, spoil, reason):
    spoil(file)
    before = file.read_bytes()
    assert reason in cli.refusal(["hit", "Bran", "1", "--campaign", file])
    assert file.read_bytes() == before


def test_new_never_overwrites(cli, file):
    before = file.read_bytes()
    assert "exists already" in cli.refusal(["new", file])
    assert file.read_bytes() == before


def test_a_folder_that_cannot_be_made_is_explained(cli, file):
    assert "cannot be used" in cli.refusal(["new", file / "inside.sawbones"])


def test_a_locked_file_is_explained_and_then_usable(file):
    with Campaign(Database(file, wait=0.01)) as campaign:
        with closing(sqlite3.connect(file)) as other:
            other.execute("BEGIN EXCLUSIVE")
            with pytest.raises(StorageError, match="locked by another program"):
                campaign.do(Hit("Bran", 1))
        assert campaign.do(Hit("Bran", 1)).status["Bran"].hp == 39


@pytest.mark.skipif(not hasattr(os, "seteuid"), reason="Folder permissions are POSIX's.")
def test_a_read_only_folder_can_be_read_but_not_played_in(file):

    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "copy.sawbones")
        copy.write_bytes(file.read_bytes())
        copy.chmod(0o666)
        copy.parent.chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or 65534)  # Root may write anywhere.
        try:
            with Campaign.open(copy) as campaign:
                with pytest.raises(StorageError, match="writable"):
                    campaign.do(Hit("Bran", 1))
                assert campaign.status()["Bran"].hp == 40
        finally:
            os.seteuid(user)
            copy.parent.chmod(0o755)


@pytest.mark.skipif(os.name == "nt", reason="File modes are POSIX's.")
def test_a_campaign_is_for_its_owners_eyes(file):
    assert file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("replace", [os.replace, shutil.copyfile], ids=["renamed", "in place"])
def test_an_open_campaign_follows_its_file(file, tmp_path, replace):
    if os.name == "nt" and replace is os.replace:
        replace = shutil.copyfile  # Windows lets nobody rename over an open file.
    other = shutil.copy(file, tmp_path / "other.sawbones")
    with Campaign.open(file) as ours:
        ours.do(Hit("Bran", 1))
        with Campaign.open(other) as theirs:
            theirs.do(Hit("Bran", 7))
        revision = ours.revision()
        replace(other, file)
        assert ours.revision() != revision
        assert ours.do(Hit("Bran", 2)).status["Bran"].hp == 31
    with Campaign.open(file) as reopened:
        assert [entry.summary for entry in reopened.log()][1:] == ["hit Bran 7", "hit Bran 2"]


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody move an open file.")
def test_a_file_that_goes_is_missed_and_found_again(file, tmp_path):
    with Campaign.open(file) as campaign:
        file.rename(tmp_path / "away")
        with pytest.raises(StorageError, match="is gone"):
            campaign.do(Hit("Bran", 1))
        assert not file.exists()
        (tmp_path / "away").rename(file)
        assert campaign.do(Hit("Bran", 1)).status["Bran"].hp == 39


def test_a_commit_is_synced_as_sqlite_advises(file):
    with Campaign.open(file) as campaign, campaign.transaction(write=True) as database:
        asked = (database.sql.execute(f"PRAGMA {name}") for name in ("synchronous", "fullfsync"))
        assert [cursor.fetchone() for cursor in asked] == [(3,), (1,)]


@pytest.mark.parametrize(
    ("change", "read"),
    [
        ("undone = 1", lambda campaign: campaign.do(Undo())),
        ("command = 'redo'", lambda campaign: campaign.do(Undo())),
        ("touched = ',2,'", lambda campaign: campaign.log("Bran")),
        ("minutes = 99999", lambda campaign: campaign.log(day=1)),
        ("until = -1", lambda campaign: campaign.log(day=1)),
    ],
)
def test_a_changed_column_is_noticed_by_the_search_that_it_would_mislead(file, change, read):
    with Campaign.open(file) as campaign:
        campaign.do(Hit("Bran", 1))
        run_sql(file, f"UPDATE journal SET {change} WHERE id = 2")
        with pytest.raises(StorageError, match="damaged"):
            read(campaign)


@pytest.mark.parametrize(
    "line",
    ["status", "log", "rules", "recap", "encounters", "hit Bran 1", "add Bran --hp 0", "undo"],
)
def test_neither_reading_nor_a_refusal_makes_a_campaign(cli, tmp_path, line):
    assert cli.run(line).exit_code in (0, 1)
    assert not list(tmp_path.rglob("*.sawbones"))


def test_a_new_file_appears_whole_or_not_at_all(tmp_path):
    def log():
        assert not (tmp_path / "new.sawbones").exists()
        raise KeyboardInterrupt
        yield

    with pytest.raises(KeyboardInterrupt):
        create_file(tmp_path / "new.sawbones", None, None, log())
    assert not list(tmp_path.iterdir())


def test_a_new_file_is_never_put_under_an_old_crash_journal(tmp_path):
    (tmp_path / "new.sawbones-journal").write_bytes(b"old pages")
    with pytest.raises(StorageError, match="left from a crash"):
        Campaign.create(tmp_path / "new.sawbones")


def test_a_dated_copy_is_kept_of_each_change_and_ten_stay(file):
    with Campaign.open(file) as campaign:
        for _ in range(12):
            campaign.do(Hit("Bran", 1))
            campaign.keep_copy()
            campaign.keep_copy()
        kept = campaign.copies()
    left = []
    for copy, _ in kept:
        with Campaign.open(copy) as old:
            left.append(old.status()["Bran"].hp)
    assert left == list(range(28, 38))


def test_a_draft_that_a_killed_process_left_is_cleared_in_time(tmp_path):
    old, recent = tmp_path / ".sawbones-1.draft", tmp_path / ".sawbones-2.draft"
    recent.touch()
    old.touch()
    os.utime(old, (0, 0))
    Campaign.create(tmp_path / "new.sawbones").close()
    assert (old.exists(), recent.exists()) == (False, True)
