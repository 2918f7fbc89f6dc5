"""What an undo or a redo says: which entry it was, and which values are different now."""

from collections.abc import Iterator

from sawbones.model.journal import Line, Record
from sawbones.model.names import counted, listed
from sawbones.model.party import Party
from sawbones.model.terms import PLACES, supply_name
from sawbones.model.time import moment
from sawbones.present import words
from sawbones.present.status import status
from sawbones.present.views import CharacterStatus

_MOST_QUOTED, _MOST_CHANGES = 8, 30


def retold(record: Record, *, is_undo: bool, was_public: bool) -> list[Line]:
    """Players learn only that it happened, and not even that of an entry they never saw."""
    kind, done = ("TakenBack", "Took back") if is_undo else ("Restored", "Restored")
    public = "The GM took something back." if is_undo else "The GM restored something."
    told = [line for line in record.lines if not line.is_detail]
    texts = [(line.text, line.about) for line in told[:_MOST_QUOTED]]
    if len(told) > len(texts):
        texts.append((f"And {counted(len(told) - len(texts), 'more line')}.", None))
    named = f" ({record.title.removesuffix('.')})" if len(told) != 1 else ""
    return [
        Line("Heading", f"{done} entry {record.id}{named}:", was_public and public),
        *(Line(kind, text, False, about, "faint") for text, about in texts),
    ]


def changes(before: Party, after: Party) -> list[Line]:
    """For an older entry, where what followed it has been worked out again."""
    found = list(_changes(before, after))
    if len(found) > _MOST_CHANGES:
        found[_MOST_CHANGES:] = [f"And {counted(len(found) - _MOST_CHANGES, 'more change')}."]
    return [Line("Changed", text, public=False) for text in found or ["No value is different now."]]


def _changes(before: Party, after: Party) -> Iterator[str]:
    was, now = (
        {c.id: seen for c, seen in zip(party.characters, status(party).in_full(), strict=True)}
        for party in (before, after)
    )
    for id_, character in (was | now).items():
        if id_ not in was or id_ not in now:
            yield f"{character.name} is now {'on' if id_ in now else 'off'} the roster."
        elif was[id_] != character:
            old, new = _values(was[id_]), _values(character)
            differences = [
                f"{what} {old.get(what, 'none')} → {new.get(what, 'none')}"
                for what in old | new
                if old.get(what) != new.get(what)
            ]
            if (standing := _standing(character)) != _standing(was[id_]):
                staggered = was[id_].staggered and standing == "up"
                differences.append("no longer Staggered" if staggered else standing)
            if differences:
                yield f"{character.name} now: {'; '.join(differences)}."
    if before.in_fight != after.in_fight:
        yield "A fight is on now." if after.in_fight else "No fight is on now."
    if before.minutes != after.minutes:
        yield f"It is now {moment(after.minutes)}, not {moment(before.minutes)}."
    if before.rules != after.rules:
        yield "The house rules are different now."
    if before.encounters != after.encounters:
        yield "The prepared encounters are different now."


def _standing(c: CharacterStatus) -> str:
    return "Staggered" if c.staggered else c.state


def _values(c: CharacterStatus) -> dict[str, object]:
    return {
        "name": c.name,
        "HP": c.hp,
        "maximum HP": c.max_hp,
        "level": c.level,
        "Luck": c.luck,
        "maximum Luck": c.max_luck,
        "Reroll dice": c.rerolls,
        "most Reroll dice": c.max_rerolls,
        **{name.title(): score for name, score in c.attributes.items()},
        **{supply_name(name): f"{u.left} of {u.max}" for name, u in c.abilities.items()},
        "short rests": words.rests_left(c),
        "may take a short rest": "yes" if "short-rest" in c.options else "no",
        "hireling": "yes" if c.hireling else "no",
        "injuries": listed(f"{i.title} ({i.mends})" for i in c.injuries) or "none",
        "notes": listed(filter(None, (c.gm_note, c.when_staggered, *(i.note for i in c.injuries))))
        or "none",
        "hidden": "yes" if c.hidden else "no",
        "whereabouts": PLACES[c.left_resting] if c.left_resting else "away" if c.away else "here",
        "days of long rest to go": c.long_rest_days_left or "none",
        "loses the next action": "yes" if c.loses_next_action else "no",
        "choice": c.pending.question if c.pending else "none",
    }
