"""Short ways to read a roster in a test."""

import pytest

from sawbones.errors import BadInput
from sawbones.exchange.roster import preview, read_roster
from sawbones.model.party import Party
from sawbones.rulesets.loading import chapter

NOBODY = Party(chapter())


def roster(data, filename="party.csv"):
    return read_roster(data.encode() if isinstance(data, str) else data, filename, NOBODY)


def characters(data, filename="party.csv"):
    return preview(roster(data, filename), NOBODY)


def hit_points(data, filename="party.csv"):
    return [(c.name, c.hp, c.max_hp) for c in characters(data, filename)]


def uses(character):
    return {name: (uses.left, uses.max) for name, uses in character.abilities.items()}


def refusal(data, filename="party.csv"):
    with pytest.raises(BadInput) as refused:
        roster(data, filename)
    return refused.value.reason
