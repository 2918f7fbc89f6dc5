"""Which dice are rolled at the table, by the setting of whoever owns each."""

from collections.abc import Sequence
from random import Random
from secrets import token_hex

from sawbones.access import Actor
from sawbones.dice.sources import Dice, Purpose
from sawbones.model import commands
from sawbones.page.snapshot import Snapshot

_SECRET = token_hex(16)
_SENDERS_DICE = ("damage", "healing", "amount", "drain", "count", "hit points")
_FOR_THE_WHOLE_PARTY = (commands.CallRest, commands.LongRest, commands.Wait, commands.Rejoin)


def dice_for(
    snapshot: Snapshot,
    actor: Actor,
    command: commands.Command,
    typed: Sequence[int],
    request_id: str | None,
    *,
    roll_rest: bool = False,
) -> Dice:
    """A character's own rolls go by that character's setting, on any screen.

    A command is sent again for each real die, so its other dice are seeded to fall alike each time.
    """
    settings = snapshot.settings
    owners = {c.name for c in snapshot.party(actor).characters if c.id in settings.own_dice}

    def is_real(purpose: Purpose) -> bool:
        if actor.gm and settings.gm_rolls_dice:
            return True
        if purpose.reason in _SENDERS_DICE:
            return bool(actor.characters & settings.own_dice)
        return purpose.who in owners and not isinstance(command, _FOR_THE_WHOLE_PARTY)

    chance = Random(_SECRET + request_id) if request_id else None
    return Dice(typed, chance=chance, ask=is_real, roll_rest=roll_rest)
