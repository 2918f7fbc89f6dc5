"""Draws a viewer's screen."""

from sawbones.access import Actor
from sawbones.page.snapshot import Snapshot
from sawbones.page.views import gm, phone


def parts(snapshot: Snapshot, actor: Actor) -> dict[str, str]:
    """The HTML of each part by its key, with `view` outermost. An unchanged part is not redrawn."""
    return gm.screen(snapshot, actor) if actor.gm else phone.screen(snapshot, actor)
