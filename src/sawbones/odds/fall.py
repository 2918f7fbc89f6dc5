"""What a drop to 0 HP comes to in all."""

from collections import defaultdict
from functools import partial
from math import inf
from typing import Literal, get_args

from msgspec.structs import replace

from sawbones.dice.notation import parse
from sawbones.dice.sources import DiceSource, Reason
from sawbones.model import commands
from sawbones.model.character import Character, State
from sawbones.model.injury_table import Scar
from sawbones.model.ruleset import Ruleset
from sawbones.odds.budget import Budget
from sawbones.odds.enumeration import alone, answer_first_option, outcomes, totals
from sawbones.rules.death import aid, examine
from sawbones.rules.injuries import find_row
from sawbones.rules.play import Play

Fate = Literal["dead", "maimed", "hurt", "scarred"]


def fates(character: Character, rules: Ruleset) -> dict[Fate, float]:
    """Aid is given, every Reroll die that can help is spent, and gear is mundane if it can be."""
    fallen = replace(character, hp=0, state=State.DOWN, pending=None)
    budget = Budget("This injury table can run too many ways for exact odds. Use smaller dice.")
    tables = _one_table_per_row(rules)
    deciding: list[Reason] = ["Luck save", "drain", "escape"]
    if _may_change_during_aid(character, rules):
        deciding.append("minutes")
    chances: dict[Fate, float] = dict.fromkeys(get_args(Fate), 0.0)
    for examined, chance in outcomes(partial(_examined, fallen, rules)).items():
        for table, row_chance in tables:
            woken = partial(_woken, examined, table, budget)
            for fate, share in outcomes(woken, only=deciding).items():
                chances[fate] += chance * row_chance * share
    return chances


def _may_change_during_aid(character: Character, rules: Ruleset) -> bool:
    timers = (m for i in character.injuries for m in (i.minutes_left, i.minutes_to_drain) if m)
    return min(timers, default=inf) <= parse(rules.aid_minutes).highest


def _one_table_per_row(rules: Ruleset) -> list[tuple[Ruleset, float]]:
    """Rules whose table always gives one row, so that a wide row is played only once."""
    by_row: dict[int, float] = defaultdict(float)
    for roll, chance in totals(rules.injury_die):
        by_row[find_row(rules, roll).number] += chance
    return [(replace(rules, injury_die=str(roll)), chance) for roll, chance in by_row.items()]


def _examined(fallen: Character, rules: Ruleset, dice: DiceSource) -> Character:
    play = alone(fallen, rules, dice)
    examine(play, commands.Examine(fallen.name), fallen)
    return _settled(play, fallen)


def _woken(examined: Character, rules: Ruleset, budget: Budget, dice: DiceSource) -> Fate:
    budget.spend(500 + 10 * (len(rules.injuries) + len(examined.injuries)))
    if not examined.is_alive:
        return "dead"
    play = alone(examined, rules, dice)
    aid(play, commands.Aid(examined.name), examined)
    after = _settled(play, examined)
    new = [injury for injury in after.injuries if injury.id > examined.injuries_suffered]
    if not after.is_alive:
        return "dead"
    if all(isinstance(injury.terms, Scar) for injury in new):
        return "scarred"
    return "maimed" if new[0].lost else "hurt"


def _settled(play: Play, character: Character) -> Character:
    while (character := play.characters[character.id]).pending:
        answer_first_option(play, character)
    return character
