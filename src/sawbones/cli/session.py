"""What every command shares: which campaign, and whether to answer in JSON."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import msgspec

from sawbones.campaign import Campaign
from sawbones.cli import terminal
from sawbones.errors import BadInput, SawbonesError, StorageError
from sawbones.store.locations import default_campaign, kept_campaigns


class Session:
    def __init__(
        self, fallback: Path | None = None, *, json: bool = False, scripted: bool = False
    ) -> None:
        self.campaign: str | None = None
        self.json = json
        self._fallback = fallback or os.environ.get("SAWBONES_CAMPAIGN")
        self._scripted = scripted

    @property
    def named_file(self) -> Path | None:
        file = self.campaign or self._fallback
        return Path(file).expanduser() if file else None

    @property
    def may_prompt(self) -> bool:
        return terminal.is_interactive() and not (self.json or self._scripted)

    @property
    def has_no_campaign_yet(self) -> bool:
        return self.named_file is None and not default_campaign().exists()

    def open(self, seed: int | None = None, *, create: bool = False) -> Campaign:
        """Only the default campaign is ever made here, and only with `create`."""
        file = self.named_file
        if file and not file.exists() and str(file) in kept_campaigns():
            raise BadInput(
                f"{file} is no file here, but one of your campaigns.", "campaigns", str(file)
            )
        if self.has_no_campaign_yet and not create:
            raise StorageError(
                f"There is no campaign at {default_campaign()}. Put it back, restore a backup, or"
                " add a character to start one."
            )
        campaign = Campaign.open(file or default_campaign(), create=create and not file, seed=seed)
        return click.get_current_context().with_resource(campaign)

    def open_to_look(self) -> Campaign:
        """Before there is a campaign, an empty one that is not saved."""
        if self.has_no_campaign_yet:
            return click.get_current_context().with_resource(Campaign.in_memory())
        return self.open()

    def emit(self, value: object) -> None:
        click.echo(msgspec.json.encode(value))

    def to_type(self, *words: str) -> str:
        """A command as this user would have to type it."""
        where = (
            ["--campaign", self.campaign]
            if self.campaign and words[0] not in ("new", "campaigns")
            else []
        )
        return f"{terminal.PROGRAM} {terminal.shell_words([*words, *where])}"

    def report(self, error: SawbonesError) -> None:
        fix = self.to_type(*error.fix) if error.fix else ""
        if sys.stderr.isatty():
            lines = [*terminal.wrapped(error.reason, 0, 0), *filter(None, [fix and f"  {fix}"])]
        else:
            lines = [f"{error.reason} Type: {fix}" if fix else error.reason]
        for line in lines:
            click.echo(terminal.styled(line, fg="red"), file=sys.stderr)


def common_options() -> list[click.Parameter]:
    """They may stand before the command or after it."""

    def remember(ctx: click.Context, option: click.Parameter, value: Any) -> None:
        if value:
            setattr(ctx.find_root().ensure_object(Session), str(option.name), value)

    return [
        click.Option(
            ["--campaign"],
            type=click.Path(readable=False),
            metavar="FILE",
            help="The campaign; else $SAWBONES_CAMPAIGN, else your default one.",
            callback=remember,
            expose_value=False,
        ),
        click.Option(
            ["--json"],
            is_flag=True,
            help="Print one JSON object, and never prompt.",
            callback=remember,
            expose_value=False,
        ),
    ]


def subcommand(name: str, example: str, **settings: Any) -> Callable[..., click.Command]:
    """Makes a command with the common options and an example. It is handed the session first."""

    def decorate(function: Callable[..., None]) -> click.Command:
        command: click.Command = click.command(
            name, epilog=f"\b\nExample: sawbones {example}", **settings
        )(click.make_pass_decorator(Session, ensure=True)(function))
        command.params += common_options()
        return command

    return decorate
