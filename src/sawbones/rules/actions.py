"""What a character does or uses up, and what injuries make of it."""

from typing import Literal

from msgspec.structs import replace

from sawbones.errors import Refused
from sawbones.model import commands
from sawbones.model.character import Ability, Character
from sawbones.model.events import Attempted, AttributeDrained, Change, MissRolled, Regained, Spent
from sawbones.model.names import pick
from sawbones.model.terms import Action
from sawbones.rules.checks import passes_injury_check
from sawbones.rules.play import Play
from sawbones.rules.stats import attribute

LUCK = "luck"
REROLL_DIE = "reroll-die"


def attempt(play: Play, command: commands.Attempt, character: Character) -> None:
    if character.loses_next_action:
        play.change(character, Attempted(command.action, "forfeit"), loses_next_action=False)
    elif play.in_fight and not passes_injury_check(play, character, "action"):
        play.tell(Attempted(command.action, "lost"), character)
    else:
        play.tell(Attempted(command.action, _outcome(play, character, command.action)), character)


def _outcome(
    play: Play, character: Character, action: Action
) -> Literal["goes ahead", "missed", "prone", "setback"]:
    match action:
        case "attack" if _misses_outright(play, character):
            return "missed"
        case "charge" | "jump" | "move-twice" if not passes_injury_check(play, character, "dash"):
            return "prone"
        case "use-item" if not passes_injury_check(play, character, "item"):
            return "setback"
        case _:
            return "goes ahead"


def _misses_outright(play: Play, character: Character) -> bool:
    rows = [injury.terms for injury in character.injuries if injury.terms.miss_chance]
    if not rows:
        return False
    worst = max(rows, key=lambda row: row.miss_chance)
    roll = play.roll_percent(worst.miss_chance, "miss chance", character)
    play.tell(MissRolled(worst.name, roll, worst.miss_chance), character)
    return roll.total <= worst.miss_chance


def supplies(character: Character) -> dict[str, Ability]:
    """Everything that can be spent, by the name that it is spent under."""
    pools = (
        Ability(REROLL_DIE, character.rerolls, character.max_rerolls),
        Ability(LUCK, character.luck, character.max_luck),
    )
    return {supply.name: supply for supply in character.abilities + pools}


def spend(play: Play, command: commands.Spend, character: Character) -> None:
    held = supplies(character)
    supply = held[pick(command.what, list(held), f"ability of {character.name}")]
    if not supply.left:
        raise Refused(f"{character.name} has no {supply.name} left. A rest can bring it back.")
    spent = Spent(supply.name, Change(supply.left, supply.left - 1, supply.max))
    play.change(character, spent, **with_left(character, supply.name, supply.left - 1))


def regain(play: Play, character: Character, name: str) -> Character:
    supply = supplies(character)[name]
    regained = Regained(name, Change(supply.left, supply.left + 1, supply.max))
    return play.change(character, regained, **with_left(character, name, supply.left + 1))


def with_left(character: Character, name: str, left: int) -> dict[str, object]:
    if name == LUCK:
        return {"luck": left}
    if name == REROLL_DIE:
        return {"rerolls": left}
    abilities = (replace(a, left=left) if a.name == name else a for a in character.abilities)
    return {"abilities": tuple(abilities)}


def drain(play: Play, command: commands.Drain, character: Character) -> None:
    name, roll = command.attribute, play.roll(command.amount, "loss", character)
    drained = dict(character.drained)
    drained[name] = drained.get(name, 0) + roll.total
    after = play.update(character, drained=tuple(drained.items()))
    score = Change(
        attribute(character, name, play.rules),
        attribute(after, name, play.rules),
        getattr(character.base_attributes, name),
    )
    play.tell(AttributeDrained(name, roll, score), after)
