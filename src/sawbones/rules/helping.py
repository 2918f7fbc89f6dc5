"""One character helping another."""

from collections.abc import Sequence
from typing import Literal

from sawbones.errors import BadInput, Refused
from sawbones.frame.precondition import first_unmet
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.events import Helped
from sawbones.rules.actions import use_up
from sawbones.rules.play import Play
from sawbones.rules.preconditions import FREE


def give_help(
    play: Play,
    how: Literal["aids", "heals", "cures", "tends"],
    patients: Sequence[Character],
    by: str | None,
    spend: str | None = None,
) -> None:
    """A helper must be up and with those they help, and pays with the spell or ability named."""
    if by is None:
        if spend:
            raise BadInput("Say who does it, so that they can spend that.")
        return
    helper, party = play.named(by), play.party()
    if not helper.is_up:
        raise Refused(f"{helper.name} is {helper.state}, and can help nobody. Pick one who is up.")
    if unmet := first_unmet(party, helper, (FREE,)):
        raise unmet.refusal(party, helper)
    others = [patient for patient in patients if patient.id != helper.id]
    for who in (helper, *others) if others else ():
        if who.away:
            reason = f"{who.name} is away, and must rejoin to give or get help."
            raise Refused(reason, remedy=commands.Rejoin(who.name))
    play.tell(Helped(how, tuple(patient.name for patient in patients)), helper)
    if spend:
        use_up(play, helper, spend)
