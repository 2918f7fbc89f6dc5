"""What differs between the server and the site. Each subclasses `Host`."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from sawbones.page.sharing import ServerControls
from sawbones.page.views.asked import Asked

Action = Callable[[Asked, dict[str, Any]], str | None]
"""Does what `data-to` names, with the control's data. It may return a sentence to show."""

Dialog = Callable[[Asked], str]

_SAMPLE = (
    "<div><p>This is the sample party. Nothing in it is kept.</p>"
    '<button type="button" data-dialog="campaigns">Start your own</button></div>'
)


class Host:
    """Actions and dialogs are the GM's alone, and replace the page's of that name."""

    server: ServerControls | None = None
    deletes_for_good = False

    def actions(self) -> Mapping[str, Action]:
        return {}

    def dialogs(self) -> Mapping[str, Dialog]:
        return {}

    def banner(self, asked: Asked) -> str:
        """HTML above the screen. It is drawn on every update, so it must be quick."""
        return _SAMPLE if asked.actor.gm and asked.campaign.path == asked.folder.demo else ""

    def where_kept(self, asked: Asked) -> str:
        return f"Every change is saved at once, in {asked.campaign.path}"

    def step_before_starting(self, asked: Asked) -> str:
        """HTML that takes the place of the form for a new campaign, while one would be refused."""
        return ""

    def before_starting_campaign(self) -> None:
        """Raises a `SawbonesError` if a new or restored campaign would not be kept."""

    def lock(self) -> AbstractContextManager[object]:
        """The same lock each time, if lines are served by several threads."""
        return nullcontext()
