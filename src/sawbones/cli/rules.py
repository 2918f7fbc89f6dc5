"""`rules`: reading the rules in force, and changing them."""

from pathlib import Path

import click

from sawbones.cli.playing import play
from sawbones.cli.saving import FILE, overwrite_option, save
from sawbones.cli.session import Session, subcommand
from sawbones.cli.terminal import say
from sawbones.model.commands import HouseRules
from sawbones.model.ruleset import Ruleset
from sawbones.present import rulebook
from sawbones.rulesets.changes import as_toml, differences, starting_file
from sawbones.rulesets.loading import EXAMPLES, chapter, house_rules, packaged


def named_rules(name: str | None) -> Ruleset | None:
    return None if name is None else house_rules(_toml(name))


def _toml(name: str) -> str:
    """A file of that name wins over what is built in."""
    if name in ("book", *EXAMPLES) and not Path(name).is_file():
        return "" if name == "book" else packaged(name)
    from sawbones.exchange.files import house_rules_text

    return house_rules_text(Path(name))


@subcommand("rules", "rules --use gritty")
@click.option("--use", metavar="FILE", help="Change to these: a TOML file, gritty, gentle or book.")
@click.option("--template", type=FILE, metavar="FILE", help="Write a commented starting file.")
@click.option("--save", "ours", type=FILE, metavar="FILE", help="Write the house rules in force.")
@overwrite_option
def rules_command(
    session: Session, use: str | None, template: Path | None, ours: Path | None, overwrite: bool
) -> None:
    """Show the rests, the injury table and your house rules, or change them."""
    if sum(option is not None for option in (use, template, ours)) > 1:
        raise click.UsageError("Give only one of --use, --template and --save.")
    if template:
        save(session, template, starting_file().encode(), "the book's rules", overwrite=overwrite)
    elif ours:
        toml = as_toml(session.open().party().rules)
        save(session, ours, toml.encode(), "your house rules", overwrite=overwrite)
    elif use is not None:
        play(session, HouseRules(_toml(use)))
    else:
        _show(session, session.open_to_look().party().rules)


def _show(session: Session, rules: Ruleset) -> None:
    changed = differences(rules, chapter())
    if session.json:
        session.emit({"rules": rules, "differences": changed})
        return
    for title, text in rulebook.procedures(rules).items():
        say(title, bold=True)
        say(text, indent=2, hang=0)
    say()
    say(f"Injuries and setbacks ({rules.injury_die})", bold=True)
    for row in rulebook.table(rules):
        say(f"{row.rolls:>5}  {row.name}", fg="yellow")
        say(f"{row.effect} Ends with {row.mends}.".strip(), indent=7, hang=0)
    say()
    say("House rules" if changed else "No house rules: all is by the book.", bold=True)
    for difference in changed:
        say(difference, indent=2)
