"""What each released format stored must open, whole, in every later release."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from sawbones import Campaign, commands
from sawbones.exchange.backup import restore
from sawbones.store.database import FORMAT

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
    told = ["\n".join(line["text"] for line in record["lines"]) for record in log]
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
