"""Seeded play through the real commands: a story for each figure that the odds give."""

from math import sqrt
from random import Random

from sawbones.dice.sources import Dice
from sawbones.engine.dispatch import apply
from sawbones.model import commands as c
from sawbones.rules.choices import answers
from sawbones.rules.stats import bonus_checks_left, days_to_mend, lost_hp, short_rests_left


class Game:
    """Each purpose has dice of its own, so a rule that rolls more of one leaves the rest alone."""

    def __init__(self, party, seed):
        self.party, self._seed, self._dice = party, seed, {}

    def roll(self, amount, purpose):
        key = f"{self._seed} {purpose.reason} {purpose.attribute}"
        if key not in self._dice:
            self._dice[key] = Dice(chance=Random(key))
        return self._dice[key].roll(amount, purpose)

    @property
    def wren(self):
        return self.party.characters[0]

    def do(self, *commands):
        """Each choice gets its first answer: the reroll, mundane gear, hit points."""
        for command in commands:
            self.party, _ = apply(self.party, command, self)
            while self.wren.pending:
                answer = c.Choose("Wren", answers(self.party, self.wren)[0])
                self.party, _ = apply(self.party, answer, self)


def played(party, story, games):
    return [story(Game(party, seed)) for seed in range(games)]


def assert_as_often(results, expected):
    """A story returns all that came true in it, and `expected` has the chance of each.

    They agree within four standard deviations, and one game for the rarest results.
    """
    games = len(results)
    for event, chance in expected.items():
        count = sum(event in result for result in results)
        spread = sqrt(games * max(0, chance * (1 - chance)))
        assert abs(count - games * chance) <= 4 * spread + 1, (event, chance, count / games)


def from_now_on(step, last):
    return set(range(step, last + 1))


def a_drop(game):
    earlier = game.wren.injuries_suffered
    game.do(c.Hit("Wren", 999), c.EndFight(), c.Examine("Wren"))
    if not game.wren.is_alive:
        return {"dead"}
    game.do(c.Aid("Wren"))
    new = [injury for injury in game.wren.injuries if injury.id > earlier]
    if not game.wren.is_alive:
        return {"passed", "dead"}
    if all("Scar" in injury.name for injury in new):
        return {"passed", "scarred"}
    return {"passed", "maimed" if new[0].lost else "hurt"}


def a_luck_save(game):
    game.do(c.Injure("Wren", 2))
    return set() if game.wren.injuries[-1].lost else {"kept"}


def each_short_rest(game):
    healed = set()
    game.do(c.Set("Wren", "rerolls", 0), c.Set("Wren", "max-rerolls", 0), c.EndFight())
    before = game.party
    for checks in before.rules.short_rests:
        game.party = before
        game.do(c.ShortRest("Wren", checks))
        healed.add((checks, game.wren.hp - before.characters[0].hp))
    return healed


def a_wound_left_alone(game, days=8):
    for day in range(1, days + 1):
        game.do(c.Wait(1, "days"))
        if not game.wren.is_alive:
            return from_now_on(day, days)
    return set()


def a_wound_tended(game):
    game.do(c.Tend("Wren"), c.Wait(10, "days"))
    return set() if game.wren.is_alive else {"dead"}


def resting_until_fit(game, place, days=14):
    for day in range(1, days + 1):
        game.do(c.LongRest(inn=place == "inn", days=1))
        if not (lost_hp(game.wren) or any(map(days_to_mend, game.wren.injuries))):
            return from_now_on(day, days)
    return set()


def days_of_fights(game, fights, damage, days):
    game.do(c.Set("Wren", "rerolls", 0), c.Set("Wren", "max-rerolls", 0))
    for fight in range(1, fights * days + 1):
        game.do(c.Hit("Wren", damage), c.EndFight())
        if not game.wren.is_up:
            return from_now_on(fight, fights * days)
        if short_rests_left(game.wren, game.party.rules):
            game.do(c.ShortRest("Wren", bonus=bonus_checks_left(game.wren, game.party.rules)))
        if fight % fights == 0:
            game.do(c.Wait(1, "days"))
    return set()
