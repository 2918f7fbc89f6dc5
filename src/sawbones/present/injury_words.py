"""What an injury is called, what it does and when it mends."""

from msgspec.structs import replace

from sawbones.model.injury import Ending, Injury
from sawbones.model.injury_table import AttributeLoss, BodyPart, Festering, Madness, Row
from sawbones.model.names import counted, listed, sentence_case
from sawbones.model.terms import MEANS, cure_names
from sawbones.model.time import duration
from sawbones.present.views import InjuryStatus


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
    effect = f"{row.effect}." if row.effect[-1:].isalnum() else row.effect
    return f"{effect} Miss chance: {row.miss_chance}%.".strip() if row.miss_chance else effect


def injury_effect(injury: Injury) -> str:
    effect = row_effect(injury.terms)
    if isinstance(row := injury.terms, Festering):
        return f"{effect} It takes {row.drain} every {row.every_hours} h.".strip()
    if injury.attribute:
        return f"{injury.attribute.title()} is {injury.attribute_loss} lower. {effect}".strip()
    return effect


def injury_mends(injury: Injury, ending: Ending) -> str:
    """When it ends by itself, or else what it is waiting for."""
    sooner = ", or a finished long rest" if ending.sooner_by_long_rest else ""
    if ending.by == "long-rest":
        return f"ends with this long rest, in {counted(ending.days or 0, 'day')}"
    if ending.by == "rest":
        return f"{counted(ending.days or 0, 'day')} of rest to mend{sooner}"
    if injury.is_wound:
        left, drain = injury.minutes_left, injury.minutes_to_drain or 0
        healing = "untended" if left is None else f"tended, heals in {duration(left)}"
        return (
            healing
            if left is not None and left < drain
            else (f"drains in {duration(drain)}; {healing}")
        )
    if ending.minutes is not None:
        return f"passes in {duration(ending.minutes)}{sooner}"
    return f"stays until {listed(cure_names(injury.cures) or [MEANS['fiat']], 'or')}"


def prognosis(injury: InjuryStatus) -> str:
    """When it mends, and what would cure it sooner."""
    cures = listed(cure_names(injury.cures), "or")
    return f"{sentence_case(injury.mends)}." + (
        f" {sentence_case(cures)} ends it." if cures and injury.has_clock else ""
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
