"""The commands that make, read and write files."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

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
from sawbones.model.party import Party
from sawbones.model.time import day_of
from sawbones.present import words
from sawbones.store.locations import (
    SUFFIX,
    data_folder,
    default_campaign,
    kept_campaigns,
    last_campaign,
    make_default,
)

if TYPE_CHECKING:
    from sawbones.exchange.roster import Roster

_MOST_ENCOUNTERS_SHOWN = 12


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
@click.option("--monsters", is_flag=True, help="Every row is a monster, to prepare for later.")
@click.option("--encoding", metavar="NAME", help="If not UTF-8, UTF-16 or Windows-1252.")
@click.option("--sheet", metavar="NAME", help="Of a workbook; else its first with a party.")
@click.option("--dry-run", is_flag=True, help="Show what would be read, and save nothing.")
@click.option("--template", is_flag=True, help="Write a CSV file to fill in, instead.")
@overwrite_option
def import_command(
    session: Session,
    file: Path,
    monsters: bool,
    encoding: str | None,
    sheet: str | None,
    dry_run: bool,
    template: bool,
    overwrite: bool,
) -> None:
    """Add a party or a monster list from CSV, TSV, xlsx, xls, ods or Roll20."""
    from sawbones.cli import story
    from sawbones.exchange.files import read
    from sawbones.exchange.party_csv import MONSTER_TEMPLATE, TEMPLATE
    from sawbones.exchange.roster import read_roster

    if template:
        if file.suffix.lower() != ".csv":
            raise BadInput("The template is a CSV file. End the name in .csv.")
        rows = MONSTER_TEMPLATE if monsters else TEMPLATE
        save(session, file, rows, "a roster to fill in", overwrite=overwrite)
        return
    data, party = read(file, limits.ROSTER_BYTES), session.open_to_look().party(encounters=True)
    with progress("Reading"):
        roster = read_roster(data, file.name, party, encoding, sheet, monsters=monsters)
        campaign = None if dry_run else session.open(create=True)
        result = campaign.do(roster.command) if campaign else None
    if session.json:
        report = {"read": roster.command.recruits, "ignored": roster.ignored}
        report |= {"defaulted": roster.defaulted, "encoding": roster.encoding}
        session.emit((msgspec.structs.asdict(result) if result else {}) | report)
        return
    _show_roster(roster, party)
    if campaign and result:
        say(f"Imported {roster.summary}. One undo takes it all back.", bold=True)
        story.show_owed(session, campaign.party(), result.status)
    else:
        say(f"Nothing was saved. Without --dry-run, this adds {roster.summary}.", bold=True)


def _show_roster(roster: "Roster", party: Party) -> None:
    from sawbones.cli.screens import show_recruits
    from sawbones.exchange.roster import preview

    if roster.characters:
        show_recruits(preview(roster, party))
    encounters = list(roster.encounters.items())
    for title, sheets in encounters[:_MOST_ENCOUNTERS_SHOWN]:
        say(f"{title}: {words.monsters(sheets)}.")
    if len(encounters) > _MOST_ENCOUNTERS_SHOWN:
        say(f"And {len(encounters) - _MOST_ENCOUNTERS_SHOWN:,} more.")
    if roster.replaces:
        say(f"Replaces what was prepared as {listed(roster.replaces)}.", fg="yellow")
    say(f"Ignored: {listed(roster.ignored, most=40) or 'nothing'}.")
    if roster.other_sheets:
        say("To read another sheet, name it with --sheet.")
    if roster.characters:
        say(f"Defaulted: {words.defaulted_values(roster.defaulted, len(roster.characters))}.")
    if roster.encoding:
        say(f"{roster.encoding.sentence} If that is wrong, use one of these:", fg="yellow")
        for reading in roster.encoding.readings:
            if not reading.is_used:
                say(f"--encoding {reading.encoding} ({reading.label}): {reading.sample}", indent=2)


@subcommand("export", "export backup.json")
@click.argument("file", type=FILE)
@overwrite_option
def export_command(session: Session, file: Path, overwrite: bool) -> None:
    """Write the whole campaign as .json or .sawbones, or the party as .csv."""
    from sawbones.exchange.backup import backup, campaign_file
    from sawbones.exchange.party_csv import party_csv

    exports: dict[str, tuple[str, Callable[[Campaign], bytes]]] = {
        ".json": ("the campaign", backup),
        SUFFIX: ("the campaign", campaign_file),
        ".csv": ("the party", lambda campaign: party_csv(campaign.party())),
    }
    if file.suffix.lower() not in exports:
        raise BadInput(
            f"End the name in .json or {SUFFIX} for the whole campaign, or in .csv for the party."
        )
    (what, export), campaign = exports[file.suffix.lower()], session.open()
    party = campaign.party(encounters=True)
    if overwrite and file.exists() and not (party.characters or party.encounters):
        raise BadInput(
            f"{campaign.path} has nobody in it, so {file} stays as it is. If that is the wrong"
            " campaign, name the right one with --campaign. Otherwise pick a new name."
        )
    with progress("Exporting"):
        data = export(campaign)
    save(session, file, data, what, overwrite=overwrite)


@subcommand("restore", "restore backup.json --campaign restored.sawbones")
@click.argument("file", type=FILE)
def restore_command(session: Session, file: Path) -> None:
    """Make a campaign from a backup or a dated copy, where --campaign says."""
    from sawbones.exchange.backup import restore
    from sawbones.exchange.files import read

    target = session.named_file or last_campaign()
    if target.is_file() and target.stat().st_size:
        raise BadInput(f"{target} exists already, and stays. Name a new file with --campaign.")
    try:
        with progress("Restoring"):
            campaign = restore(read(file, limits.BACKUP_BYTES), target)
    except BadInput as error:
        # Whoever edited the JSON needs the place, in terms that the page never shows.
        detail = f" ({str(error.__cause__)[:200]!r})" if error.__cause__ else ""
        raise BadInput(error.reason + detail) from None
    _started(session, campaign, "Restored", is_default=session.named_file is None)


@subcommand("sheet", "sheet Bran --out bran.html")
@click.argument("names", nargs=-1, shell_complete=from_campaign)
@click.option("--out", type=FILE, metavar="FILE", help="If left out, named after the day.")
@overwrite_option
def sheet_command(session: Session, names: list[str], out: Path | None, overwrite: bool) -> None:
    """Write a printable page for each character."""
    from sawbones.exchange.sheet import sheets

    party = session.open_to_look().party()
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
        markdown = recap(session.open_to_look(), since)
    if session.json:
        session.emit({"markdown": markdown})
    else:
        for line in markdown.splitlines():
            put(styled(line))
