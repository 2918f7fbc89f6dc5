"""The `sawbones` command, and the way to each of its subcommands."""

import gc
from importlib import import_module
from typing import get_args

import click

from sawbones.cli import terminal
from sawbones.cli.moves import click_command
from sawbones.cli.session import Session, common_options
from sawbones.errors import SawbonesError
from sawbones.model.commands import COMMANDS, Section
from sawbones.model.validation import unknown

_OTHER_COMMANDS = {
    "Start": "demo serve new campaigns import status",
    "In a fight": "encounters",
    "The story": "log undo redo recap",
    "Odds and rules": "odds forecast rules",
    "Files": "export restore sheet",
}
SECTIONS = {
    title: [verb for verb, kind in COMMANDS.items() if kind.section == title]
    + _OTHER_COMMANDS.get(title, "").split()
    for title in (*get_args(Section), *_OTHER_COMMANDS)
}
_MODULES = {
    "status": "reading",
    "log": "reading",
    "encounters": "reading",
    "rules": "rules",
    "odds": "odds",
    "forecast": "odds",
    "new": "files",
    "campaigns": "files",
    "import": "files",
    "export": "files",
    "restore": "files",
    "sheet": "files",
    "recap": "files",
    "serve": "serve",
    "demo": "demo",
}
_OTHER_WORDS = {
    "rest": "short-rest or long-rest",
    "damage": "hit",
    "attack": "hit or attempt",
    "roll": "check or save",
    "end": "end-fight",
    "short": "short-rest",
    "long": "long-rest",
    "level": "level-up",
    "backup": "export",
    "reveal": "set NAME hidden no",
    "hide": "set NAME hidden yes",
    "help": "--help",
}


class Sawbones(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in SECTIONS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES:
            module = import_module(f"sawbones.cli.{_MODULES[cmd_name]}")
            command: click.Command = getattr(module, f"{cmd_name}_command")
            return command
        return click_command(COMMANDS[cmd_name]) if cmd_name in self.list_commands(ctx) else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.list_commands(ctx) and not ctx.resilient_parsing:
            if meant := _OTHER_WORDS.get(args[0].lower()):
                ctx.fail(f"There is no command {args[0]!r}. Did you mean {meant}?")
            if args[1:] and args[1] in self.list_commands(ctx):
                ctx.fail(f"There is no command {args[0]!r}. To {args[1]}, put that word first.")
            ctx.fail(unknown("command", args[0], self.list_commands(ctx)))
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            with formatter.section(title):
                formatter.write_dl([(f"{c.name:10}", c.get_short_help_str(200)) for c in commands])

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except SawbonesError as error:
            ctx.ensure_object(Session).report(error)
            ctx.exit(1)


@click.group(
    cls=Sawbones,
    params=common_options(),
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Each command's --help has an example.",
)
@click.version_option(package_name="sawbones")
def sawbones() -> None:
    """Book-keeping for the Injuries & Healing rules of Low Fantasy Gaming."""


def main() -> None:
    # What the imports made lives until the end, and sweeping it costs a tenth of a short run.
    gc.freeze()
    terminal.allow_any_encoding()
    sawbones(
        prog_name=terminal.PROGRAM, complete_var="_SAWBONES_COMPLETE", windows_expand_args=False
    )
