"""Fights, hits and healing."""

from msgspec.structs import replace

from sawbones.dice.sources import Roll
from sawbones.errors import Refused
from sawbones.frame.registry import rule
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
from sawbones.model.terms import ACCEPT
from sawbones.rules.checks import blasted, forget_saves, may_reroll_save, passes_injury_check
from sawbones.rules.choices import answer
from sawbones.rules.falling import die, drop
from sawbones.rules.helping import give_help
from sawbones.rules.injuries import roll_on_table
from sawbones.rules.play import Play
from sawbones.rules.preconditions import ALIVE, FREE, HEALABLE
from sawbones.rules.stats import max_hp


@rule(commands.Hit, ALIVE, players="own")
def hit(play: Play, command: commands.Hit, *targets: Character) -> None:
    """One roll of damage serves for all. Unless it is a hazard, the first hit opens a fight."""
    if not command.hazard:
        _open_fight(play, targets)
    roll = play.roll(command.amount, "damage")
    halved = set(commands.as_list(command.half))
    _settle_saves(play, blasted(play.characters.values(), targets, halved))
    for target in map(play.latest, targets):
        _take_damage(play, target, roll, command, halved=target.name in halved)


def _settle_saves(play: Play, savers: list[Character]) -> None:
    """Once the damage is dealt a reroll could change nothing, so each open failure stands."""
    for saver in map(play.latest, savers):
        if may_reroll_save(saver):
            answer(play, saver, ACCEPT)
        play.update(play.latest(saver), saved=None)
    if len(savers) > 1:
        forget_saves(play)


def _open_fight(play: Play, targets: tuple[Character, ...]) -> None:
    for target in targets:
        if target.away:
            reason = f"{target.name} is away, and in no fight. Rejoin first, or call it a hazard."
            raise Refused(reason, remedy=commands.Rejoin(target.name))
    if not play.in_fight:
        play.in_fight = True
        play.tell(FightOpened(any(c.called_to_rest for c in play.members())))
        for character in play.members():
            play.update(character, called_to_rest=False)


def _take_damage(
    play: Play, target: Character, roll: Roll, command: commands.Hit, *, halved: bool
) -> None:
    """At 0 HP a monster dies and a PC is down. Above it, Broken Ribs may cost the next action."""
    damage = roll.total // 2 if halved else roll.total
    hp = max(0, target.hp - damage)
    damaged = Damaged(roll, Change(target.hp, hp, max_hp(target)), damage, halved, command.hazard)
    target = play.change(target, damaged, hp=hp)
    if not target.is_up:
        return
    if hp == 0 and target.monster and not command.spare:
        die(play, target, "damage")
    elif hp == 0:
        drop(play, target)
    elif damage and not command.nonphysical and not passes_injury_check(play, target, "damage"):
        play.change(target, NextActionLost(), loses_next_action=True)


@rule(commands.Heal, ALIVE, FREE, HEALABLE, players="ally")
def heal(play: Play, command: commands.Heal, *targets: Character) -> None:
    """Healing stops at the maximum. It wakes the dying, who then roll on the injury table."""
    give_help(play, "heals", targets, command.by, command.spend)
    roll = play.roll(command.amount, "healing", play.named(command.by) if command.by else None)
    for target in map(play.latest, targets):
        least = 0 if target.is_up else play.rules.waking_hp
        hp = min(max(target.hp + roll.total, least), max_hp(target))
        healed = Healed(roll, Change(target.hp, hp, max_hp(target)))
        risen = play.change(target, healed, hp=hp, state=State.UP)
        if not (target.is_up or target.monster):
            roll_on_table(play, risen)


@rule(commands.EndFight)
def end_fight(play: Play, command: commands.EndFight) -> None:
    """The fight ends when the GM says so, and dead monsters are cleared away."""
    play.in_fight = False
    play.tell(FightEnded(command.trivial))
    forget_saves(play)
    for character in list(play.characters.values()):
        if character.monster and not character.is_alive:
            play.take_off_roster(character)
        elif character.in_party:
            _take_part(play, character, meaningful=not command.trivial)
        elif character.loses_next_action:
            play.update(character, loses_next_action=False)


def _take_part(play: Play, character: Character, *, meaningful: bool) -> None:
    """A meaningful fight earns a short rest, and any fight adds a day to a long one."""
    has_fought = character.has_fought or meaningful
    character = play.update(character, has_fought=has_fought, loses_next_action=False)
    if character.long_rest and play.rules.fight_adds_days:
        days_left = character.long_rest.days_left + play.rules.fight_adds_days
        long_rest = replace(character.long_rest, days_left=days_left)
        play.change(character, LongRestExtended(days_left), long_rest=long_rest)
