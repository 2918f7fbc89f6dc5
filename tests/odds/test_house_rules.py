"""A house rule moves the odds with no further work, and an extreme one never hangs them."""

import pytest

from sawbones.errors import BadInput
from sawbones.odds import forecast, odds
from sawbones.odds.advice import advice
from sawbones.rulesets.loading import house_rules
from tests.table import Table

PLAN = {"fights": 4, "damage": "2d8", "days": 2}


def party_with(rules, *, hp=40, wounds=0):
    with Table(rules) as table:
        table.add("Wren", hp=hp, con=13, will=11, luck=12, rerolls=3).set("Wren", "hp", 21)
        for _ in range(wounds):
            table.injure("Wren", 14, dice=[1])
        return table.party


@pytest.mark.parametrize(
    ("rule", "figure", "rises"),
    [
        ("rerolls_per_roll = 2", lambda o: o.survives_drop, True),
        ("check_die = 30", lambda o: o.death_check.plain, False),
        ("luck_save_cap = 8", lambda o: o.luck_save.plain, False),
        ("luck_save_cap = 8", lambda o: o.drop["maimed"], True),
        ("injury_die = 30", lambda o: o.drop["scarred"], True),
        ("always_fails_from = 10", lambda o: o.short_rest_success[2], False),
        ('round_healing = "up"', lambda o: o.short_rest_hp, True),
        ('camp_days = "2d6"', lambda o: o.fit_by_day["camp"][8], False),
        ('inn_days = "1d6"', lambda o: o.fit_by_day["inn"][5], False),
        ("long_rest_heals = 0.9", lambda o: o.fit_by_day["camp"][3], True),
        ('long_rest_bonus_hp = "2d6"', lambda o: o.fit_by_day["camp"][3], True),
    ],
)
def test_a_house_rule_moves_the_odds(rule, figure, rises):
    book, house = (figure(odds(party_with(rules), "Wren")) for rules in ("", rule))
    assert house > book if rises else house < book


@pytest.mark.parametrize("rule", ['drain = "1d20"', "every_hours = 12", 'tending_days = "1d6"'])
def test_a_harsher_wound_kills_more_often(rule):
    book, house = (
        odds(party_with(rules, hp=25, wounds=1), "Wren").wound_kills.tended
        for rules in ("", f"[injuries.wound]\n{rule}")
    )
    assert house > book > 0


@pytest.mark.parametrize("rule", ["short_rests = [1]", "short_rest_heals = 0.2", "check_die = 30"])
def test_a_forecast_stands_beside_the_same_under_a_house_rule(rule):
    both = forecast(party_with(""), "Wren", house_rules=house_rules(rule), **PLAN)
    assert both.dropped_by_fight == forecast(party_with(""), "Wren", **PLAN).dropped_by_fight
    assert both.with_house_rules == forecast(party_with(rule), "Wren", **PLAN).dropped_by_fight
    assert both.with_house_rules[-1] > both.dropped_by_fight[-1]


def test_rests_that_never_heal_run_the_whole_year():
    rules = "long_rest_heals = 0.0\nlong_rest_bonus_hp = 0\nmodifiers = [[99, 0]]"
    party = party_with(rules)
    assert odds(party, "Wren").fit_by_day == {"camp": [0.0] * 365, "inn": [0.0] * 365}
    assert "camp over 365" in advice(party.characters[0], party.rules, "long-rest")


def test_the_largest_dice_for_a_wound_are_answered():
    rules = '[injuries.wound]\ndrain = "1d1000"\ntending_days = "1d1000"'
    kills = odds(party_with(rules, hp=1000, wounds=1), "Wren").wound_kills
    assert kills.untended_by_day[0] == pytest.approx(0.002)
    assert 0.99 < kills.tended < 1


def test_the_largest_injury_die_is_answered():
    rules = 'injury_die = 1000\n[injuries.minor_scar]\nshape = "festering"\ndrain = "1d1000"\n'
    found = odds(party_with(rules + "tending_days = 1"), "Wren")
    assert 1 - found.drop["dead"] == pytest.approx(found.survives_drop * (1 - 0.984 * 0.961))


@pytest.mark.parametrize(
    "rules",
    [
        'camp_days = "1d1000-199d1000"',
        'long_rest_heals = 0.0\ncamp_days = "1d300"\nlong_rest_bonus_hp = "1d1000"',
    ],
)
def test_rests_with_too_many_branches_are_refused(rules):
    with pytest.raises(BadInput, match=r"Use (smaller|fewer) dice"):
        odds(party_with(rules, hp=1000), "Wren")


def test_too_many_wounds_with_cures_of_their_own_are_refused(table):
    table.add("Wren", hp=120)
    for _ in range(9):
        table.injure("Wren", 14, dice=[1]).tend("Wren", dice=[3]).wait(1, "hours")
    with pytest.raises(BadInput, match=r"Wren's wounds .* Cure some"):
        odds(table.party, "Wren")
    assert advice(table.party.characters[0], table.party.rules, "wound") == ""
