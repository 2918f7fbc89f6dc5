import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from sawbones import Campaign, StorageError
from sawbones.model.commands import Add, Hit
from sawbones.store.database import FORMAT, Database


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
        (lambda file: file.write_bytes(b""), "not a Sawbones campaign"),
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
