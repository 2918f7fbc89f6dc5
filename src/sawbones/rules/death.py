"""All Dead or Mostly Dead: the death check, aid, and the GM's last word."""

from sawbones.frame.registry import rule
from sawbones.model import commands
from sawbones.model.character import Character, State
from sawbones.model.events import FoundDying, Revived, Woke
from sawbones.rules.checks import death_test, offer_reroll, roll_test
from sawbones.rules.clock import pass_time
from sawbones.rules.cures import end_injury
from sawbones.rules.falling import die
from sawbones.rules.helping import give_help
from sawbones.rules.injuries import roll_on_table
from sawbones.rules.play import Play
from sawbones.rules.preconditions import ALIVE, DOWN, DYING, FALLEN, FREE, HERE, PC, PEACE
from sawbones.rules.stats import max_hp


@rule(commands.Examine, PC, FREE, DOWN, HERE, PEACE, players="own")
def examine(play: Play, command: commands.Examine, character: Character) -> None:
    """Once the fight is over, whoever is down makes a Con check, which can be rerolled."""
    test = death_test(character, play.rules)
    success = roll_test(play, character, test)
    if success or not offer_reroll(play, character, test, play.rules.rerolls_per_roll):
        settle_fate(play, character, survived=success)


def settle_fate(play: Play, character: Character, *, survived: bool) -> None:
    """Passing it means Mostly Dead, and failing it All Dead."""
    if survived:
        play.change(character, FoundDying(), state=State.DYING)
    else:
        die(play, character, "death check")


@rule(commands.Aid, FREE, DYING, HERE, PEACE, players="ally")
def aid(play: Play, command: commands.Aid, character: Character) -> None:
    """With aid the dying wake at 1 HP after 1d3 minutes, and roll on the injury table."""
    give_help(play, "aids", [character], command.by)
    roll = play.roll(play.rules.aid_minutes, "minutes", character)
    woken_at = play.minutes + roll.total
    # A wound may kill in these very minutes, which stops the clock but not the aid to another.
    while play.minutes < woken_at and character.is_alive:
        pass_time(play, woken_at - play.minutes)
        character = play.characters[character.id]
    if character.is_alive:
        hp = min(play.rules.waking_hp, max_hp(character))
        roll_on_table(play, play.change(character, Woke(roll, hp), hp=hp, state=State.UP))


@rule(commands.Kill, ALIVE)
def kill(play: Play, command: commands.Kill, *characters: Character) -> None:
    """A body that cannot be recovered is dead, with no check."""
    for character in characters:
        die(play, character, "fiat")


@rule(commands.Revive, FALLEN, FREE, in_group=lambda who: not who.away)
def revive(play: Play, command: commands.Revive, *characters: Character) -> None:
    """The GM can put anyone back on their feet at 1 HP, free of Pestilent Wounds."""
    for character in characters:
        for injury in character.injuries:
            if injury.is_wound:
                character = end_injury(play, character, injury, "fiat")
        hp = min(play.rules.waking_hp, max_hp(character))
        play.change(character, Revived(hp), hp=hp, state=State.UP)
