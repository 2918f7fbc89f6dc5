"""`set`: the GM's last word on any value of a character."""

import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from sawbones import limits
from sawbones.errors import BadInput, Refused, quoted
from sawbones.model import commands
from sawbones.model.character import Ability, Character, Cooldown, LongRest, State
from sawbones.model.events import ValueSet
from sawbones.model.names import fold, listed, pick, plain_text, valid_name
from sawbones.model.pending import RestPicks
from sawbones.model.terms import ATTRIBUTES, DAY
from sawbones.model.validation import unknown
from sawbones.rules import stats
from sawbones.rules.actions import with_left
from sawbones.rules.choices import KEYWORDS
from sawbones.rules.falling import die, drop, unsettled_injury
from sawbones.rules.injuries import with_injury
from sawbones.rules.play import Play
from sawbones.rules.short_rest import minutes_until_back, offer_picks

Setting = tuple[object, object, dict[str, Any]]
"""The value before, the value after, and the changes to the character."""
Setter = Callable[[Play, Character, str, str], Setting]

_YES = {"true", "yes", "on", "1"}
_NO = {"false", "no", "off", "0"}
_FLAGS = {
    "hidden": "hidden",
    "hireling": "hireling",
    "may-rest": "has_fought",
    "loses-action": "loses_next_action",
}


def set_value(play: Play, command: commands.Set, character: Character) -> None:
    _set(play, character, command.field, str(command.value))


def edit(play: Play, command: commands.Edit, character: Character) -> None:
    # Maximums go first, to make room for current values.
    for field in sorted(command.values, key=lambda field: not fold(field).startswith("max")):
        _set(play, play.characters[character.id], field, str(command.values[field]))


def fields_of(character: Character) -> list[str]:
    abilities = [ability.name for ability in character.abilities]
    injuries = [f"injury-{injury.id}" for injury in character.injuries]
    return [*_SETTERS, *abilities, *(f"max-{name}" for name in abilities), *injuries]


def ability_name(text: str) -> str:
    name = valid_name(text)
    key = _key(name)
    if re.fullmatch(r"spell-[1-9][0-9]?", key):
        return key
    if ";" in name:
        raise BadInput(f"{quoted(name)} holds a semicolon, which parts abilities. Leave it out.")
    if key in _SETTERS or key in KEYWORDS or re.match(r"max-|(injury|spell|rest)-\d", key):
        raise BadInput(f"{quoted(name)} means something else to Sawbones. Rename the ability.")
    return name


def _set(play: Play, character: Character, typed: str, text: str) -> None:
    field, setter = _setter(character, typed)
    before, after, changes = setter(play, character, field, text.strip())
    character = play.change(character, ValueSet(field, str(before), str(after)), **changes)
    if character.is_alive and not stats.max_hp(character):
        die(play, character, "wound")
    elif character.is_up and not character.hp:
        die(play, character, "damage") if character.monster else drop(play, character)
    elif isinstance(character.pending, RestPicks):
        offer_picks(play, character, character.pending)


def _key(text: str) -> str:
    return re.sub(r"[ _]", "-", fold(text))


def _setter(character: Character, typed: str) -> tuple[str, Setter]:
    key = _key(typed)
    abilities = {_key(ability.name): ability.name for ability in character.abilities}
    # An ability called Perception has no other name, while the attribute has `perc`.
    if key in abilities:
        return abilities[key], _uses
    key = next((short for short, long in ATTRIBUTES.items() if key == long), key)
    if key in _SETTERS:
        return key, _SETTERS[key]
    if key.startswith("max-"):
        return f"max-{abilities.get(key[4:]) or ability_name(typed.strip()[4:])}", _max_uses
    if key.startswith("injury-"):
        return key, _days_to_mend
    no_such = unknown("field", typed, [*_SETTERS, *abilities.values()])
    raise BadInput(f"{no_such} A new ability or spell level is set as max-NAME.")


def _number(field: str, text: str, lowest: int, highest: int, way_on: str = "") -> int:
    if not (re.fullmatch(r"[0-9]{1,9}", text) and lowest <= int(text) <= highest):
        wanted = f"a whole number from {lowest} to {highest:,}"
        raise BadInput(f"{field} must be {wanted}, not {quoted(text)}.{way_on}")
    return int(text)


def _current(field: str, text: str, maximum: int) -> int:
    way_on = (
        f" To go higher, raise max-{field} first." if text.isdecimal() else " Give it outright."
    )
    return _number(field, text, 0, maximum, way_on)


def _hp(play: Play, character: Character, field: str, text: str) -> Setting:
    if not character.is_alive:
        raise Refused(f"{character.name} is dead. Revive them first.", "revive", character.name)
    hp = _current(field, text, stats.max_hp(character))
    rises = {"state": State.UP, "pending": unsettled_injury(character)}
    return character.hp, hp, {"hp": hp} | (rises if hp and not character.is_up else {})


def _max_hp(play: Play, character: Character, field: str, text: str) -> Setting:
    base_hp = _number(field, text, 1, limits.NUMBER)
    return character.base_hp, base_hp, {"base_hp": base_hp}


def _pool(play: Play, character: Character, field: str, text: str) -> Setting:
    left = _current(field, text, getattr(character, f"max_{field}"))
    return getattr(character, field), left, {field: left}


def _max_pool(play: Play, character: Character, field: str, text: str) -> Setting:
    pool, most = field.removeprefix("max-"), _number(field, text, 0, limits.SCORE)
    changes = {f"max_{pool}": most, pool: min(getattr(character, pool), most)}
    return getattr(character, f"max_{pool}"), most, changes


def _level(play: Play, character: Character, field: str, text: str) -> Setting:
    level = _number(field, text, 0, limits.SCORE)
    return character.level, level, {"level": level}


def _attribute(play: Play, character: Character, field: str, text: str) -> Setting:
    score = _number(field, text, 1, limits.SCORE)
    attributes = replace(character.base_attributes, **{field: score})
    return getattr(character.base_attributes, field), score, {"base_attributes": attributes}


def _drained(play: Play, character: Character, field: str, text: str) -> Setting:
    name, points = field.removeprefix("drained-"), _number(field, text, 0, limits.SCORE)
    old: dict[str, int] = dict(character.drained)
    drained = tuple(pair for pair in (old | {name: points}).items() if pair[1])
    return old.get(name, 0), points, {"drained": drained}


def _uses(play: Play, character: Character, field: str, text: str) -> Setting:
    ability = next(ability for ability in character.abilities if ability.name == field)
    left = _current(field, text, ability.max)
    return ability.left, left, with_left(character, field, left)


def _max_uses(play: Play, character: Character, field: str, text: str) -> Setting:
    name, most = field.removeprefix("max-"), _number(field, text, 0, limits.USES)
    abilities = {ability.name: ability for ability in character.abilities}
    old = abilities.get(name, Ability(name, most, 0))
    abilities[name] = Ability(name, min(old.left, most), most)
    if len(abilities) > limits.ABILITIES:
        raise BadInput(f"A character has up to {limits.ABILITIES} abilities. Drop one first.")
    return old.max, most, {"abilities": tuple(a for a in abilities.values() if a.max)}


def _name(play: Play, character: Character, field: str, text: str) -> Setting:
    name = valid_name(text)
    if any(fold(c.name) == fold(name) and c.id != character.id for c in play.characters.values()):
        raise BadInput(f"The name {name} is taken. Pick another.")
    return character.name, name, {"name": name}


def _gm_note(play: Play, character: Character, field: str, text: str) -> Setting:
    note = plain_text(text)
    return character.gm_note, note, {"gm_note": note}


def _flag(play: Play, character: Character, field: str, text: str) -> Setting:
    if text.lower() not in _YES | _NO:
        raise BadInput(f"{field} must be yes or no, not {quoted(text)}.")
    on = text.lower() in _YES
    if on and character.monster != (field == "hidden"):
        raise BadInput(f"{field} is for {'PCs' if character.monster else 'monsters'} only.")
    before = getattr(character, _FLAGS[field])
    return "yes" if before else "no", "yes" if on else "no", {_FLAGS[field]: on}


def _state(play: Play, character: Character, field: str, text: str) -> Setting:
    state = State(pick(text, [state.value for state in State], "state"))
    if state is State.DEAD:
        raise Refused("Use kill for that.", "kill", character.name)
    if state is State.UP or not stats.max_hp(character):
        raise Refused("Use revive for that.", "revive", character.name)
    if character.monster and state is State.DYING:
        raise Refused("A monster is never dying. It can be down, or dead.")
    changes = {"state": state, "hp": 0, "pending": unsettled_injury(character)}
    return character.state, state, changes | {"called_to_rest": False, "loses_next_action": False}


def _short_rests(play: Play, character: Character, field: str, text: str) -> Setting:
    used = sorted(play.rules.short_rests, reverse=True)
    for word in re.findall(r"[^,\s]+", "" if text.lower() in ("none", "0") else text):
        if word not in map(str, used):
            rests = listed(map(str, play.rules.short_rests))
            raise BadInput(f"short-rests must be none or some of {rests}, not {quoted(text)}.")
        used.remove(int(word))
    cooldowns = _rationed(play, character, "rest-", [stats.rest_cooldown(n) for n in used])
    before, after = (
        ",".join(map(str, stats.short_rests_left(who, play.rules))) or "none"
        for who in (character, replace(character, cooldowns=cooldowns))
    )
    return before, after, {"cooldowns": cooldowns}


def _bonus_checks(play: Play, character: Character, field: str, text: str) -> Setting:
    most = stats.con_bonus(character, play.rules)
    left = _number(field, text, 0, most, " The Con bonus is the most.")
    cooldowns = _rationed(play, character, stats.BONUS_CHECK, [stats.BONUS_CHECK] * (most - left))
    return stats.bonus_checks_left(character, play.rules), left, {"cooldowns": cooldowns}


def _rationed(play: Play, character: Character, kind: str, used: list[str]) -> tuple[Cooldown, ...]:
    """The cooldowns with those of one kind replaced. Any that was running keeps its time."""
    running = {cooldown.what: cooldown for cooldown in character.cooldowns}
    others = [cooldown for cooldown in character.cooldowns if not cooldown.what.startswith(kind)]
    return (*others, *(running.get(w, Cooldown(w, minutes_until_back(play))) for w in used))


def _long_rest_days(play: Play, character: Character, field: str, text: str) -> Setting:
    if character.long_rest is None:
        raise Refused(f"{character.name} is in no long rest.", "long-rest", "--days", "0")
    days = _number(field, text, 1, limits.DAYS_PER_COMMAND)
    rest: LongRest = replace(character.long_rest, days_left=days)
    return character.long_rest.days_left, days, {"long_rest": rest}


def _days_to_mend(play: Play, character: Character, field: str, text: str) -> Setting:
    by_field = {f"injury-{injury.id}": injury for injury in character.injuries}
    if field not in by_field:
        raise BadInput(unknown("injury", field, by_field))
    injury, days = by_field[field], _number(field, text, 1, limits.DAYS_PER_COMMAND)
    elapses = injury.is_wound or injury.minutes_left is not None
    clock = {"minutes_left": days * DAY} if elapses else {"rest_days_left": days}
    injuries = with_injury(character, replace(injury, **clock))
    return stats.days_to_mend(injury) or "never", days, {"injuries": injuries}


_SETTERS: dict[str, Setter] = {
    "hp": _hp,
    "max-hp": _max_hp,
    "luck": _pool,
    "max-luck": _max_pool,
    "rerolls": _pool,
    "max-rerolls": _max_pool,
    "level": _level,
    "name": _name,
    "gm-note": _gm_note,
    "state": _state,
    "short-rests": _short_rests,
    "bonus-checks": _bonus_checks,
    "long-rest-days": _long_rest_days,
    **dict.fromkeys(_FLAGS, _flag),
    **dict.fromkeys(ATTRIBUTES, _attribute),
    **{f"drained-{name}": _drained for name in ATTRIBUTES},
}
