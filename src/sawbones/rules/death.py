"""All Dead or Mostly Dead: the death check, aid, and the GM's last word."""

from sawbones.model import commands
from sawbones.model.character import Character, State
from sawbones.model.events import FoundDying, Revived, Woke
from sawbones.rules.checks import death_test, offer_reroll, roll_test
from sawbones.rules.clock import pass_time
from sawbones.rules.cures import end_injury
from sawbones.rules.falling import die
from sawbones.rules.injuries import roll_on_table
from sawbones.rules.play import Play
from sawbones.rules.stats import max_hp


def examine(play: Play, command: commands.Examine, character: Character) -> None:
    test = death_test(character, play.rules)
    success = roll_test(play, character, test)
    if success or not offer_reroll(play, character, test, play.rules.rerolls_per_roll):
        settle_fate(play, character, survived=success)


def settle_fate(play: Play, character: Character, *, survived: bool) -> None:
    if survived:
        play.change(character, FoundDying(), state=State.DYING)
    else:
        die(play, character, "death check")


def aid(play: Play, command: commands.Aid, character: Character) -> None:
    roll = play.roll(play.rules.aid_minutes, "minutes", character)
    woken_at = play.minutes + roll.total
    # A wound may kill in these very minutes, which stops the clock but not the aid to another.
    while play.minutes < woken_at and character.is_alive:
        pass_time(play, woken_at - play.minutes)
        character = play.characters[character.id]
    if character.is_alive:
        hp = min(play.rules.waking_hp, max_hp(character))
        roll_on_table(play, play.change(character, Woke(roll, hp), hp=hp, state=State.UP))


def kill(play: Play, command: commands.Kill, character: Character) -> None:
    die(play, character, "fiat")


def revive(play: Play, command: commands.Revive, character: Character) -> None:
    for injury in character.injuries:
        if injury.is_wound:
            character = end_injury(play, character, injury, "fiat")
    hp = min(play.rules.waking_hp, max_hp(character))
    play.change(character, Revived(hp), hp=hp, state=State.UP)
