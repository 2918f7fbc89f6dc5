"""What a character does or uses up, and what injuries make of it."""

from typing import Literal

from msgspec.structs import replace

from sawbones.errors import Refused
from sawbones.frame.registry import rule
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.events import Attempted, AttributeDrained, Change, MissRolled, Regained, Spent
from sawbones.model.names import pick
from sawbones.model.terms import LUCK, REROLL_DIE, Action, supply_name
from sawbones.rules.checks import passes_injury_check
from sawbones.rules.play import Play
from sawbones.rules.preconditions import ALIVE, FREE, SUPPLIED, UP
from sawbones.rules.stats import attribute, supplies


@rule(commands.Attempt, FREE, UP, players="own")
def attempt(play: Play, command: commands.Attempt, character: Character) -> None:
    """An action may be lost to Broken Ribs or Internal Bleeding, or spoilt by another injury."""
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
    """With an injured eye, an attack misses on 33 or less on a d100."""
    rows = [injury.terms for injury in character.injuries if injury.terms.miss_chance]
    if not rows:
        return False
    worst = max(rows, key=lambda row: row.miss_chance)
    roll = play.roll_percent(worst.miss_chance, "miss chance", character, worst.name)
    play.tell(MissRolled(worst.name, roll, worst.miss_chance), character)
    return roll.total <= worst.miss_chance


@rule(commands.Spend, FREE, UP, SUPPLIED, players="own")
def spend(play: Play, command: commands.Spend, character: Character) -> None:
    """A use of an ability or spell, a Reroll die or a point of Luck is gone until a rest."""
    use_up(play, character, command.what)


def use_up(play: Play, character: Character, what: str) -> None:
    held = supplies(character)
    supply = held[pick(what, list(held), f"ability of {character.name}")]
    if not supply.left:
        name = supply_name(supply.name)
        raise Refused(f"{character.name} has no {name} left. A rest can bring it back.")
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


@rule(commands.Drain, ALIVE, FREE)
def drain(play: Play, command: commands.Drain, *targets: Character) -> None:
    """Drained attribute points are gone until a long rest. Luck comes back a point at a time."""
    name, roll = command.attribute, play.roll(command.amount, "loss")
    for target in targets:
        if name == "luck":
            score = Change(target.luck, max(0, target.luck - roll.total), target.max_luck)
            after = play.update(target, luck=score.after)
        else:
            drained = dict(target.drained)
            drained[name] = drained.get(name, 0) + roll.total
            after = play.update(target, drained=tuple(drained.items()))
            was, now = (attribute(who, name, play.rules) for who in (target, after))
            score = Change(was, now, getattr(target.base_attributes, name))
        play.tell(AttributeDrained(name, roll, score), after)
