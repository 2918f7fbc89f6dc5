"""Draws the screens. A template gets only what its viewer may see, so it has nothing to leak."""

from typing import Any

from msgspec import Struct

from sawbones.access import Actor
from sawbones.page.snapshot import Snapshot
from sawbones.page.views import charts
from sawbones.page.views.drawing import TEMPLATES
from sawbones.present.views import CharacterStatus, Entry, Sentence, Status

# No D: that is for dice.
_PC_KEYS, _MONSTER_KEYS = "abcefghijk", "lmnopqrstuvwxyz"


class Stage(Struct, frozen=True):
    """A death check that is still news."""

    entry: int
    character: CharacterStatus
    roll: Sentence


def draw(template: str, moment: Snapshot, actor: Actor, **more: Any) -> str:
    party, status = moment.party(actor), moment.status(actor)
    pcs = [character for character in party.characters if not character.monster]
    seen_in_full = {character.name: character for character in status.in_full()}
    return TEMPLATES.get_template(template).render(
        gm=actor.gm,
        title=moment.title,
        status=status,
        rules=party.rules,
        by_name=seen_in_full,
        pcs=[seen_in_full[character.name] for character in pcs],
        monsters=[character for character in status.characters if character.kind == "monster"],
        mine=[
            c.name for c in sorted(pcs, key=lambda c: not c.is_alive) if c.id in actor.characters
        ],
        claimed={c.name for c in pcs if moment.keys.holder(c.id)},
        resting=[c.name for c in pcs if c.in_party and c.long_rest],
        own_dice={c.name for c in pcs if c.id in moment.settings.own_dice},
        sees_odds=moment.shows_odds(actor),
        **more,
    )


def parts(snapshot: Snapshot, actor: Actor) -> dict[str, str]:
    return {"view": f'<div id="view">{screen(snapshot, actor)}</div>'}


def screen(moment: Snapshot, actor: Actor) -> str:
    log, status = moment.log(actor), moment.status(actor)
    common = {"log": log, "stage": _stage(log, status)}
    if not actor.gm:
        return draw("phone.html", moment, actor, **common)
    keys = {
        character.name: key
        for kind, letters in (("pc", _PC_KEYS), ("monster", _MONSTER_KEYS))
        for key, character in zip(
            letters, (c for c in status.characters if c.kind == kind), strict=False
        )
    }
    timeline = charts.timeline(moment.party(actor))
    return draw(
        "gm.html",
        moment,
        actor,
        keys=keys,
        timeline=timeline,
        latest_entry=moment.latest_entry,
        undo=moment.undo,
        redo=moment.redo,
        **common,
    )


def _stage(log: list[Entry], status: Status) -> Stage | None:
    fallen = {c.name: c for c in status.in_full() if c.state != "up"}
    standing = [(e.id, line) for e in reversed(log) if not e.undone for line in reversed(e.lines)]
    for _, roll in standing:
        if roll.kind == "DeathCheck":
            character = fallen.get(roll.who or "")
            if character is None or (character.state == "down" and not character.pending):
                return None
            verdicts = ("DeathCheck", "Died")
            entry = next(
                id_ for id_, line in standing if line.who == roll.who and line.kind in verdicts
            )
            return Stage(entry, character, roll)
    return None
