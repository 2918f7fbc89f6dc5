"""What the GM can do to campaigns and to the server, by the names that `data-to` gives."""

from typing import Any

from msgspec import Struct

from sawbones.errors import BadInput
from sawbones.model.validation import convert
from sawbones.page.host import Host
from sawbones.page.open_campaign import OpenCampaign
from sawbones.page.sharing import ChangeSharing


class _Fields(Struct):
    name: str = ""
    new_name: str = ""
    copy: str = ""
    filename: str = ""


def perform(table: OpenCampaign, host: Host, name: str, data: dict[str, Any], upload: bytes) -> str:
    """Returns what to tell the GM."""
    fields, before = convert(data, _Fields), table.snapshot.title
    scan = " Players scan its own code, under Phones." if host.server else ""
    match name:
        case "switch-campaign":
            table.switch(fields.name)
            return f"Now playing {table.snapshot.title}.{scan}"
        case "start-campaign":
            host.before_starting_campaign()
            table.start(fields.name)
            return f"Started {table.snapshot.title}.{scan}"
        case "restore":
            host.before_starting_campaign()
            table.restore(upload, fields.filename)
            return f"{_switched(table, before)}{scan}"
        case "restore-copy":
            host.before_starting_campaign()
            table.restore_copy(fields.copy)
            return _switched(table, before)
        case "rename-campaign":
            table.rename(fields.name, fields.new_name)
            return f"{fields.name} is now called {fields.new_name.strip()}."
        case "delete-campaign":
            return f"{fields.name} is deleted. Its file was moved to {table.delete(fields.name)}"
        case "sample":
            table.switch_to(table.folder.new_sample())
        case "share" if host.server:
            host.server.share(convert(data, ChangeSharing))
        case "quit" if host.server:
            host.server.quit()
        case _:
            raise BadInput("Sawbones cannot do that here. Reload the page.")
    return ""


def _switched(table: OpenCampaign, before: str) -> str:
    return f"Switched to the restored campaign, {table.snapshot.title}. {before} is as it was."
