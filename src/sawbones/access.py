"""Who may do what."""

from msgspec import Struct

from sawbones.engine.options import has_fallen
from sawbones.engine.targets import targets_of
from sawbones.errors import Forbidden
from sawbones.model import commands as c
from sawbones.model.party import Party
from sawbones.present.audience import without_secrets


class Actor(Struct, frozen=True):
    """The GM, or a player with the ids of their characters. With none, a player only watches."""

    gm: bool = False
    characters: frozenset[int] = frozenset()


GM = Actor(gm=True)
WATCHER = Actor()

PLAYER_COMMANDS = (
    c.Hit,
    c.Heal,
    c.Examine,
    c.Aid,
    c.Choose,
    c.Check,
    c.Save,
    c.Attempt,
    c.Spend,
    c.Cure,
    c.Tend,
    c.Annotate,
    c.ShortRest,
    c.SkipRest,
)


def authorise(actor: Actor, command: c.Command, party: Party) -> c.Command:
    """The command as this actor may give it. A player's names never match a hidden monster."""
    if actor.gm:
        return command
    if not actor.characters:
        raise Forbidden("This link only watches. Pick your character first.")
    if not isinstance(command, PLAYER_COMMANDS):
        raise Forbidden(f"Only the GM can {command.verb()}.")
    if getattr(command, "means", None) == "fiat" or getattr(command, "ignore_injury", False):
        raise Forbidden("Only the GM can set an injury aside.")
    targets = targets_of(without_secrets(party), command)
    for target in targets:
        if target.id not in actor.characters:
            raise Forbidden(f"{target.name} is not your character. Ask the GM.")
    if isinstance(command, c.Examine | c.Aid) and has_fallen(party):
        raise Forbidden("Nobody is up to do it. What happens now is for the GM to say.")
    return c.aimed_at(command, [target.name for target in targets])
