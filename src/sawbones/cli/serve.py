"""`serve`: the live table."""

from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import Any

import click

from sawbones.cli import terminal
from sawbones.cli.session import Session, subcommand


def server_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        click.option("--no-browser", is_flag=True, help="Do not open the page."),
        click.option("--lan", is_flag=True, help="Let phones on this network join."),
        click.option(
            "--port", type=click.IntRange(0, 65535), metavar="N", help="0 picks a free one."
        ),
    ):
        command = option(command)
    return command


@subcommand("serve", "serve --lan")
@server_options
def serve_command(session: Session, port: int | None, lan: bool, no_browser: bool) -> None:
    """Open the GM's page, and with --lan let the players' phones join."""
    with session.open() as campaign:
        assert campaign.path
    run_server(session, campaign.path, port, lan=lan, open_browser=not no_browser)


def run_server(
    session: Session,
    file: Path,
    port: int | None,
    *,
    lan: bool,
    open_browser: bool,
    is_demo: bool = False,
) -> None:
    import webbrowser

    from sawbones.web.server import Links, serve

    def announce(links: Links) -> None:
        if session.json:
            session.emit(links)
        else:
            playing = "the demo party; nothing is kept" if is_demo else str(file)
            terminal.put(terminal.styled(f"Sawbones is open on {playing}.", bold=True))
            terminal.put(f"The GM's page (keep this link to yourself): {links.gm_link}")
            if lan:
                terminal.put(f"Players scan the code under Phones, or open: {links.player_link}")
            else:
                terminal.put("For the players' phones, start it again with --lan.")
            terminal.put("Ctrl-C stops it.")
        if open_browser and not session.json:
            # A text-mode browser would hold the thread for as long as it runs.
            Thread(target=webbrowser.open, args=[links.gm_link], daemon=True).start()

    is_default = not is_demo and session.named_file is None
    serve(file, port, announce, lan=lan, is_default=is_default, is_demo=is_demo)
