"""Who is on the roster: joining, and leaving for good."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from sawbones import limits
from sawbones.dice.notation import parse
from sawbones.engine.encounters import find_encounter, prepare, prepared
from sawbones.engine.sheets import check_numbers, new_character
from sawbones.errors import BadInput
from sawbones.frame.registry import rule
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.events import Counted, Joined, Removed
from sawbones.model.names import fold, valid_name
from sawbones.rules.play import Play


@rule(commands.Add, reads_encounters=True)
def add(play: Play, command: commands.Add) -> None:
    _take_in(play, [commands.Recruit(command)], afresh=False)


@rule(commands.Import, reads_encounters=True)
def import_roster(play: Play, command: commands.Import) -> None:
    _take_in(play, command.recruits, afresh=True)


@rule(commands.Encounter, reads_encounters=True)
def bring_in(play: Play, command: commands.Encounter) -> None:
    monsters = find_encounter(prepared(play), command.title).monsters
    sheets = (replace(sheet, hidden=sheet.hidden or command.hidden) for sheet in monsters)
    _join(play, [commands.Recruit(sheet) for sheet in sheets])


@rule(commands.Remove, in_group=lambda who: True)
def remove(play: Play, command: commands.Remove, *removed: Character) -> None:
    for character in removed:
        play.take_off_roster(character)
        play.tell(Removed(), character)


def _take_in(play: Play, recruits: Sequence[commands.Recruit], *, afresh: bool) -> None:
    _join(play, [recruit for recruit in recruits if recruit.sheet.encounter is None])
    if waiting := [recruit.sheet for recruit in recruits if recruit.sheet.encounter is not None]:
        prepare(play, waiting, afresh=afresh)


def _join(play: Play, recruits: Sequence[commands.Recruit]) -> None:
    """For each kind in turn, rolls how many there are and then each one's hit points."""
    check_numbers([r.sheet for r in recruits], room=limits.CHARACTERS - len(play.characters))
    taken = {fold(character.name) for character in play.characters.values()}
    for recruit in recruits:
        sheet, template = recruit.sheet, new_character(recruit, play.rules)
        count = max(1, (roll := play.roll(sheet.count, "count")).total)
        if roll.faces:
            play.tell(Counted(template.name, roll, count))
        for name in _numbered(template.name, count, taken, goes_on=sheet.more or sheet.monster):
            if fold(name) in taken:
                raise BadInput(f"The name {name} is taken. Pick another.")
            taken.add(fold(name))
            c, hp_roll = replace(template, id=play.new_id(), name=valid_name(name)), None
            if parse(sheet.hp).dice:
                hp_roll = play.roll(sheet.hp, "hit points", c)
                c = replace(c, base_hp=max(1, hp_roll.total), hp=min(c.hp, max(1, hp_roll.total)))
            play.tell(Joined(c.hp, c.base_hp, c.level, c.luck, c.rerolls, hp_roll), play.update(c))


def _numbered(name: str, count: int, taken: set[str], *, goes_on: bool) -> list[str]:
    last = 0
    if goes_on:
        numbered = re.compile(rf"{re.escape(fold(name))}(?:-([0-9]+))?")
        matches = filter(None, map(numbered.fullmatch, taken))
        last = max((int(match[1] or 1) for match in matches), default=0)
    if count == 1 and not last:
        return [name]
    return [f"{name}-{last + number}" for number in range(1, count + 1)]
