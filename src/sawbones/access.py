"""Who may do what."""

from msgspec import Struct
from msgspec.structs import replace

from sawbones.engine.options import someone_is_up
from sawbones.engine.targets import aim, find
from sawbones.errors import Forbidden
from sawbones.frame.registry import RULES
from sawbones.model import commands as c
from sawbones.model.character import Character
from sawbones.model.party import Party
from sawbones.present.audience import without_secrets


class Actor(Struct, frozen=True):
    """The GM, or a player with the ids of their characters. With none, a player only watches."""

    gm: bool = False
    characters: frozenset[int] = frozenset()
    key: str = ""
    """Tells senders apart, so that one's request id is never taken for another's."""


GM = Actor(gm=True)
WATCHER = Actor()
GM_ONLY = "Only the GM can do that."


def require_gm(actor: Actor) -> None:
    if not actor.gm:
        raise Forbidden(GM_ONLY)


def authorise(actor: Actor, command: c.Command, party: Party) -> c.Command:
    """The command as this actor may give it. A player's names never match a hidden monster."""
    if actor.gm:
        return command
    if not actor.characters:
        raise Forbidden("This link only watches. Pick your character first.")
    rule = RULES.get(type(command))
    if rule is None or rule.players is None:
        raise Forbidden(GM_ONLY)
    if getattr(command, "means", None) == "fiat" or getattr(command, "ignore_injury", False):
        raise Forbidden("Only the GM can set an injury aside.")
    known = without_secrets(party)
    own = [character for character in known.characters if character.id in actor.characters]
    aimed = aim(known, command)
    allies = [target for target in aimed.targets if target not in own]
    for ally in allies:
        if rule.players != "ally" or ally.monster:
            raise _not_yours(ally)
    if rule.players == "heir" and all(pc.is_alive or pc.hireling for pc in own):
        raise Forbidden("A hireling is taken over only when your own character is dead.")
    needs_help = rule.players == "ally" or isinstance(command, c.Examine)
    if needs_help and not all(t.is_up for t in aimed.targets) and not someone_is_up(party):
        raise Forbidden("Nobody is up to do it. What happens now is for the GM to say.")
    if rule.players == "ally":
        return _with_helper(aimed.command, known, own, needs_one=bool(allies))
    return aimed.command


def _with_helper(
    command: c.Command, party: Party, own: list[Character], *, needs_one: bool
) -> c.Command:
    """A player helps through a character of their own: the one named, or the first who can."""
    if by := getattr(command, "by", None):
        if (helper := find(party, [by])[0]) not in own:
            raise _not_yours(helper)
    elif needs_one or getattr(command, "spend", None):
        if not own:
            raise Forbidden("Your character is no longer on the roster. Pick another.")
        return replace(command, by=max(own, key=lambda who: who.is_up and not who.away).name)
    return command


def _not_yours(character: Character) -> Forbidden:
    return Forbidden(f"{character.name} is not your character. Ask the GM.")
