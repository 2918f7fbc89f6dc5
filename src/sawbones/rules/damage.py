"""Fights, hits and healing."""

from msgspec.structs import replace

from sawbones.dice.sources import Roll
from sawbones.errors import Refused
from sawbones.model import commands
from sawbones.model.character import Character, State
from sawbones.model.events import (
    Change,
    Damaged,
    FightEnded,
    FightOpened,
    Healed,
    LongRestExtended,
    NextActionLost,
)
from sawbones.rules.checks import passes_injury_check
from sawbones.rules.falling import die, drop
from sawbones.rules.injuries import roll_on_table
from sawbones.rules.play import Play
from sawbones.rules.stats import max_hp


def hit(play: Play, command: commands.Hit, *targets: Character) -> None:
    if not command.hazard:
        _open_fight(play, targets)
    roll = play.roll(command.amount, "damage")
    for target in targets:
        _take_damage(play, play.characters[target.id], roll, command)


def _open_fight(play: Play, targets: tuple[Character, ...]) -> None:
    for target in targets:
        if target.away:
            raise Refused(
                f"{target.name} is away, and in no fight. Rejoin first, or call it a hazard.",
                "rejoin",
                target.name,
            )
    if not play.in_fight:
        play.in_fight = True
        play.tell(FightOpened())
        for character in play.members():
            play.update(character, called_to_rest=False)


def _take_damage(play: Play, target: Character, roll: Roll, command: commands.Hit) -> None:
    hp = max(0, target.hp - roll.total)
    target = play.change(target, Damaged(roll, Change(target.hp, hp, max_hp(target))), hp=hp)
    if not target.is_up:
        return
    if hp == 0 and target.monster and not command.spare:
        die(play, target, "damage")
    elif hp == 0:
        drop(play, target)
    elif roll.total and not command.nonphysical and not passes_injury_check(play, target, "damage"):
        play.change(target, NextActionLost(), loses_next_action=True)


def heal(play: Play, command: commands.Heal, *targets: Character) -> None:
    roll = play.roll(command.amount, "healing")
    for target in targets:
        least = 0 if target.is_up else play.rules.waking_hp
        hp = min(max(target.hp + roll.total, least), max_hp(target))
        healed = Healed(roll, Change(target.hp, hp, max_hp(target)))
        risen = play.change(target, healed, hp=hp, state=State.UP)
        if not (target.is_up or target.monster):
            roll_on_table(play, risen)


def end_fight(play: Play, command: commands.EndFight) -> None:
    play.in_fight = False
    play.tell(FightEnded(command.trivial))
    for character in list(play.characters.values()):
        if character.monster and not character.is_alive:
            del play.characters[character.id]
        elif character.in_party:
            _take_part(play, character, meaningful=not command.trivial)
        elif character.loses_next_action:
            play.update(character, loses_next_action=False)


def _take_part(play: Play, character: Character, *, meaningful: bool) -> None:
    has_fought = character.has_fought or meaningful
    character = play.update(character, has_fought=has_fought, loses_next_action=False)
    if character.long_rest and play.rules.fight_adds_days:
        days_left = character.long_rest.days_left + play.rules.fight_adds_days
        long_rest = replace(character.long_rest, days_left=days_left)
        play.change(character, LongRestExtended(days_left), long_rest=long_rest)
