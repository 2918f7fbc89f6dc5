"""No command that reads or writes a file loses anything."""

from pathlib import Path

import pytest

from sawbones import Campaign
from sawbones.store.locations import default_campaign


@pytest.fixture
def backed_up(cli):
    cli("add Bran --hp 9")
    cli("export backup.json")
    return Path("backup.json").read_bytes()


@pytest.mark.parametrize(
    "line",
    [
        "export a.json",
        "export a.csv",
        "sheet",
        "recap",
        "rules",
        "rules --save a.toml",
        "odds Bran",
    ],
)
def test_reading_never_creates_a_campaign(cli, line):
    cli.run(line)
    assert not default_campaign().exists()


@pytest.mark.parametrize(("rows", "options"), [("Bran,9", "--dry-run"), ("Bran,lots", "")])
def test_nor_does_an_import_that_saves_nothing(cli, rows, options):
    Path("party.csv").write_text(f"Name,HP\n{rows}\n")
    cli.run(f"import party.csv {options}")
    assert not default_campaign().exists()


@pytest.mark.parametrize("fate", ["moved", "emptied", "begun anew"])
def test_a_backup_is_never_replaced_by_a_blank_campaign(cli, backed_up, fate):
    default_campaign().unlink()
    if fate == "emptied":
        default_campaign().touch()
    elif fate == "begun anew":
        Campaign.create(default_campaign()).close()
    cli.refusal("export backup.json --overwrite")
    assert Path("backup.json").read_bytes() == backed_up


@pytest.mark.parametrize("is_left_empty", [False, True])
def test_a_lost_campaign_does_not_block_its_restore(cli, backed_up, is_left_empty):
    before = cli.json("status")
    default_campaign().unlink()
    if is_left_empty:
        default_campaign().touch()
    cli("restore backup.json")
    assert cli.json("status") == before


def test_nor_does_one_that_was_switched_to(cli, backed_up):
    cli("campaigns campaign")
    default_campaign().unlink()
    cli("restore backup.json")
    assert "Bran" in cli("status")


def test_a_file_is_replaced_only_on_request(cli, backed_up):
    cli("hit Bran 1")
    assert "add --overwrite" in cli.refusal("export backup.json")
    assert Path("backup.json").read_bytes() == backed_up
    cli("export backup.json --overwrite")
    assert Path("backup.json").read_bytes() != backed_up


@pytest.mark.parametrize("line", ["export game.json", "rules --template game.json"])
def test_a_campaign_is_never_written_over_whatever_its_name(cli, line):
    cli("new game.json")
    cli("add Bran --hp 9 --campaign game.json")
    assert "is a campaign" in cli.refusal(f"{line} --overwrite --campaign game.json")
    assert "Bran" in cli("status --campaign game.json")


def test_a_campaign_moves_as_a_file_and_comes_back_from_a_dated_copy(cli, backed_up):
    cli("export tablet.sawbones")
    with Campaign.open(default_campaign()) as campaign:
        campaign.keep_copy()
        ((copy, _),) = campaign.copies()
    for number, source in enumerate(["tablet.sawbones", copy]):
        cli(["restore", source, "--campaign", f"{number}.sawbones"])
        cli(f"export {number}.json --campaign {number}.sawbones")
        assert Path(f"{number}.json").read_bytes() == backed_up


def test_the_terminal_says_where_an_edited_backup_is_wrong(cli, backed_up):
    Path("backup.json").write_bytes(backed_up.replace(b'"hp":9', b'"hp":"full"', 1))
    assert "characters[0].hp" in cli.refusal("restore backup.json --campaign new.sawbones")


def test_an_assumed_encoding_is_told_with_the_others(cli):
    Path("party.csv").write_bytes("Name,HP\nŁukasz,9\n".encode("cp1250"))
    assert "--encoding cp1250 (Central European): Łukasz" in cli("import party.csv --dry-run")
    assert "Łukasz" in cli("import party.csv --encoding cp1250").splitlines()[1]
