"""`serve`: the live table."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from threading import Thread
from typing import Any

import click

from sawbones.cli import terminal
from sawbones.cli.session import Session, subcommand
from sawbones.store.locations import data_folder

PORT = 7410
"""The same each week, because a phone remembers its characters by the table's address."""


def server_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        click.option("--no-browser", is_flag=True, help="Do not open the page."),
        click.option(
            "--url", metavar="ADDRESS", help="Where players reach it, by a tunnel or a proxy."
        ),
        click.option("--lan", is_flag=True, help="Let phones on this network join."),
        click.option(
            "--port", type=click.IntRange(0, 65535), metavar="N", help="0 picks a free one."
        ),
    ):
        command = option(command)
    return command


@subcommand("serve", "serve --lan")
@server_options
def serve_command(session: Session, port: int | None, **options: Any) -> None:
    """Open the GM's page, from which the players' phones can join."""
    with session.open(create=True) as campaign:
        assert campaign.path
    run_server(session, campaign.path, PORT if port is None else port, **options)


def run_server(
    session: Session,
    file: Path | None,
    port: int,
    *,
    lan: bool,
    url: str | None,
    no_browser: bool,
) -> None:
    """With no file, it opens the sample party."""
    from sawbones.page.campaigns import CampaignFolder
    from sawbones.page.open_campaign import OpenCampaign
    from sawbones.page.sharing import ChangeSharing
    from sawbones.web import addresses, preferences
    from sawbones.web.running import RunningTable
    from sawbones.web.server import Links, serve

    def announce(links: Links) -> None:
        running.publish(links.gm_link)
        if session.json:
            session.emit(links)
            return
        playing = file or "the demo party; nothing is kept"
        terminal.put(terminal.styled(f"Sawbones is open on {playing}.", bold=True))
        terminal.put(f"The GM's page (keep this link to yourself): {links.gm_link}")
        if links.player_link.startswith(f"{links.url}/"):
            terminal.put("To let the players' phones join, open Phones on that page.")
        else:
            terminal.put(f"Players scan the code under Phones, or open: {links.player_link}")
        terminal.put("Ctrl-C stops it.")
        if not no_browser:
            open_in_browser(links.gm_link)

    if url is not None:
        preferences.remember(ChangeSharing(url=addresses.players_url(url)))
    is_default = file is None or session.named_file is None
    folder = CampaignFolder(file or data_folder(), is_default=is_default)
    running = RunningTable(data_folder())
    with ExitStack() as stack:
        if file and is_default:
            stack.enter_context(running)
        table = stack.enter_context(closing(OpenCampaign(file, folder)))
        serve(table, [port], announce, running.withdraw, lan=lan)


def open_in_browser(link: str) -> None:
    import webbrowser

    # A text-mode browser would hold the thread for as long as it runs.
    Thread(target=webbrowser.open, args=[link], daemon=True).start()
