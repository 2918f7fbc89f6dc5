"""Rolls, and what they needed, in words."""

from sawbones.dice.sources import DieNeeded, Roll
from sawbones.model.pending import Test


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
    if test.circumstance:
        parts.append(f"{test.circumstance:+} modifier")
    if test.base + test.modifier + test.circumstance > test.target:
        parts.append("capped")
    has_sum = len(parts) > 1 or test.kind == "death check"
    return f"{test.target} or less" + (f" ({', '.join(parts)})" if has_sum else "")


def die_wanted(needed: DieNeeded) -> str:
    """`d20: Bran's Con check, 13 or less`."""
    purpose = needed.purpose
    what = {
        "check": test_name("check", purpose.attribute),
        "Luck save": test_name("Luck save", purpose.attribute),
        "count": "how many monsters",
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
    if purpose.asked_by:
        text += f" for {purpose.asked_by}"
    if purpose.target is not None:
        which = f" (die {needed.position + 1})" if needed.position else ""
        return f"{text}, {purpose.target} or less{which}"
    is_one_die = needed.notation.removeprefix("1") == f"d{needed.sides}"
    return text if is_one_die else f"{text}, die {needed.position + 1} of {needed.notation}"
