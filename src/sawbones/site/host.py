"""What is particular to the site on the GM's screen: where campaigns are kept, and their copies."""

import shutil
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from jinja2 import ChoiceLoader, PackageLoader
from msgspec import Struct

from sawbones.campaign import Campaign
from sawbones.errors import Refused
from sawbones.model.time import day_of
from sawbones.model.validation import convert
from sawbones.page.campaigns import backup_name
from sawbones.page.host import Action, Dialog
from sawbones.page.open_campaign import OpenCampaign
from sawbones.page.recovery import Lost, RecoveringHost
from sawbones.page.views.asked import Asked
from sawbones.page.views.drawing import TEMPLATES, draw

assert TEMPLATES.loader
TEMPLATES.loader = ChoiceLoader([TEMPLATES.loader, PackageLoader("sawbones.site")])


class Browser(Struct, frozen=True):
    """What the page has found out about the browser that it runs in."""

    is_blocked: bool = False
    """It lets the site store nothing."""
    will_keep: bool = False
    """It has promised to, or this is the installed app."""
    has_declined: bool = False
    offers_install: bool = False
    is_safari: bool = False


class _Copied(Struct):
    entry: int = 0
    """The last that a saved copy holds."""


class SiteHost(RecoveringHost):
    deletes_for_good = True

    def __init__(self, table: OpenCampaign, lost: Lost | None, browser: Browser) -> None:
        super().__init__(table, lost)
        self.browser = browser
        self._file_choice = table.folder.folder / "keeps-a-file.txt"
        """It is there once the GM has chosen to keep campaigns in files."""

    def actions(self) -> Mapping[str, Action]:
        return {
            **super().actions(),
            "keep-a-file": self._keep_a_file,
            "delete-campaign": self._delete,
        }

    def dialogs(self) -> Mapping[str, Dialog]:
        return {
            "phones": lambda asked: draw("site/phones.html", file_name=_file_name(asked)),
            "keeping": lambda _: draw("site/keeping.html", browser=self.browser),
        }

    def banner(self, asked: Asked) -> str:
        if asked.campaign.path == asked.folder.demo:
            return super().banner(asked)
        with asked.campaign.transaction() as database:
            copied = database.read("copied", _Copied)
        is_copied = copied.entry >= asked.snapshot.latest_entry
        return _banner(is_copied, copied.entry > 0, self.browser.will_keep, _file_name(asked))

    def where_kept(self, asked: Asked) -> str:
        return "Every change is saved at once, in this browser on this device, and nowhere else."

    def step_before_starting(self, asked: Asked) -> str:
        return "" if self._may_start else draw("site/step.html", browser=self.browser)

    def before_starting_campaign(self) -> None:
        if not self._may_start:
            raise Refused("First give the campaign a safe place. The step is under Files.")

    @property
    def _may_start(self) -> bool:
        is_safe = self.browser.will_keep or self._file_choice.exists()
        return is_safe and not self.browser.is_blocked

    def _keep_a_file(self, asked: Asked, data: dict[str, Any]) -> None:
        self._file_choice.write_text("yes", encoding="utf-8")

    def _delete(self, asked: Asked, data: dict[str, Any]) -> str:
        """For good: a folder of deleted campaigns would take room, out of the GM's reach."""
        name = convert(data.get("name"), str)
        shutil.rmtree(self._table.delete(name))
        return f"{name} is deleted from this browser."


def mark_copied(campaign: Campaign) -> None:
    with campaign.transaction(write=True) as database:
        database.write("copied", _Copied(campaign.last_entry()))


@lru_cache(maxsize=1)
def _banner(is_copied: bool, has_copy: bool, will_keep: bool, file_name: str) -> str:
    return draw(
        "site/banner.html",
        is_copied=is_copied,
        has_copy=has_copy,
        will_keep=will_keep,
        file_name=file_name,
    )


def _file_name(asked: Asked) -> str:
    return backup_name(asked.snapshot.title, day_of(asked.party.minutes))
