"""`demo`: the sample party in a throwaway campaign."""

import shlex
from contextlib import closing
from typing import Any

import click

from sawbones.cli import terminal
from sawbones.cli.serve import run_server, server_options
from sawbones.cli.session import Session, subcommand
from sawbones.store.locations import data_folder

SCENE = (
    "hit Goblin-1 Goblin-2 2d6 --dice 4,5",
    "spend Bran Adaptable",
    "hit Bran 34",
    "hit Wren 3d8+9 --dice 6,3,7",
    "end-fight",
    "examine Wren --dice 14",
    "choose Wren reroll --dice 6",
    "aid Wren --dice 2,14,5",
    "tend Wren --dice 2",
    "short-rest Bran --checks 3 --bonus 1 --dice 5,18,12,13",
    "choose Bran hp Adaptable",
    "remove Goblin-3 Goblin-4 Ogre Lurker",
    "status",
    "long-rest --inn --dice 3,4,2,3,2",
    "undo",
)


@subcommand("demo", "demo --text")
@click.option("--text", is_flag=True, help="Play a short scene here, instead of opening the page.")
@server_options
@click.pass_context
def demo_command(
    ctx: click.Context, /, session: Session, text: bool, port: int | None, **options: Any
) -> None:
    """Try Sawbones on a sample party. Nothing is kept."""
    if not text:
        run_server(session, None, port or 0, **options)
        return
    from sawbones.page.campaigns import CampaignFolder

    folder = CampaignFolder(data_folder(), is_default=True)
    file = ctx.with_resource(closing(folder)).new_sample()
    for line in SCENE:
        if not session.json:
            terminal.say(f"$ {terminal.PROGRAM} {line}", bold=True, fg="blue")
        step = Session(file, json=session.json, scripted=True)
        ctx.find_root().command.main(shlex.split(line), standalone_mode=False, obj=step)
        if not session.json:
            terminal.say()
    if not session.json:
        terminal.say(f"That campaign is gone. To start your own: {session.to_type('serve')}")
