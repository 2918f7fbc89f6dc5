"""The files that the GM can take away, from the page or over HTTP."""

from collections.abc import Callable

from msgspec import Struct

from sawbones.campaign import Campaign
from sawbones.exchange.backup import backup
from sawbones.exchange.party_csv import MONSTER_TEMPLATE, TEMPLATE, party_csv
from sawbones.exchange.recap import recap
from sawbones.exchange.sheet import sheets
from sawbones.model.terms import Name
from sawbones.page.messages import Positive
from sawbones.rulesets.changes import starting_file


class FileQuery(Struct):
    name: Name | None = None
    since: Positive = 1


class Download(Struct, frozen=True):
    media_type: str
    make: Callable[[Campaign, FileQuery], bytes | str]


FILES = {
    "backup.json": Download("application/json", lambda campaign, _: backup(campaign)),
    "party.csv": Download("text/csv", lambda campaign, _: party_csv(campaign.party())),
    "template.csv": Download("text/csv", lambda *_: TEMPLATE),
    "monsters.csv": Download("text/csv", lambda *_: MONSTER_TEMPLATE),
    "house-rules.toml": Download("text/plain", lambda *_: starting_file()),
    "recap.md": Download("text/markdown", lambda campaign, asked: recap(campaign, asked.since)),
    "sheets.html": Download(
        "text/html",
        lambda campaign, asked: sheets(campaign.party(), [asked.name] if asked.name else []),
    ),
}
