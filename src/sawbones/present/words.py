"""Phrases that the log, the screens and the sheets share."""

from collections.abc import Iterable

from sawbones.model import commands
from sawbones.model.character import Cooldown
from sawbones.model.events import Change
from sawbones.model.names import ONE_TO_TEN, counted, listed, sentence_case
from sawbones.model.terms import PLACES, spell_level, supply_name
from sawbones.present.views import CharacterStatus, Glimpse

_NUMBERS = ("no", *ONE_TO_TEN)
_SHARES = {0.0: "none", 0.25: "a quarter", 0.5: "half", 0.75: "three quarters", 1.0: "all"}


def spelt(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def rest_name(checks: int) -> str:
    return f"{spelt(checks)}-check rest"


def share(fraction: float) -> str:
    return _SHARES.get(fraction, f"{fraction:.0%}")


def change(values: Change) -> str:
    return f"{values.before} → {values.after} of {values.maximum}"


def summary(command: commands.Command) -> str:
    """The command much as it would be typed."""
    words = [command.verb(), listed(command.targets(), most=4)]
    for field in command.arguments[bool(command.targets()) :]:
        value = getattr(command, field)
        words += value if isinstance(value, list) else ["" if value is None else str(value)]
    text = " ".join(" ".join(words).split())
    return text if len(text) <= 80 else text[:79] + "…"


def rationed(cooldown: Cooldown) -> str:
    return {
        "rest": rest_name(cooldown.number),
        "bonus": "bonus check",
        "spell": f"level {cooldown.number} spell recovery",
    }[cooldown.kind]


def monsters(sheets: Iterable[commands.Add]) -> str:
    """`2d6 × Goblin (1d8 HP) and Ogre (34 HP)`."""
    return listed(
        (f"{s.count} × " if str(s.count) != "1" else "") + f"{s.name} ({s.hp} HP)" for s in sheets
    )


def supplies_left(character: CharacterStatus) -> list[str]:
    """`Rage 2/4` and `level 1 spells 3/3`."""
    return [
        f"{supply_name(name)}{'s' if spell_level(name) else ''} {uses.left}/{uses.max}"
        for name, uses in character.abilities.items()
    ]


def option_label(option: str, kind: str) -> str:
    """What an answer to a choice means."""
    labels = {
        "hp": "Recover hit points",
        "reroll": "Reroll a failed check" if kind == "rest" else "Spend a Reroll die",
        "accept": "Accept death" if kind == "death check" else "Accept the failure",
        "done": "End the rest",
        "mundane": "Mundane",
        "magical": "Magical",
        "none": "There is none",
    }
    return labels.get(option) or f"Regain {supply_name(option)}"


def state_name(character: Glimpse) -> str:
    return character.condition.title() if character.condition not in ("unhurt", "hurt") else "Up"


def rests_left(character: CharacterStatus) -> str:
    """`3 2 1 +1`: the checks of each rest left, and the bonus checks."""
    rests = " ".join(map(str, character.short_rests)) or "none"
    return f"{rests} +{character.bonus_checks}" if character.bonus_checks else rests


def circumstances(
    character: CharacterStatus, *, scores: bool = True, stamped: bool = False
) -> list[str]:
    """What is so about a character, besides injuries, that the table must not forget.

    `stamped` leaves out what the page has stamped beside the name already.
    """
    place = PLACES[character.left_resting] if character.left_resting else ""
    days = character.long_rest_days_left
    lowered = [
        f"{name.title()} {score} of {character.base_attributes[name]}"
        for name, score in character.attributes.items()
        if scores and score < character.base_attributes[name]
    ]
    notes = {
        "loses next action": character.loses_next_action and not stamped,
        "away": character.away and not (place or stamped),
        f"{'' if stamped else 'away, '}resting {place}": character.away and bool(place),
        f"long rest: {counted(days or 0, 'day')} to go": days is not None,
        "hidden from the players": character.hidden and not stamped,
    }
    return [note for note, holds in notes.items() if holds] + lowered


def circumstances_sentence(character: CharacterStatus, *, stamped: bool = False) -> str:
    notes = circumstances(character, stamped=stamped)
    return f"{sentence_case('; '.join(notes))}." if notes else ""


def defaulted_values(defaulted: dict[str, list[str]], everyone: int) -> str:
    """`Luck and Rerolls for everyone; Con for Pip`."""
    fields_of: dict[str, list[str]] = {}
    for field, names in defaulted.items():
        whose = "everyone" if len(names) == everyone > 1 else listed(names, most=5)
        fields_of.setdefault(whose, []).append(field.title())
    return (
        "; ".join(f"{listed(fields)} for {whose}" for whose, fields in fields_of.items())
        or "nothing"
    )


def fight_name(number: int, fights_a_day: int) -> str:
    day, fight = divmod(number - 1, fights_a_day)
    return f"day {day + 1}, fight {fight + 1}"
