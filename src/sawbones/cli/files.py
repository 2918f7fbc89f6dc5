"""The commands that make, read and write files."""

from itertools import count
from pathlib import Path

import click
import msgspec

from sawbones import limits
from sawbones.campaign import Campaign
from sawbones.cli.completion import from_campaign
from sawbones.cli.rules import named_rules
from sawbones.cli.saving import FILE, overwrite_option, save
from sawbones.cli.session import Session, subcommand
from sawbones.cli.terminal import progress, put, say, styled
from sawbones.errors import BadInput, StorageError
from sawbones.model.names import listed, pick
from sawbones.model.time import day_of
from sawbones.present.words import counted, defaulted_values
from sawbones.store.locations import data_folder, default_campaign, kept_campaigns, make_default


def _started(session: Session, campaign: Campaign, done: str, *, is_default: bool = False) -> None:
    with campaign:
        if session.json:
            session.emit({"entry": None, "status": campaign.status()})
            return
        say(f"{done} {campaign.path}. To open it:")
    if campaign.path != session.named_file and not is_default:
        session.campaign = str(campaign.path)
    put("  ", styled(session.to_type("serve"), fg="green"))


@subcommand("new", "new thursday.sawbones --rules gritty")
@click.argument("file", type=FILE)
@click.option("--rules", metavar="FILE", help="House rules: a TOML file, gritty or gentle.")
def new_command(session: Session, file: Path, rules: str | None) -> None:
    """Start a campaign in a file of its own."""
    _started(session, Campaign.create(file, named_rules(rules)), "Started")


@subcommand("campaigns", "campaigns")
@click.argument("name", required=False)
def campaigns_command(session: Session, name: str | None) -> None:
    """List the campaigns in your data folder, or switch to one."""
    kept = kept_campaigns()
    if name is not None:
        make_default(kept[pick(name, list(kept), "campaign")])
    try:
        default = default_campaign().stem
    except StorageError:
        default = None
    if session.json:
        session.emit({"folder": str(data_folder()), "campaigns": list(kept), "default": default})
        return
    say(f"In {data_folder()}:" if kept else f"There is no campaign in {data_folder()} yet.")
    for each in kept:
        say(f"{each} (the default)" if each == default else each, indent=2, bold=each == default)


@subcommand("import", "import party.csv")
@click.argument("file", type=FILE)
@click.option("--encoding", metavar="NAME", help="If not UTF-8, UTF-16 or Windows-1252.")
@click.option("--sheet", metavar="NAME", help="Of a workbook; else its first with a party.")
@click.option("--dry-run", is_flag=True, help="Show what would be read, and save nothing.")
@click.option("--template", is_flag=True, help="Write a CSV file to fill in, instead.")
@overwrite_option
def import_command(
    session: Session,
    file: Path,
    encoding: str | None,
    sheet: str | None,
    dry_run: bool,
    template: bool,
    overwrite: bool,
) -> None:
    """Add a party from CSV, TSV, xlsx, xls, ods or a Roll20 export."""
    from sawbones.cli import screens, story
    from sawbones.exchange.files import read
    from sawbones.exchange.party_csv import TEMPLATE
    from sawbones.exchange.roster import preview, read_roster

    if template:
        if file.suffix.lower() != ".csv":
            raise BadInput("The template is a CSV file. End the name in .csv.")
        save(session, file, TEMPLATE, "a roster to fill in", overwrite=overwrite)
        return
    data, campaign = read(file, limits.ROSTER_BYTES), session.open(create=True)
    with progress("Reading"):
        party = campaign.party()
        roster = read_roster(data, file.name, party, encoding, sheet)
        result = None if dry_run else campaign.do(roster.command)
    if session.json:
        report = {"read": roster.command.recruits, "ignored": roster.ignored}
        saved = msgspec.structs.asdict(result) if result else {}
        session.emit(saved | report | {"defaulted": roster.defaulted})
        return
    screens.show_recruits(preview(roster, party))
    say(f"Ignored: {listed(roster.ignored, most=40) or 'nothing'}.")
    if roster.other_sheets:
        say("To read another sheet, name it with --sheet.")
    say(f"Defaulted: {defaulted_values(roster.defaulted, len(roster.command.recruits))}.")
    count = counted(len(roster.command.recruits), "character")
    if result:
        say(f"Imported {count}. One undo takes them all back.", bold=True)
        story.show_owed(session, campaign.party(), result.status)
    else:
        say(f"Nothing was saved. Without --dry-run, this adds {count}.", bold=True)


@subcommand("export", "export backup.json")
@click.argument("file", type=FILE)
@overwrite_option
def export_command(session: Session, file: Path, overwrite: bool) -> None:
    """Write the whole campaign as .json, or the party as .csv."""
    from sawbones.exchange.backup import backup
    from sawbones.exchange.party_csv import party_csv

    if file.suffix.lower() not in (".json", ".csv"):
        raise BadInput("End the name in .json for the whole campaign, or in .csv for the party.")
    campaign, is_backup = session.open(), file.suffix.lower() == ".json"
    with progress("Exporting"):
        data = backup(campaign) if is_backup else party_csv(campaign.party())
    save(session, file, data, "the campaign" if is_backup else "the party", overwrite=overwrite)


@subcommand("restore", "restore backup.json --campaign restored.sawbones")
@click.argument("file", type=FILE)
def restore_command(session: Session, file: Path) -> None:
    """Make a campaign from a backup, where --campaign says. It never overwrites one."""
    from sawbones.exchange.backup import restore
    from sawbones.exchange.files import read

    target = session.named_file or default_campaign()
    if target.exists():
        raise BadInput(f"{target} exists already, and stays. Name a new file with --campaign.")
    with progress("Restoring"):
        campaign = restore(read(file, limits.BACKUP_BYTES), target)
    _started(session, campaign, "Restored", is_default=session.named_file is None)


@subcommand("sheet", "sheet Bran --out bran.html")
@click.argument("names", nargs=-1, shell_complete=from_campaign)
@click.option("--out", type=FILE, metavar="FILE", help="If left out, named after the day.")
@overwrite_option
def sheet_command(session: Session, names: list[str], out: Path | None, overwrite: bool) -> None:
    """Write a printable page for each character."""
    from sawbones.exchange.sheet import sheets

    party = session.open().party()
    if out and out.suffix.lower() not in (".html", ".htm"):
        raise BadInput("Sheets are a web page to print from a browser. End the name in .html.")
    stem = f"sheets-day-{day_of(party.minutes)}"
    fresh = (Path(f"{stem}-{n}.html" if n > 1 else f"{stem}.html") for n in count(1))
    file = out or next(path for path in fresh if not path.exists())
    html = sheets(party, list(names)).encode()
    save(session, file, html, "sheets to print from a browser", overwrite=overwrite)


@subcommand("recap", "recap --since 1")
@click.option("--since", default=1, metavar="DAY", help="The first day to tell of.")
def recap_command(session: Session, since: int) -> None:
    """Print a recap in Markdown, with only what players may see."""
    from sawbones.exchange.recap import recap

    with progress("Reading the log"):
        markdown = recap(session.open(), since)
    if session.json:
        session.emit({"markdown": markdown})
    else:
        for line in markdown.splitlines():
            put(styled(line))
