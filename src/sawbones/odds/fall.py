"""What a drop to 0 HP comes to in all."""

from collections import defaultdict
from functools import partial
from typing import Literal, get_args

from msgspec.structs import replace

from sawbones.dice.sources import DiceSource
from sawbones.model import commands
from sawbones.model.character import Character, State
from sawbones.model.ruleset import Ruleset
from sawbones.model.table import Scar
from sawbones.odds.enumeration import alone, outcomes
from sawbones.rules.choices import answers, choose
from sawbones.rules.death import examine
from sawbones.rules.injuries import roll_on_table
from sawbones.rules.play import Play

Fate = Literal["dead", "maimed", "hurt", "scarred"]


def fates(character: Character, rules: Ruleset) -> dict[Fate, float]:
    """Aid is given, every Reroll die that can help is spent, and gear is mundane if it can be."""
    fallen = replace(character, hp=0, state=State.DOWN, pending=None)
    chances: dict[Fate, float] = defaultdict(float)
    for examined, chance in outcomes(partial(_examined, fallen, rules)).items():
        table = partial(_woken, examined, rules)
        for fate, share in outcomes(
            table, ("injury table", "Luck save", "drain", "escape")
        ).items():
            chances[fate] += chance * share
    return {fate: chances[fate] for fate in get_args(Fate)}


def _examined(fallen: Character, rules: Ruleset, dice: DiceSource) -> Character:
    play = alone(fallen, rules, dice)
    examine(play, commands.Examine(fallen.name), fallen)
    return _settled(play, fallen)


def _woken(examined: Character, rules: Ruleset, dice: DiceSource) -> Fate:
    if not examined.is_alive:
        return "dead"
    awake = replace(examined, hp=1, state=State.UP)
    play = alone(awake, rules, dice)
    roll_on_table(play, awake)
    after = _settled(play, awake)
    new = after.injuries[len(awake.injuries) :]
    if not after.is_alive:
        return "dead"
    if all(isinstance(injury.terms, Scar) for injury in new):
        return "scarred"
    return "maimed" if new[0].lost else "hurt"


def _settled(play: Play, character: Character) -> Character:
    while (character := play.characters[character.id]).pending:
        choose(play, commands.Choose(character.name, answers(play, character)[0]), character)
    return character
