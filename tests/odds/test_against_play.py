"""The odds agree with how often things happen in seeded play through the real commands."""

from collections import Counter
from math import sqrt
from random import Random

import pytest

from sawbones.dice.sources import Dice
from sawbones.engine.dispatch import apply
from sawbones.model import commands as c
from sawbones.odds import forecast, odds
from sawbones.rules.choices import answers
from sawbones.rules.stats import bonus_checks_left, days_to_mend, lost_hp

GAMES = 1_500


class Game:
    def __init__(self, party, dice):
        self.party, self._dice = party, dice

    def do(self, *commands):
        for command in commands:
            self.party, _ = apply(self.party, command, self._dice)

    @property
    def wren(self):
        return self.party.characters[0]

    def take_first_answers(self):
        while self.wren.pending:
            self.do(c.Choose("Wren", answers(self.party, self.wren)[0]))


def played(table, story):
    dice, party = Dice(chance=Random(1)), table.party
    return Counter(story(Game(party, dice)) for _ in range(GAMES))


def assert_as_often(count, chance):
    """Within four standard deviations of the binomial, and one game for the rarest results."""
    assert abs(count - GAMES * chance) <= 4 * sqrt(GAMES * chance * (1 - chance)) + 1


def assert_as_soon(firsts, by_step):
    for step, chance in enumerate(by_step, start=1):
        assert_as_often(sum(n for first, n in firsts.items() if first and first <= step), chance)


def test_the_fates_of_a_drop(table):
    def story(game):
        game.do(c.Hit("Wren", 99), c.EndFight(), c.Examine("Wren"))
        game.take_first_answers()
        if not game.wren.is_alive:
            return "failed the check"
        game.do(c.Aid("Wren"))
        game.take_first_answers()
        if not game.wren.is_alive:
            return "dead"
        (injury,) = game.wren.injuries
        return "maimed" if injury.lost else "scarred" if "Scar" in injury.name else "hurt"

    table.add("Wren", hp=5, con=9, luck=7, rerolls=1)
    found, fates = odds(table.party, "Wren"), played(table, story)
    assert_as_often(fates["failed the check"], 1 - found.survives_drop)
    fates["dead"] += fates["failed the check"]
    for fate, chance in found.drop.items():
        assert_as_often(fates[fate], chance)


def test_the_luck_save(table):
    def story(game):
        game.do(c.Injure("Wren", 2))
        game.take_first_answers()
        return game.wren.injuries[0].lost

    table.add("Wren", hp=5, con=7, luck=8, rerolls=1)
    assert_as_often(played(table, story)[False], odds(table.party, "Wren").luck_save.with_reroll)


@pytest.mark.parametrize("checks", [3, 2, 1])
def test_short_rests(table, checks):
    def story(game):
        game.do(c.ShortRest("Wren", checks))
        game.take_first_answers()
        return game.wren.hp - 6

    table.add("Wren", hp=40, con=13, will=7, rerolls=0).hit("Wren", 34).end_fight()
    found = odds(table.party, "Wren")
    assert_as_often(played(table, story)[found.short_rest_hp], found.short_rest_success[checks])


def test_wounds_tended_and_not(table):
    def day_of_death(game):
        for day in range(1, 9):
            game.do(c.Wait(1, "days"))
            if not game.wren.is_alive:
                return day
        return None

    def dies_though_tended(game):
        game.do(c.Tend("Wren"), c.Wait(3, "days"))
        return not game.wren.is_alive

    table.add("Wren", hp=32).injure("Wren", 14, dice=[6]).tend("Wren", dice=[2])
    table.wait(7, "hours").injure("Wren", 14, dice=[4])
    kills = odds(table.party, "Wren").wound_kills
    assert_as_soon(played(table, day_of_death), kills.untended_by_day[:8])
    assert_as_often(played(table, dies_though_tended)[True], kills.tended)


@pytest.mark.parametrize("place", ["camp", "inn"])
def test_days_until_fit(table, place):
    def day_fit(game):
        day = 0
        while lost_hp(game.wren) or any(map(days_to_mend, game.wren.injuries)):
            game.do(c.LongRest(inn=place == "inn", days=1))
            day += 1
        return day

    table.add("Wren", hp=24, con=14).hit("Wren", 17).end_fight()
    table.injure("Wren", 12, dice=[3, 4, 8]).injure("Wren", 8, dice=[1, 4])
    assert_as_soon(played(table, day_fit), odds(table.party, "Wren").fit_by_day[place])


def test_a_forecast(table):
    def fight_of_the_drop(game):
        for fight in range(8):
            game.do(c.Hit("Wren", "2d6"), c.EndFight())
            if not game.wren.is_up:
                return fight + 1
            if fight % 4 < 3:
                game.do(c.ShortRest("Wren", bonus=bonus_checks_left(game.wren, game.party.rules)))
                game.take_first_answers()
            else:
                game.do(c.Wait(1, "days"))
        return None

    table.add("Wren", hp=24, con=15, will=6, rerolls=0).set("Wren", "hp", 20)
    found = forecast(table.party, "Wren", fights=4, damage="2d6", days=2)
    assert_as_soon(played(table, fight_of_the_drop), found.dropped_by_fight)
