"""A character at a glance: on the GM's rows, and in the lists on a phone."""

from functools import lru_cache

from msgspec import Struct

from sawbones.model.character import Character
from sawbones.model.names import sentence_case
from sawbones.model.party import Party
from sawbones.model.ruleset import Ruleset
from sawbones.page.views.controls import Button, opens, those
from sawbones.page.views.drawing import Part
from sawbones.present import injury_words, words
from sawbones.present.status import character_status
from sawbones.present.views import CharacterStatus, Glimpse


class Gauge(Struct, frozen=True):
    """Hit points, and where things fall along their bar, in percent."""

    hp: int
    max_hp: int
    filled: int
    usable: int
    notch: int


class Stamp(Struct, frozen=True):
    text: str
    style: str


class Note(Struct, frozen=True):
    title: str
    text: str = ""
    style: str = ""


class Pools(Struct, frozen=True):
    luck: int
    rerolls: int
    rests: tuple[int, ...]
    bonus_checks: int


class Row(Part, frozen=True):
    drawn_by = ("gm.html", "row")
    name: str
    letter: str
    style: str
    can_be_hit: bool
    stamps: tuple[Stamp, ...]
    gauge: Gauge | None
    pools: Pools | None
    notes: tuple[Note, ...]
    more: Button


def row_key(character: Character) -> str:
    return f"row-{character.id}"


@lru_cache(maxsize=1024)
def row(character: Character, letter: str, rules: Ruleset, in_fight: bool) -> Row:
    """A row shows no more than these, and a command changes few characters."""
    c = character_status(Party(rules, (character,), in_fight=in_fight), character)
    is_pc, is_alive = c.kind == "pc", c.state != "dead"
    return Row(
        key=row_key(character),
        name=c.name,
        letter=letter,
        style=" ".join(those({c.condition: True, "hidden": c.hidden, "away": c.away})),
        can_be_hit="hit" in c.options,
        stamps=stamps(c),
        gauge=gauge(c, rules) if is_alive or not is_pc else None,
        pools=pools(c) if is_alive and is_pc else None,
        notes=_notes(c) if is_alive else (),
        more=opens("⋯", "character", c.name, "quiet more", spoken=f"Open {c.name}"),
    )


def gauge(c: CharacterStatus, rules: Ruleset) -> Gauge:
    along = (c.hp, c.max_hp, rules.staggered_at * c.max_hp)
    return Gauge(c.hp, c.max_hp, *(int(100 * points // c.base_hp) for points in along))


def pools(c: CharacterStatus) -> Pools:
    return Pools(c.luck, c.rerolls, tuple(c.short_rests), c.bonus_checks)


def stamps(c: Glimpse) -> tuple[Stamp, ...]:
    found: dict[Stamp, object] = {
        Stamp(c.condition, "state"): c.condition not in ("unhurt", "hurt")
    }
    if isinstance(c, CharacterStatus):
        found[Stamp("Loses action", "alarm")] = c.loses_next_action
        found[Stamp("Away", "aside")] = c.away
        found[Stamp("Hidden", "aside")] = c.hidden
    return those(found)


def ailments(c: CharacterStatus) -> tuple[Note, ...]:
    return tuple(
        Note(injury.title + (f", {injury.note}" if injury.note else ""), injury.effect, "injury")
        for injury in injury_words.alike_together(c.injuries)
    )


def uses_left(c: CharacterStatus) -> str:
    return sentence_case(", ".join(words.supplies_left(c)))


def _notes(c: CharacterStatus) -> tuple[Note, ...]:
    reminder = Note("When Staggered:", c.when_staggered, "caution")
    asides = (uses_left(c), words.circumstances_sentence(c, stamped=True) if c.kind == "pc" else "")
    return (
        *those({reminder: c.staggered and c.when_staggered}),
        *ailments(c),
        *(Note("", text) for text in asides if text),
    )
