"""What each released format stored must open, whole, in every later release."""

import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import pytest

from sawbones import Actor, Campaign, Refused, StorageError, commands
from sawbones.exchange.backup import restore
from sawbones.store.database import FORMAT
from sawbones.store.migrations import upgraded

FORMATS = Path(__file__).with_name("formats")


@pytest.fixture(params=["campaign.sawbones", "backup.json"])
def kind(request):
    return request.param


@pytest.fixture(params=range(1, FORMAT + 1))
def folder(request):
    return FORMATS / str(request.param)


@pytest.fixture
def campaign(folder, kind, tmp_path):
    file = tmp_path / "old.sawbones"
    if kind == "backup.json":
        restore((folder / kind).read_bytes(), file).close()
    else:
        shutil.copy(folder / kind, file)
    with Campaign.open(file) as campaign:
        yield campaign


def as_then(now, then):
    """What is reported now, without the fields added since and the wording, which may change."""
    if isinstance(then, dict):
        worded = ("text", "question", "title", "effect", "mends", "options")
        return {key: then[key] if key in worded else as_then(now[key], then[key]) for key in then}
    if isinstance(then, list):
        return [as_then(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_the_party_is_as_it_was(campaign, folder):
    then = json.loads((folder / "status.json").read_bytes())
    assert as_then(json.loads(msgspec.json.encode(campaign.status())), then) == then


def test_the_log_is_as_it_was(campaign, folder):
    log = json.loads((folder / "backup.json").read_bytes())["log"]
    shown = ([line for line in record["lines"] if not line.get("is_detail")] for record in log)
    told = ["\n".join(line["text"] for line in lines) for lines in shown]
    assert [entry.text for entry in campaign.log(limit=None)] == told


def test_its_open_choices_can_be_answered(campaign):
    assert campaign.do(commands.Choose("Wren", "reroll"), dice=[1]).status["Wren"].state == "dying"
    assert campaign.do(commands.Choose("Éowyn", "hp")).status["Éowyn"].hp == 13
    assert campaign.do(commands.Choose("Ulf", "mundane")).status["Ulf"].injuries[-1].row == 10


def test_it_can_be_redone_and_undone_to_the_beginning(campaign):
    assert campaign.do(commands.Redo()).status["Goblin-2"].hp == 3
    while campaign.undoable()[0]:
        campaign.do(commands.Undo())
    assert (campaign.status().characters, campaign.status().minutes) == ([], 0)


@pytest.fixture
def first(tmp_path):
    with Campaign.open(shutil.copy(FORMATS / "1" / "campaign.sawbones", tmp_path)) as campaign:
        yield campaign


def test_format_1_gains_what_its_log_can_tell(first):
    assert first.log(actor=Actor())[-1].text == "The GM took something back."
    assert "Goblin-2 is hit" not in "".join(entry.text for entry in first.log(actor=Actor()))
    (fall,) = (
        line for e in first.log(limit=None) for line in e.lines if line.gist == "Wren is down!"
    )
    assert fall.tone == "grave"
    (accepted, _) = first.do(commands.Choose("Wren", "accept")).entry.lines
    assert (accepted.verdict, accepted.die > accepted.target) == ("dead", True)


def test_format_1_gains_who_has_departed_and_what_time_the_away_have_missed():
    def entry(kind, about, minutes, until, old):
        lines = [{"kind": kind, "text": "", "about": about}]
        return {"minutes": minutes, "until": until, "lines": lines, "before": {"characters": old}}

    party = {"characters": [{"id": 2, "away": True}]}
    log = [
        entry("Joined", 1, 0, 0, {"1": None}),
        entry("Removed", 1, 0, 0, {"1": {"name": "Ann"}}),
        entry("TimePassed", None, 0, 10, {}),
        entry("Left", 2, 10, 10, {"2": {"away": False}}),
        entry("TimePassed", None, 10, 70, {}),
        entry("TimePassed", None, 70, 100, {}),
    ]
    *_, last = upgraded(party, log)
    assert (party["departed"], party["characters"][0]["minutes_missed"]) == (["Ann"], 90)
    assert last["before"]["characters"] == {"2": {"minutes_missed": 60}}


def test_a_range_in_format_1_becomes_its_dice_in_rules_injuries_and_history(first, tmp_path):
    saved = (FORMATS / "1" / "backup.json").read_bytes()
    for dice, printed in {b'"1d4"': b'"1-4"', b'"1d6"': b'"1-6"', b'"3d6"': b'"3-18"'}.items():
        assert dice in saved
        saved = saved.replace(dice, printed)
    with restore(saved, tmp_path / "copy") as copy:
        while copy.undoable()[0]:
            assert copy.party() == first.party()
            copy.do(commands.Undo())
            first.do(commands.Undo())
        assert copy.party() == first.party()


@pytest.mark.parametrize("printed", ["1-5000", "900-1100"])
def test_format_1_opens_with_a_range_that_no_house_rule_may_roll(printed, tmp_path):
    saved = (FORMATS / "1" / "backup.json").read_text("utf-8").replace('"1d4"', f'"{printed}"')
    with restore(saved.encode(), tmp_path / "copy") as copy:
        assert copy.party().rules.inn_days == printed


def test_an_entry_of_format_1_is_undone_under_new_ones_but_not_under_its_own(first):
    with pytest.raises(Refused, match=r"Entry 32 .* from Sawbones 1\.0\.0"):
        first.do(commands.Undo(31))
    after = first.do(commands.Hit("Bran", 1, hazard=True, nonphysical=True)).status
    assert first.do(commands.Undo(32)).status["Bran"].injuries[-1].minutes_left is None
    assert first.do(commands.Redo()).status == after


@pytest.mark.skipif(not hasattr(os, "seteuid"), reason="Folder permissions are POSIX's.")
def test_format_1_is_read_where_it_cannot_be_upgraded():
    with TemporaryDirectory() as folder:
        file = Path(shutil.copy(FORMATS / "1" / "campaign.sawbones", folder))
        Campaign.open(shutil.copy(file, file.with_stem("imports the migration"))).close()
        file.chmod(0o444)
        file.parent.chmod(0o755)
        os.seteuid((user := os.geteuid()) or 65534)  # Root may write anywhere.
        try:
            with Campaign.open(file) as campaign:
                assert len(campaign.log(limit=None)) == 34
                with pytest.raises(StorageError, match="writable"):
                    campaign.do(commands.Redo())
        finally:
            os.seteuid(user)


@pytest.mark.parametrize("folder", [FORMATS / "2"], ids=["2"])
def test_format_2_keeps_its_encounters_and_can_be_played_again(campaign):
    assert [encounter.title for encounter in campaign.encounters()] == ["Ambush", "Crypt"]
    (fever,) = (entry for entry in campaign.log(limit=None) if entry.command == "afflict")
    assert campaign.do(commands.Undo(fever.id)).status["Wren"].injuries == []
