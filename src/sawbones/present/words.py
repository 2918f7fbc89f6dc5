"""Phrases that the log, the screens and the sheets share."""

from msgspec.structs import replace

from sawbones.dice.sources import DieNeeded, Roll
from sawbones.model import commands
from sawbones.model.events import Change
from sawbones.model.injury import Injury
from sawbones.model.names import listed
from sawbones.model.pending import Test
from sawbones.model.table import AttributeLoss, BodyPart, Madness, Row
from sawbones.model.terms import MEANS, Means
from sawbones.model.time import duration
from sawbones.present.views import CharacterStatus, Glimpse, InjuryStatus

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SHARES = {0.0: "none", 0.25: "a quarter", 0.5: "half", 0.75: "three quarters", 1.0: "all"}


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def spelt(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def rest_name(checks: int) -> str:
    return f"{spelt(checks)}-check rest"


def share(fraction: float) -> str:
    return _SHARES.get(fraction, f"{fraction:.0%}")


def change(values: Change) -> str:
    return f"{values.before} → {values.after} of {values.maximum}"


def faces(*rolls: Roll) -> str:
    """`4, 5`, with a mark for dice that were rolled at the table."""
    shown = ", ".join(str(face) for roll in rolls for face in roll.faces)
    typed, total = sum(roll.typed for roll in rolls), sum(len(roll.faces) for roll in rolls)
    if not typed:
        return shown
    return f"{shown} typed" if typed == total else f"{shown}, first {typed} typed"


def dice(roll: Roll) -> str:
    return f"{roll.notation}: {faces(roll)}" if roll.faces else roll.notation


def aside(roll: Roll | None) -> str:
    """The dice in brackets, or nothing for a plain number."""
    return f" ({dice(roll)})" if roll and roll.faces else ""


def test_name(kind: str, attribute: str | None) -> str:
    name = (attribute or "").title()
    if kind == "Luck save":
        return f"Luck ({name}) save" if name else kind
    return f"{name} check" if kind == "check" else kind


def test_needs(test: Test) -> str:
    """`12 or less (Luck 11, +1 Con)`, with the sum only where there is one."""
    name = (test.attribute or "").title()
    is_save = test.kind == "Luck save"
    parts = [f"Luck {test.base}" if is_save else f"{name} {test.base}"]
    if test.modifier:
        parts.append(f"{test.modifier:+} {name if is_save else 'skill'}")
    if test.base + test.modifier > test.target:
        parts.append("capped")
    has_sum = len(parts) > 1 or test.kind == "death check"
    return f"{test.target} or less" + (f" ({', '.join(parts)})" if has_sum else "")


def die_wanted(needed: DieNeeded) -> str:
    """`d20: Bran's Con check, 13 or less`."""
    purpose = needed.purpose
    what = {
        "check": test_name("check", purpose.attribute),
        "Luck save": test_name("Luck save", purpose.attribute),
        "minutes": "minutes to wake",
        "injury table": "roll on the injury table",
        "extent": "extent of the loss",
        "attribute": "attribute that suffers",
        "loss": "points lost",
        "days": "days to mend",
        "drain": "maximum HP drained",
        "escape": "magical item's escape",
        "tending": "days of tending",
        "long rest": "days of long rest",
    }.get(purpose.reason, purpose.reason)
    text = f"d{needed.sides}: " + (f"{purpose.who}'s {what}" if purpose.who else what)
    if purpose.target is not None:
        return f"{text}, {purpose.target} or less"
    is_one_die = needed.notation.removeprefix("1") == f"d{needed.sides}"
    return text if is_one_die else f"{text}, die {needed.position + 1} of {needed.notation}"


def supply_name(name: str) -> str:
    if name.startswith("spell-") and name[6:].isdecimal():
        return f"level {name[6:]} spell"
    return {"reroll-die": "Reroll die", "luck": "Luck"}.get(name, name)


def injury_title(injury: Injury) -> str:
    match injury.terms:
        case BodyPart() if injury.lost:
            detail = f"lost: {injury.detail}" if injury.detail else "lost"
        case BodyPart():
            detail = "damaged"
        case Madness():
            detail = f"{injury.detail} madness"
        case AttributeLoss():
            detail = f"-{injury.attribute_loss} {(injury.attribute or '').title()}"
        case _:
            detail = f"-{injury.hp_drained} max HP" if injury.hp_drained else ""
    return f"{injury.name} ({detail})" if detail else injury.name


def row_effect(row: Row) -> str:
    return (
        f"{row.effect} Miss chance: {row.miss_chance}%.".strip() if row.miss_chance else row.effect
    )


def injury_effect(injury: Injury) -> str:
    effect = row_effect(injury.terms)
    if injury.attribute:
        return f"{injury.attribute.title()} is {injury.attribute_loss} lower. {effect}".strip()
    return effect


def injury_mends(injury: Injury) -> str:
    """When it ends by itself, or else what it is waiting for."""
    if injury.rest_days_left is not None:
        return f"{counted(injury.rest_days_left, 'day')} of rest to mend"
    if injury.is_wound:
        left, drain = injury.minutes_left, injury.minutes_to_drain or 0
        healing = "untended" if left is None else f"tended, heals in {duration(left)}"
        return (
            healing
            if left is not None and left < drain
            else (f"drains in {duration(drain)}; {healing}")
        )
    if injury.minutes_left is not None:
        return f"passes in {duration(injury.minutes_left)}"
    return f"stays until {listed(cure_names(injury.cures) or [MEANS['fiat']], 'or')}"


def summary(command: commands.Command, names: list[str]) -> str:
    """The command much as it would be typed, with its targets' full names."""
    words = [command.verb(), listed(names, most=4)]
    for field in command.arguments:
        value = getattr(command, field)
        if field not in ("name", "names") or not names:
            words += value if isinstance(value, list) else ["" if value is None else str(value)]
    text = " ".join(" ".join(words).split())
    return text if len(text) <= 80 else text[:79] + "…"


def cooldown_name(what: str) -> str:
    kind, _, number = what.partition("-")
    if kind == "rest" and number.isdecimal():
        return rest_name(int(number))
    return "bonus check" if what == "bonus" else f"{supply_name(what)} recovery"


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


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def cure_names(cures: tuple[Means, ...]) -> list[str]:
    return [MEANS[means] for means in cures if means != "fiat"]


def state_name(character: Glimpse) -> str:
    return character.condition.title() if character.condition not in ("unhurt", "hurt") else "Up"


def rests_left(character: CharacterStatus) -> str:
    """`3 2 1 +1`: the checks of each rest left, and the bonus checks."""
    rests = " ".join(map(str, character.short_rests)) or "none"
    return f"{rests} +{character.bonus_checks}" if character.bonus_checks else rests


def circumstances(character: CharacterStatus) -> list[str]:
    """What is so about a character, besides injuries, that the table must not forget."""
    place = {"camp": "in camp", "inn": "at an inn", None: ""}[character.left_resting]
    days = character.long_rest_days_left
    lowered = [
        f"{name.title()} {score} of {character.base_attributes[name]}"
        for name, score in character.attributes.items()
        if score < character.base_attributes[name]
    ]
    notes = {
        "loses next action": character.loses_next_action,
        f"away, resting {place}" if place else "away": character.away,
        f"long rest: {counted(days or 0, 'day')} to go": days is not None,
        "hidden from the players": character.hidden,
    }
    return [note for note, holds in notes.items() if holds] + lowered


def prognosis(injury: InjuryStatus) -> str:
    """When it mends, and what would cure it sooner."""
    cures = listed(cure_names(injury.cures), "or")
    has_clock = injury.rest_days_left or injury.minutes_left or injury.minutes_to_drain
    return f"{sentence_case(injury.mends)}." + (
        f" {sentence_case(cures)} ends it." if cures and has_clock else ""
    )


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


def alike_together(injuries: list[InjuryStatus]) -> list[InjuryStatus]:
    """Ten years of scars take one line: `Minor Scar ×6`."""
    groups: dict[tuple[str, str, str], list[InjuryStatus]] = {}
    for injury in injuries:
        groups.setdefault((injury.title, injury.mends, injury.note), []).append(injury)
    return [
        replace(first, title=f"{first.title} ×{len(others) + 1}") if others else first
        for first, *others in groups.values()
    ]
