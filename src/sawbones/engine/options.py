"""What is legal now, and what is owed. Buttons, hints, prompts and tests all ask here."""

from typing import Literal

from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.party import Party
from sawbones.rules.clock import timers_run
from sawbones.rules.preconditions import NEEDS, allows, what_stops_time
from sawbones.rules.short_rest import would_gain_by_rest

Debt = Literal["choose", "end-fight", "examine", "aid", "short-rest", "tend"]

_VERBS = {command: command.verb() for command in NEEDS if command is not commands.LongRest}


def options(party: Party, character: Character) -> list[str]:
    """The commands that can be aimed at this character."""
    return [verb for command, verb in _VERBS.items() if allows(party, character, command)]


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


def has_fallen(party: Party) -> bool:
    """There are PCs here, and none of them is up."""
    here = [c for c in party.characters if not (c.monster or c.away)]
    return bool(here) and not any(character.is_up for character in here)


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
