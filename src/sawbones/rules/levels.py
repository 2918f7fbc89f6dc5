"""What a level brings."""

from sawbones import limits
from sawbones.errors import BadInput
from sawbones.frame.registry import rule
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.events import LevelGained, Promoted
from sawbones.model.ruleset import Ruleset
from sawbones.rules.play import Play
from sawbones.rules.preconditions import ALIVE, FREE, HIRELING, PC, UP
from sawbones.rules.stats import by_level


def luck_at(level: int, rules: Ruleset) -> int:
    """Luck is 10, plus half the level rounded up."""
    return rules.starting_luck + by_level(level, rules.luck_per_level)


def rerolls_at(level: int, rules: Ruleset, *, hireling: bool) -> int:
    """A PC has a Reroll die for each level, and a hireling none."""
    per_level = rules.hireling_rerolls_per_level if hireling else rules.rerolls_per_level
    return by_level(level, per_level)


@rule(commands.LevelUp, PC, FREE, UP)
def level_up(play: Play, command: commands.LevelUp, *characters: Character) -> None:
    """A new level raises hit points, Luck and Reroll dice, current and maximum alike."""
    for character in characters:
        old, new, hireling = character.level, character.level + 1, character.hireling
        roll = play.roll(command.hp, "hit points", character)
        if new > limits.SCORE or character.base_hp + roll.total > limits.NUMBER:
            raise BadInput(f"Levels stop at {limits.SCORE}, and hit points at {limits.NUMBER:,}.")
        luck = luck_at(new, play.rules) - luck_at(old, play.rules)
        rerolls = rerolls_at(new, play.rules, hireling=hireling)
        rerolls -= rerolls_at(old, play.rules, hireling=hireling)
        play.change(
            character,
            LevelGained(new, roll.total, luck, rerolls, roll),
            level=new,
            hp=character.hp + roll.total,
            base_hp=character.base_hp + roll.total,
            luck=character.luck + luck,
            max_luck=character.max_luck + luck,
            rerolls=character.rerolls + rerolls,
            max_rerolls=character.max_rerolls + rerolls,
        )


@rule(commands.Promote, HIRELING, ALIVE, players="heir")
def promote(play: Play, command: commands.Promote, hireling: Character) -> None:
    """A hireling who is taken over becomes a PC, with the Reroll dice of their level."""
    most = max(hireling.max_rerolls, rerolls_at(hireling.level, play.rules, hireling=False))
    rerolls = hireling.rerolls + most - hireling.max_rerolls
    play.change(hireling, Promoted(most), hireling=False, rerolls=rerolls, max_rerolls=most)
