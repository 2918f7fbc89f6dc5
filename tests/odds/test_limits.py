import subprocess
import sys

import pytest

from sawbones.errors import BadInput, Refused
from sawbones.odds import forecast, odds


def a_forecast(party, name, **changes):
    return forecast(party, name, **{"fights": 2, "damage": "1d6", "days": 1} | changes)


@pytest.mark.parametrize("ask", [odds, a_forecast])
def test_the_dead_monsters_and_giants_have_no_odds(table, ask):
    table.add("Wren", hp=9).kill("Wren").add("Ogre", hp=30, monster=True).add("Titan", hp=1001)
    with pytest.raises(Refused, match="Wren is dead"):
        ask(table.party, "Wren")
    with pytest.raises(Refused, match="Ogre is a monster"):
        ask(table.party, "Ogre")
    with pytest.raises(BadInput, match="up to 1,000 HP"):
        ask(table.party, "Titan")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"fights": 0}, "1 to 20 fights"),
        ({"fights": 21}, "1 to 20 fights"),
        ({"days": 0}, "1 to 365 days"),
        ({"days": 366}, "1 to 365 days"),
        ({"damage": 10_000}, "up to 9,999"),
        ({"damage": "99d1000-90000"}, "up to 9,999"),
        ({"damage": "lots"}, "not an amount"),
    ],
)
def test_a_forecast_past_the_limits_is_refused(table, changes, reason):
    with pytest.raises(BadInput, match=reason):
        a_forecast(table.add("Wren", hp=9).party, "Wren", **changes)


def test_the_largest_forecast_has_a_rising_chance_for_every_fight(table):
    party = table.add("Titan", hp=1000, con=18, will=18).party
    dropped = a_forecast(party, "Titan", fights=20, damage="9d10", days=365).dropped_by_fight
    assert len(dropped) == 20 * 365
    assert dropped == sorted(dropped)
    assert dropped[0] == 0 < dropped[-1] <= 1


@pytest.mark.parametrize(("damage", "chance"), [(0, 0), (9, 1), (9_999, 1), ("1d4-9", 0)])
def test_damage_that_leaves_no_doubt(table, damage, chance):
    party = table.add("Wren", hp=9).party
    assert a_forecast(party, "Wren", damage=damage).dropped_by_fight == [chance, chance]


def test_whoever_is_down_has_dropped_already(table):
    party = table.add("Wren", hp=9).drop("Wren").party
    assert a_forecast(party, "Wren", damage=0).dropped_by_fight == [1, 1]


def test_numpy_is_loaded_only_for_forecasts():
    script = """
import sys
from sawbones import Campaign, commands
from sawbones.odds import odds
from sawbones.odds.advice import Topic, advice
campaign = Campaign.in_memory()
campaign.do(commands.Add("Wren", hp=20))
campaign.do(commands.Hit("Wren", 9))
campaign.do(commands.Injure("Wren", 14))
party = campaign.party()
odds(party, "Wren")
for topic in Topic.__args__:
    advice(party.characters[0], party.rules, topic)
print("numpy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
