"""What is legal now, and what is owed. Buttons, hints, prompts and tests all ask here."""

from functools import lru_cache
from typing import Literal

from sawbones.frame.registry import allows
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.party import Party
from sawbones.model.ruleset import Ruleset
from sawbones.rules.clock import timers_run
from sawbones.rules.preconditions import what_stops_time
from sawbones.rules.short_rest import would_gain_by_rest

Debt = Literal["choose", "end-fight", "examine", "aid", "short-rest", "tend"]

_VERBS = {
    command: verb
    for verb, command in commands.COMMANDS.items()
    if issubclass(command, commands.OnOne | commands.OnEach | commands.OnSeveral)
}


def options(party: Party, character: Character) -> list[str]:
    """The commands that can be aimed at this character."""
    return list(_options(character, party.rules, party.in_fight))


@lru_cache(maxsize=1024)
def _options(character: Character, rules: Ruleset, in_fight: bool) -> tuple[str, ...]:
    """A precondition looks at no more than these, and a command changes few characters."""
    party = Party(rules, (character,), in_fight=in_fight)
    return tuple(verb for command, verb in _VERBS.items() if allows(party, character, command))


def party_options(party: Party) -> list[str]:
    """The commands that can be given to the table as a whole."""
    members = [character for character in party.characters if character.in_party]
    time_can_pass = what_stops_time(party) is None
    open_now = {
        "add": True,
        "end-fight": True,
        "call-rest": bool(would_gain_by_rest(party)),
        "long-rest": time_can_pass and bool(members),
        "wait": time_can_pass,
    }
    return [verb for verb, is_open in open_now.items() if is_open]


def someone_is_up(party: Party) -> bool:
    return any(character.in_party and character.is_up for character in party.characters)


def has_fallen(party: Party) -> bool:
    """Nobody present is up, and either one of them is down or dying, or no PC lives anywhere."""
    pcs = [character for character in party.characters if not character.monster]
    if not pcs or someone_is_up(party):
        return False
    return any(pc.in_party for pc in pcs) or not any(pc.is_alive for pc in pcs)


def owed(party: Party) -> list[tuple[Debt, Character]]:
    """Most pressing first. With nobody up, nobody is urged to see to the fallen."""
    members = [character for character in party.characters if character.in_party]
    debts: list[tuple[Debt, Character]] = [
        ("choose", c) for c in party.characters if c.pending and not c.away
    ]
    if party.in_fight:
        debts += [("end-fight", c) for c in members if not c.is_up]
    elif not has_fallen(party):
        debts += [("aid", c) for c in members if allows(party, c, commands.Aid)]
        debts += [("examine", c) for c in members if allows(party, c, commands.Examine)]
    debts += [
        ("short-rest", c)
        for c in members
        if c.called_to_rest and allows(party, c, commands.ShortRest)
    ]
    wounded = [c for c in party.characters if c.injuries and timers_run(c, party.rules)]
    return debts + [("tend", c) for c in wounded if allows(party, c, commands.Tend)]
