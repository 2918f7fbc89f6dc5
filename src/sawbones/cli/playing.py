"""Plays one move, for a script or for a person."""

from sawbones.campaign import Campaign
from sawbones.cli.session import Session
from sawbones.cli.terminal import progress
from sawbones.errors import BadInput
from sawbones.model.commands import Command


def play(
    session: Session,
    command: Command,
    dice: list[int] | None = None,
    *,
    seed: int | None = None,
    ask: bool = False,
    warn: bool = True,
) -> None:
    if session.has_no_campaign_yet:
        # A command that is refused must not leave a blank campaign behind.
        with Campaign.in_memory(seed=seed) as trial:
            trial.do(command, dice=dice or ())
    campaign = session.open(seed, create=True)
    if not session.json:
        # Drawing and the odds stay off the path of scripts.
        from sawbones.cli.conversation import converse

        converse(session, campaign, command, dice or [], ask=ask, warn=warn)
        return
    if ask:
        raise BadInput("--json never prompts, so it cannot --ask. Give the faces with --dice.")
    with progress("Working"):
        result = campaign.do(command, dice=dice or ())
    session.emit(result)
