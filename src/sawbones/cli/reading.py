"""`status`, `log` and `encounters`."""

import click
from msgspec.structs import replace

from sawbones.cli import terminal
from sawbones.cli.completion import from_campaign
from sawbones.cli.playing import play
from sawbones.cli.session import Session, subcommand
from sawbones.engine.encounters import find_encounter, search
from sawbones.engine.targets import find_all
from sawbones.errors import BadInput
from sawbones.model.commands import Encounters
from sawbones.model.time import day_of, time_of_day
from sawbones.present import words
from sawbones.present.status import status


@subcommand("status", "status Bran")
@click.argument("names", nargs=-1, shell_complete=from_campaign)
def status_command(session: Session, names: tuple[str, ...]) -> None:
    """Show the party at a glance, or the named characters in full."""
    party = session.open_to_look().party()
    seen = status(party)
    if names:
        named = [character.name for character in find_all(party, list(names))]
        owed = [debt for debt in seen.owed if debt.name in named]
        seen = replace(seen, characters=[seen[name] for name in named], owed=owed)
    if session.json:
        session.emit(seen)
        return
    from sawbones.cli import screens, story

    if names:
        screens.show_in_full(party, seen)
    else:
        screens.show_party(session, seen)
    story.show_owed(session, party, seen)


@subcommand("log", "log Bran --day 1")
@click.argument("name", required=False, shell_complete=from_campaign)
@click.option("--day", type=int, metavar="N", help="The whole of one day.")
@click.option("--last", type=int, metavar="N", help="How many entries; 20 if left out.")
@click.option("--before", type=int, metavar="ENTRY", help="Go on from an earlier page.")
@click.option("--all", "everything", is_flag=True, help="The whole story.")
@click.option("--details", is_flag=True, help="Tell long downtime rest by rest.")
def log_command(
    session: Session,
    name: str | None,
    day: int | None,
    last: int | None,
    before: int | None,
    everything: bool,
    details: bool,
) -> None:
    """Tell the story so far, of everyone or of one character."""
    limit = last if last is not None or everything or day is not None else 20
    with terminal.progress("Reading the log"):
        entries = session.open_to_look().log(name, day=day, before=before, limit=limit)
    if session.json:
        session.emit({"entries": entries})
        return
    from sawbones.cli import story

    if not entries:
        terminal.say("Nothing has happened" + (" there." if name or day else " yet."))
    elif len(entries) == limit and entries[0].id > 1:
        terminal.say(f"(For earlier entries, add --before {entries[0].id} or --all.)", dim=True)
    today = None
    for entry in entries:
        if day_of(entry.minutes) != today:
            today = day_of(entry.minutes)
            terminal.say(f"Day {today}", bold=True)
        undone = " [taken back]" if entry.undone and entry.command != "undo" else ""
        heading = f"{entry.id:>4}  {time_of_day(entry.minutes)}  {entry.summary}{undone}"
        terminal.say(heading, hang=13, fg="cyan")
        story.show_lines(entry, indent=6, details=details)


@subcommand("encounters", "encounters Crypt")
@click.argument("title", required=False, shell_complete=from_campaign)
@click.option("--remove", is_flag=True, help="Drop that encounter.")
def encounters_command(session: Session, title: str | None, remove: bool) -> None:
    """List the prepared encounters, search them, show one, or drop one."""
    if remove:
        if title is None:
            raise BadInput("Say which encounter to remove.", "encounters")
        play(session, Encounters(title, remove=True))
        return
    everything = session.open_to_look().encounters()
    try:
        found = [find_encounter(everything, title)] if title else everything
    except BadInput:
        if not (found := search(everything, title or "")):
            raise
    if session.json:
        session.emit({"encounters": found})
        return
    for encounter in found:
        terminal.say(f"{encounter.title}: {words.monsters(encounter.monsters)}")
        for monster in encounter.monsters if title and len(found) == 1 else ():
            if monster.when_staggered:
                terminal.say(f"{monster.name}, when Staggered: {monster.when_staggered}", indent=2)
    if not found:
        terminal.say("Nothing is prepared yet. For example:")
        example = ("add", "Goblin", "--count", "2d6", "--hp", "1d8", "--encounter", "Ambush")
        terminal.put("  ", terminal.styled(session.to_type(*example), fg="green"))
