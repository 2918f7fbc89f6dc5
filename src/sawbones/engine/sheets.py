"""From what a GM writes down about a character to the character."""

from msgspec.structs import asdict, replace

from sawbones import limits
from sawbones.dice.notation import parse, refuse_range
from sawbones.errors import BadInput, quoted
from sawbones.model import commands
from sawbones.model.character import Ability, Attributes, Character, State
from sawbones.model.fields import ability_name
from sawbones.model.names import fold, plain_text, valid_name
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import ATTRIBUTES
from sawbones.rules.actions import with_left
from sawbones.rules.levels import luck_at, rerolls_at


def check_sheet(sheet: commands.Add, rules: Ruleset) -> None:
    """Refuses now what could not be brought onto the table later."""
    check_numbers([sheet], room=limits.CHARACTERS)
    new_character(commands.Recruit(sheet), rules)


def check_numbers(sheets: list[commands.Add], room: int) -> None:
    """Goes by the most that the dice can give, so that nothing is refused half rolled."""
    for sheet in sheets:
        refuse_range(sheet.count)
        refuse_range(sheet.hp)
    counts = [parse(sheet.count).highest for sheet in sheets]
    if not all(counts):
        raise BadInput("How many must be 1 or more.")
    if sum(counts) > room:
        raise BadInput(f"A campaign holds up to {limits.CHARACTERS:,} characters. Add fewer.")
    dice = sum(n * len(parse(sheet.hp).dice) for n, sheet in zip(counts, sheets, strict=True))
    if dice > limits.DICE_PER_COMMAND:
        most = f"{limits.DICE_PER_COMMAND:,}"
        raise BadInput(f"That could take {dice:,} dice, and the limit is {most}. Add fewer.")


def new_character(recruit: commands.Recruit, rules: Ruleset) -> Character:
    """Where the hit points are dice, it has the most that they can give."""
    sheet = recruit.sheet
    if sheet.hidden and not sheet.monster:
        raise BadInput("Only a monster can be hidden. Make it one, or leave it in view.")
    if sheet.monster and sheet.hireling:
        raise BadInput("A character is a monster or a hireling, not both. Pick one.")
    if not (hp := parse(sheet.hp).highest):
        raise BadInput("Hit points must be 1 or more.")
    luck = luck_at(sheet.level, rules) if sheet.luck is None else sheet.luck
    rerolls = 0 if sheet.monster else rerolls_at(sheet.level, rules, hireling=sheet.hireling)
    rerolls = rerolls if sheet.rerolls is None else sheet.rerolls
    scores = (getattr(sheet, name) or rules.default_attribute for name in ATTRIBUTES)
    character = Character(
        id=0,
        name=valid_name(sheet.name),
        hp=hp,
        base_hp=hp,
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
        when_staggered=plain_text(sheet.when_staggered),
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
