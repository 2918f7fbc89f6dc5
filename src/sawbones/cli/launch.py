"""What a double click on the app does: it opens the page, whatever stands in the way."""

import sys
import webbrowser
from contextlib import closing
from html import escape
from pathlib import Path
from tempfile import mkdtemp

from sawbones.campaign import Campaign
from sawbones.cli import terminal
from sawbones.cli.serve import PORT, open_in_browser
from sawbones.errors import SawbonesError, StorageError
from sawbones.store.copies import copies
from sawbones.store.locations import data_folder, default_campaign, last_campaign
from sawbones.web.running import RunningTable

# The same few in the same order, so that where one is always busy the phones' links still last.
_PORTS = (*range(PORT, PORT + 10), 0)


def main() -> None:
    terminal.allow_any_encoding()
    try:
        with RunningTable(data_folder()) as running:
            if running.other_link:
                webbrowser.open(running.other_link)
            else:
                _start(running)
    except (SawbonesError, OSError) as error:
        _show_failure(error)
        sys.exit(1)


def _start(running: RunningTable) -> None:
    # Imported here, so that a second double click does not wait for them.
    from sawbones.page.campaigns import CampaignFolder
    from sawbones.page.open_campaign import OpenCampaign
    from sawbones.page.recovery import Lost
    from sawbones.web.server import Links, serve

    def announce(links: Links) -> None:
        running.publish(links.gm_link)
        open_in_browser(links.gm_link)
        terminal.put(f"Sawbones is running. If no page opens, go to {links.gm_link}")
        terminal.put("Keep this window open while you play. Quit is under Settings on the page.")

    folder, lost = CampaignFolder(data_folder(), is_default=True), None
    try:
        if not (file := default_campaign()).exists() and not copies(file):
            Campaign.create(file).close()
        table = OpenCampaign(file, folder)
    except StorageError as error:
        table, lost = OpenCampaign(None, folder), Lost(last_campaign(), error.reason)
    with closing(table):
        serve(table, _PORTS, announce, running.withdraw, lost=lost)


def _show_failure(error: Exception) -> None:
    """In the browser, since a double click leaves no terminal to read."""
    page = Path(mkdtemp(), "Sawbones.html")
    page.write_text(
        '<!doctype html><meta charset="utf-8"><title>Sawbones</title>'
        f"<h1>Sawbones could not start</h1><p>{escape(str(error))}</p>"
        "<p>Your campaigns are as they were. Put that right, and open Sawbones again.</p>",
        encoding="utf-8",
    )
    webbrowser.open(page.as_uri())
