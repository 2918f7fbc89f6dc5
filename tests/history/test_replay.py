"""Undoing an older entry, held against a new campaign in which it is never played."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from sawbones import BadInput, Campaign, DieNeeded, Refused, commands
from sawbones.dice.sources import Dice
from tests.test_any_play import WEIGHTS, any_move, newcomer, offered_move, offers


class Noted(Dice):
    """Notes each die: what it was for, and its faces."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.rolled = []

    def roll(self, amount, purpose):
        roll = super().roll(amount, purpose)
        self.rolled += [(roll.reason, roll.notation, roll.faces)] if roll.faces else []
        return roll


def play_on(campaign, chance, played, moves):
    for _ in range(moves):
        status = campaign.status()
        if chance.random() < 0.2:
            command = any_move([who.name for who in status.characters], chance)
        elif status.owed and chance.random() < 0.5:
            debt = chance.choice(status.owed)
            command = offered_move(debt.command, status[debt.name], chance)
        else:
            moves = offers(status)
            [(verb, who)] = chance.choices(moves, [WEIGHTS.get(verb, 1) for verb, _ in moves])
            command = offered_move(verb, who, chance)
        if isinstance(command, commands.Choose):
            command = replace(command, choice=None)
        try:
            entry = campaign.do(command, dice=(dice := Noted(chance=chance))).entry
        except (Refused, BadInput):
            continue
        played[entry.id] = command, dice.rolled


def replayed(played):
    """The campaign, or else the first entry that is refused or needs other dice."""
    campaign = Campaign.in_memory()
    for id_, (command, rolled) in played.items():
        dice = Noted([face for *_, faces in rolled for face in faces], ask=True)
        with suppress(Refused, BadInput, DieNeeded):
            campaign.do(command, dice=dice)
            if dice.rolled == rolled:
                continue
        campaign.close()
        return id_
    return campaign


def story(campaign):
    """All that can be told apart without ids, which an entry that never was would have used up."""
    party = campaign.party(encounters=True)
    anonymous = [
        replace(
            c,
            id=0,
            pending=c.pending and replace(c.pending, id=0),
            picks_set_aside=c.picks_set_aside and replace(c.picks_set_aside, id=0),
        )
        for c in party.characters
    ]
    standing = [
        e for e in campaign.log(limit=None) if not e.undone and e.command not in ("undo", "redo")
    ]
    told = [[(line.kind, line.who) for line in entry.lines] for entry in standing]
    return replace(party, characters=anonymous, last_id=0), told


def test_the_campaign_is_what_it_would_be_had_the_entry_never_been_played():
    seen = Counter()
    for seed in range(60):
        chance, played = Random(seed), {}
        with Campaign.in_memory() as campaign:
            for kind in ("hero", "hero", "hireling", "monster"):
                command = newcomer(chance, kind)
                played[campaign.do(command).entry.id] = command, []
            for _ in range(6):
                play_on(campaign, chance, played, 6)
                entry = chance.choice(list(played)[-12:])
                seen[check_undo(campaign, played, entry, chance)] += 1
    assert seen["undone"] > 100 and seen["refused"] > 40 and seen["redone"] > 20


def check_undo(campaign, played, entry, chance):
    before = story(campaign)
    truth = replayed({id_: move for id_, move in played.items() if id_ != entry})
    try:
        campaign.do(commands.Undo(entry))
    except Refused as refusal:
        assert story(campaign) == before
        if not isinstance(truth, int):
            truth.close()
        if "would mean someone else" not in refusal.reason:
            assert refusal.reason.startswith(f"Entry {truth} ")
        return "refused"
    if isinstance(truth, int):
        pytest.fail(f"Entry {truth} should have been in the way.")
    with truth:
        assert story(campaign) == story(truth)
    if chance.random() < 0.25:
        campaign.do(commands.Redo())
        assert story(campaign) == before
        return "redone"
    del played[entry]
    return "undone"
