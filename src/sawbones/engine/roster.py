"""Who is on the roster: joining, growing, going away and leaving for good."""

import re

from msgspec.structs import asdict, replace

from sawbones import limits
from sawbones.engine.overrides import ability_name
from sawbones.errors import BadInput, Refused, quoted
from sawbones.model import commands
from sawbones.model.character import Ability, Attributes, Character, State
from sawbones.model.events import Joined, Left, LevelGained, Rejoined, Removed
from sawbones.model.names import fold, valid_name
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import ATTRIBUTES, Place
from sawbones.rules.actions import with_left
from sawbones.rules.long_rest import begin_long_rests
from sawbones.rules.play import Play
from sawbones.rules.stats import by_level


def add(play: Play, command: commands.Add) -> None:
    _join(play, [commands.Recruit(command)])


def import_roster(play: Play, command: commands.Import) -> None:
    _join(play, command.recruits)


def _join(play: Play, recruits: list[commands.Recruit]) -> None:
    if len(play.characters) + sum(r.sheet.count for r in recruits) > limits.CHARACTERS:
        raise BadInput(f"A campaign holds up to {limits.CHARACTERS:,} characters. Add fewer.")
    taken = {fold(character.name) for character in play.characters.values()}
    for recruit in recruits:
        template = new_character(recruit, play.rules)
        for name in _numbered(template.name, recruit.sheet, taken):
            if fold(name) in taken:
                way_on = "Add --more to number on" if recruit.sheet.count > 1 else "Pick another"
                raise BadInput(f"The name {name} is taken. {way_on}.")
            taken.add(fold(name))
            c = play.update(replace(template, id=play.new_id(), name=valid_name(name)))
            play.tell(Joined(c.hp, c.base_hp, c.level, c.luck, c.rerolls), c)


def _numbered(name: str, sheet: commands.Add, taken: set[str]) -> list[str]:
    last = 0
    if sheet.more:
        numbered = re.compile(rf"{re.escape(fold(name))}(?:-([0-9]+))?")
        matches = filter(None, map(numbered.fullmatch, taken))
        last = max((int(match[1] or 1) for match in matches), default=0)
    if sheet.count == 1 and not last:
        return [name]
    return [f"{name}-{last + number}" for number in range(1, sheet.count + 1)]


def new_character(recruit: commands.Recruit, rules: Ruleset) -> Character:
    sheet = recruit.sheet
    if sheet.hidden and not sheet.monster:
        raise BadInput("Only a monster can be hidden. Make it one, or leave it in view.")
    if sheet.monster and sheet.hireling:
        raise BadInput("A character is a monster or a hireling, not both. Pick one.")
    luck = _luck_at(sheet.level, rules) if sheet.luck is None else sheet.luck
    rerolls = 0 if sheet.monster else _rerolls_at(sheet.level, rules, hireling=sheet.hireling)
    rerolls = rerolls if sheet.rerolls is None else sheet.rerolls
    scores = (getattr(sheet, name) or rules.default_attribute for name in ATTRIBUTES)
    character = Character(
        id=0,
        name=valid_name(sheet.name),
        hp=sheet.hp,
        base_hp=sheet.hp,
        base_attributes=Attributes(*scores),
        level=sheet.level,
        luck=luck,
        max_luck=luck,
        rerolls=rerolls,
        max_rerolls=rerolls,
        abilities=_abilities(sheet),
        monster=sheet.monster,
        hireling=sheet.hireling,
        hidden=sheet.hidden,
    )
    return _worn_down(character, recruit.current)


def _abilities(sheet: commands.Add) -> tuple[Ability, ...]:
    uses = [(ability_name(name), count) for name, count in sheet.abilities.items()]
    uses += [(f"spell-{level}", count) for level, count in sorted(sheet.spells.items())]
    if len(uses) > limits.ABILITIES:
        raise BadInput(f"A character has up to {limits.ABILITIES} abilities. Give fewer.")
    names = [fold(name) for name, _ in uses]
    if len(set(names)) < len(names):
        raise BadInput(f"The ability {quoted(max(names, key=names.count))} is given twice.")
    return tuple(Ability(name, count, count) for name, count in uses if count)


def _worn_down(character: Character, current: dict[str, int]) -> Character:
    maximums = {"hp": character.hp, "luck": character.luck, "rerolls": character.rerolls}
    scores = asdict(character.base_attributes)
    abilities = {ability.name: ability.max for ability in character.abilities}
    for name, left in current.items():
        if left > (most := (maximums | scores | abilities).get(name, 0)):
            raise BadInput(f"{quoted(name)} is {left}, above its maximum of {most}. Mend either.")
        if name in scores:
            character = replace(character, drained=(*character.drained, (name, most - left)))
        else:
            changes = {name: left} if name in maximums else with_left(character, name, left)
            character = replace(character, **changes)
    return character if character.hp else replace(character, state=State.DOWN)


def _luck_at(level: int, rules: Ruleset) -> int:
    return rules.starting_luck + by_level(level, rules.luck_per_level)


def _rerolls_at(level: int, rules: Ruleset, *, hireling: bool) -> int:
    return by_level(
        level, rules.hireling_rerolls_per_level if hireling else rules.rerolls_per_level
    )


def level_up(play: Play, command: commands.LevelUp, character: Character) -> None:
    old, new, hireling = character.level, character.level + 1, character.hireling
    roll = play.roll(command.hp, "amount", character)
    if new > limits.SCORE or character.base_hp + roll.total > limits.NUMBER:
        raise BadInput(f"Levels stop at {limits.SCORE}, and hit points at {limits.NUMBER:,}.")
    luck = _luck_at(new, play.rules) - _luck_at(old, play.rules)
    rerolls = _rerolls_at(new, play.rules, hireling=hireling)
    rerolls -= _rerolls_at(old, play.rules, hireling=hireling)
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


def leave(play: Play, command: commands.Leave, *leavers: Character) -> None:
    place: Place | None = "inn" if command.inn else "camp" if command.resting else None
    if place and play.in_fight:
        raise Refused("Nobody is left resting in a fight. End it first.", "end-fight")
    gone = []
    for character in leavers:
        if place and not character.is_up:
            raise Refused(f"{character.name} is {character.state}, and must be up to rest.")
        changes = {"away": True, "left_resting": place, "called_to_rest": False}
        gone.append(play.change(character, Left(place), **changes))
    if place:
        begin_long_rests(play, gone, place)


def rejoin(play: Play, command: commands.Rejoin, *returning: Character) -> None:
    for character in returning:
        play.change(character, Rejoined(), away=False, left_resting=None)


def remove(play: Play, command: commands.Remove, *removed: Character) -> None:
    for character in removed:
        del play.characters[character.id]
        play.tell(Removed(), character)
