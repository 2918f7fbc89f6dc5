"""The values that `set` can change: how each is typed, and what a GM calls it."""

import re
from typing import Literal, get_args

from msgspec import Struct

from sawbones.errors import BadInput, quoted
from sawbones.model.character import Character
from sawbones.model.names import fold, valid_name
from sawbones.model.terms import ANSWERS, ATTRIBUTES, supply_name
from sawbones.model.validation import unknown

Plain = Literal[
    "hp",
    "max-hp",
    "luck",
    "max-luck",
    "rerolls",
    "max-rerolls",
    "level",
    "name",
    "gm-note",
    "when-staggered",
    "state",
    "short-rests",
    "bonus-checks",
    "long-rest-days",
    "hidden",
    "hireling",
    "may-rest",
    "loses-action",
]
Kind = Plain | Literal["attribute", "drained", "uses", "max-uses", "injury"]

_LABELS: dict[Kind, str] = {
    "hp": "HP",
    "max-hp": "maximum HP",
    "luck": "Luck",
    "max-luck": "maximum Luck",
    "rerolls": "Reroll dice",
    "max-rerolls": "most Reroll dice",
    "level": "level",
    "name": "name",
    "gm-note": "GM's note",
    "when-staggered": "reminder for Staggered",
    "state": "state",
    "short-rests": "short rests left",
    "bonus-checks": "bonus checks left",
    "long-rest-days": "days of long rest to go",
    "hidden": "being hidden",
    "hireling": "being a hireling",
    "may-rest": "having earned a short rest",
    "loses-action": "losing the next action",
    "attribute": "{}",
    "drained": "{} drained",
    "uses": "uses of {} left",
    "max-uses": "uses of {} in all",
    "injury": "days for {} to mend",
}


class Field(Struct, frozen=True):
    key: str
    """As it is typed: `max-spell-2`."""
    kind: Kind
    subject: str = ""
    """The attribute, ability or injury that it belongs to."""
    injury_id: int = 0

    @property
    def label(self) -> str:
        is_score = self.kind in ("attribute", "drained")
        subject = self.subject.title() if is_score else supply_name(self.subject)
        return _LABELS[self.kind].format(subject)


_FIXED = {
    field.key: field
    for field in (
        *(Field(kind, kind) for kind in get_args(Plain)),
        *(Field(name, "attribute", name) for name in ATTRIBUTES),
        *(Field(f"drained-{name}", "drained", name) for name in ATTRIBUTES),
    )
}


def fields_of(character: Character) -> list[Field]:
    abilities = [ability.name for ability in character.abilities]
    return [
        *_FIXED.values(),
        *(Field(name, "uses", name) for name in abilities),
        *(Field(f"max-{name}", "max-uses", name) for name in abilities),
        *(Field(f"injury-{i.id}", "injury", i.name, i.id) for i in character.injuries),
    ]


def find_field(character: Character, typed: str) -> Field:
    fields = {_key(field.key): field for field in fields_of(character)}
    # An ability called Perception has no other name, while the attribute has `perc`.
    known: dict[str, Field] = {long: _FIXED[short] for short, long in ATTRIBUTES.items()} | fields
    if (key := _key(typed)) in known:
        return known[key]
    if key.startswith("max-"):
        name = ability_name(typed.strip()[4:])
        return Field(f"max-{name}", "max-uses", name)
    if key.startswith("injury-"):
        raise BadInput(unknown("injury", key, (k for k, f in fields.items() if f.injury_id)))
    no_such = unknown("value called", typed, (field.key for field in fields.values()))
    raise BadInput(f"{no_such} A new ability or spell level is set as max-NAME.")


def ability_name(text: str) -> str:
    name = valid_name(text)
    key = _key(name)
    if re.fullmatch(r"spell-[1-9][0-9]?", key):
        return key
    if ";" in name:
        raise BadInput(f"{quoted(name)} holds a semicolon, which parts abilities. Leave it out.")
    if key in _FIXED or key in ANSWERS or re.match(r"max-|(injury|spell|rest)-\d", key):
        raise BadInput(f"{quoted(name)} means something else to Sawbones. Rename the ability.")
    return name


def _key(text: str) -> str:
    return re.sub(r"[ _]", "-", fold(text))
