"""The GM's last word: on any value of a character, and on the rules themselves."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec.structs import replace

from sawbones import limits
from sawbones.errors import BadInput, Refused
from sawbones.frame.registry import rule
from sawbones.model import commands
from sawbones.model.character import Ability, Character, Cooldown, State
from sawbones.model.commands import Value
from sawbones.model.events import Change, RulesChanged, Setting, ValueSet
from sawbones.model.fields import Field, Kind, find_field
from sawbones.model.names import fold, listed, pick, plain_text, sentence_case, valid_name
from sawbones.model.pending import RestPicks
from sawbones.model.terms import DAY
from sawbones.model.values import as_flag, as_number, as_numbers
from sawbones.rules import stats
from sawbones.rules.actions import with_left
from sawbones.rules.falling import OFF_THEIR_FEET, die, drop, unsettled_injury
from sawbones.rules.injuries import with_injury
from sawbones.rules.play import Play
from sawbones.rules.short_rest import minutes_until_back, offer_picks

Override = tuple[Setting, Setting, dict[str, Any]]
"""The value before, the value after, and the changes to the character."""

_STORED_AS: dict[Kind, str] = {
    "max-hp": "base_hp",
    "max-luck": "max_luck",
    "max-rerolls": "max_rerolls",
    "gm-note": "gm_note",
    "when-staggered": "when_staggered",
    "may-rest": "has_fought",
    "loses-action": "loses_next_action",
}
_DAYS = range(1, limits.DAYS_PER_COMMAND + 1)
_POINTS = range(limits.SCORE + 1)


@rule(commands.HouseRules)
def change_rules(play: Play, command: commands.HouseRules) -> None:
    # No other command needs the TOML parser, which would slow every start.
    from sawbones.rulesets.changes import differences
    from sawbones.rulesets.loading import house_rules

    rules = house_rules(command.toml)
    play.tell(RulesChanged(tuple(differences(rules, play.rules))))
    play.rules = rules


@rule(commands.Set)
def set_value(play: Play, command: commands.Set, *characters: Character) -> None:
    for character in characters:
        field = find_field(character, command.field)
        if field.kind == "name" and len(characters) > 1:
            raise BadInput("Names are given one at a time. Name one character.")
        _set(play, character, field, command.value)


@rule(commands.Edit)
def edit(play: Play, command: commands.Edit, character: Character) -> None:
    # Maximums go first, to make room for current values.
    for key in sorted(command.values, key=lambda key: not fold(key).startswith("max")):
        character = play.latest(character)
        _set(play, character, find_field(character, key), command.values[key])


def _set(play: Play, character: Character, field: Field, value: Value) -> None:
    before, after, changes = _SETTERS[field.kind](play, character, field, value)
    changed = replace(character, **changes)
    maximum = stats.max_hp(changed)
    fall = Change(changed.hp, maximum, maximum) if changed.hp > maximum else None
    character = play.change(character, ValueSet(field.key, before, after, field, fall), **changes)
    if character.is_alive and not maximum:
        die(play, character, "wound")
    elif character.is_up and not character.hp:
        die(play, character, "damage") if character.monster else drop(play, character)
    elif isinstance(character.pending, RestPicks):
        offer_picks(play, character, character.pending)


def _current(field: Field, value: Value, now: int, maximum: int) -> int:
    higher = "To go higher, raise the maximum first."
    return as_number(value, field.label, now, range(maximum + 1), higher)


def _hp(play: Play, character: Character, field: Field, value: Value) -> Override:
    if not character.is_alive:
        reason = f"{character.name} is dead. Revive them first."
        raise Refused(reason, remedy=commands.Revive(character.name))
    hp = _current(field, value, character.hp, stats.max_hp(character))
    rises = {"state": State.UP, "pending": unsettled_injury(character)}
    return character.hp, hp, {"hp": hp} | (rises if hp and not character.is_up else {})


def _base(play: Play, character: Character, field: Field, value: Value) -> Override:
    stored = _STORED_AS.get(field.kind, field.kind)
    span = range(1, limits.NUMBER + 1) if field.kind == "max-hp" else _POINTS
    now = getattr(character, stored)
    new = as_number(value, field.label, now, span)
    capped = {
        "max-luck": {"luck": min(character.luck, new)},
        "max-rerolls": {"rerolls": min(character.rerolls, new)},
    }
    return now, new, {stored: new} | capped.get(field.kind, {})


def _luck(play: Play, character: Character, field: Field, value: Value) -> Override:
    luck = _current(field, value, character.luck, character.max_luck)
    return character.luck, luck, {"luck": luck}


def _rerolls(play: Play, character: Character, field: Field, value: Value) -> Override:
    rerolls = _current(field, value, character.rerolls, character.max_rerolls)
    return character.rerolls, rerolls, {"rerolls": rerolls}


def _attribute(play: Play, character: Character, field: Field, value: Value) -> Override:
    now = getattr(character.base_attributes, field.subject)
    score = as_number(value, field.label, now, _POINTS[1:])
    attributes = replace(character.base_attributes, **{field.subject: score})
    return now, score, {"base_attributes": attributes}


def _drained(play: Play, character: Character, field: Field, value: Value) -> Override:
    old: dict[str, int] = dict(character.drained)
    points = as_number(value, field.label, now := old.get(field.subject, 0), _POINTS)
    drained = tuple(pair for pair in (old | {field.subject: points}).items() if pair[1])
    return now, points, {"drained": drained}


def _uses(play: Play, character: Character, field: Field, value: Value) -> Override:
    ability = stats.supplies(character)[field.subject]
    left = _current(field, value, ability.left, ability.max)
    return ability.left, left, with_left(character, ability.name, left)


def _max_uses(play: Play, character: Character, field: Field, value: Value) -> Override:
    abilities = {ability.name: ability for ability in character.abilities}
    old = abilities.get(field.subject, Ability(field.subject, limits.USES, 0))
    most = as_number(value, field.label, old.max, range(limits.USES + 1))
    abilities[old.name] = Ability(old.name, min(old.left, most), most)
    if len(abilities) > limits.ABILITIES:
        raise BadInput(f"A character has up to {limits.ABILITIES} abilities. Drop one first.")
    return old.max, most, {"abilities": tuple(a for a in abilities.values() if a.max)}


def _name(play: Play, character: Character, field: Field, value: Value) -> Override:
    name = valid_name(str(value))
    if any(fold(c.name) == fold(name) and c.id != character.id for c in play.characters.values()):
        raise BadInput(f"The name {name} is taken. Pick another.")
    play.retire_name(character)
    return character.name, name, {"name": name}


def _note(play: Play, character: Character, field: Field, value: Value) -> Override:
    stored, note = _STORED_AS[field.kind], plain_text(str(value))
    return getattr(character, stored), note, {stored: note}


def _flag(play: Play, character: Character, field: Field, value: Value) -> Override:
    stored, on = _STORED_AS.get(field.kind, field.kind), as_flag(value, field.label)
    if on and character.monster != (field.kind == "hidden"):
        whom = "PCs" if character.monster else "monsters"
        raise BadInput(f"{sentence_case(field.label)} is for {whom} only.")
    return getattr(character, stored), on, {stored: on}


def _state(play: Play, character: Character, field: Field, value: Value) -> Override:
    state = State(pick(str(value).strip(), [state.value for state in State], "state"))
    if state is State.DEAD:
        raise Refused("Kill them instead.", remedy=commands.Kill(character.name))
    if state is State.UP or not stats.max_hp(character):
        raise Refused("Revive them instead.", remedy=commands.Revive(character.name))
    if character.monster and state is State.DYING:
        raise Refused("A monster is never dying. It can be down, or dead.")
    changes = {"state": state, "pending": unsettled_injury(character), **OFF_THEIR_FEET}
    return character.state.value, state.value, changes


def _short_rests(play: Play, character: Character, field: Field, value: Value) -> Override:
    used = sorted(play.rules.short_rests, reverse=True)
    left = sorted(as_numbers(value, field.label), reverse=True)
    for checks in left:
        if checks not in used:
            rests = listed(map(str, play.rules.short_rests))
            raise BadInput(f"The short rests left must be none, or some of {rests}.")
        used.remove(checks)
    before = tuple(stats.short_rests_left(character, play.rules))
    return before, tuple(left), _rationed(play, character, "rest", used)


def _bonus_checks(play: Play, character: Character, field: Field, value: Value) -> Override:
    now, most = (
        stats.bonus_checks_left(character, play.rules),
        stats.con_bonus(character, play.rules),
    )
    left = as_number(value, field.label, now, range(most + 1), "The Con bonus is the most.")
    return now, left, _rationed(play, character, "bonus", [0] * (most - left))


def _rationed(
    play: Play, character: Character, kind: Literal["rest", "bonus"], used: list[int]
) -> dict[str, Any]:
    """The cooldowns with those of one kind replaced. Any that was running keeps its time."""
    running = {c.number: c for c in character.cooldowns if c.kind == kind}
    others = [cooldown for cooldown in character.cooldowns if cooldown.kind != kind]
    wait = minutes_until_back(play.rules, play.minutes)
    ours = (running.get(n, Cooldown(kind, wait, n)) for n in used)
    return {"cooldowns": (*others, *ours)}


def _long_rest_days(play: Play, character: Character, field: Field, value: Value) -> Override:
    if (rest := character.long_rest) is None:
        raise Refused(f"{character.name} is in no long rest.", remedy=commands.LongRest(days=0))
    days = as_number(value, field.label, rest.days_left, _DAYS)
    return rest.days_left, days, {"long_rest": replace(rest, days_left=days)}


def _days_to_mend(play: Play, character: Character, field: Field, value: Value) -> Override:
    injury = next(injury for injury in character.injuries if injury.id == field.injury_id)
    now = stats.days_to_mend(injury)
    days = as_number(value, field.label, now or 0, _DAYS)
    elapses = injury.is_wound or injury.minutes_left is not None
    clock = {"minutes_left": days * DAY} if elapses else {"rest_days_left": days}
    return now, days, {"injuries": with_injury(character, replace(injury, **clock))}


_SETTERS: dict[Kind, Callable[[Play, Character, Field, Value], Override]] = {
    "hp": _hp,
    "max-hp": _base,
    "luck": _luck,
    "max-luck": _base,
    "rerolls": _rerolls,
    "max-rerolls": _base,
    "level": _base,
    "name": _name,
    "gm-note": _note,
    "when-staggered": _note,
    "state": _state,
    "short-rests": _short_rests,
    "bonus-checks": _bonus_checks,
    "long-rest-days": _long_rest_days,
    "hidden": _flag,
    "hireling": _flag,
    "may-rest": _flag,
    "loses-action": _flag,
    "attribute": _attribute,
    "drained": _drained,
    "uses": _uses,
    "max-uses": _max_uses,
    "injury": _days_to_mend,
}
