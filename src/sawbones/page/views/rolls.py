"""The dialogs for checks and saves, for one character or several, and the blast that may follow."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct

from sawbones.errors import Refused
from sawbones.model import commands
from sawbones.model.character import Character
from sawbones.model.names import listed
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import ATTRIBUTES, Action, Attribute, Situation
from sawbones.odds.advice import roll_line
from sawbones.page.views import cards
from sawbones.page.views.asked import Asked
from sawbones.page.views.controls import Button, does, path
from sawbones.page.views.drawing import draw
from sawbones.present.views import CharacterStatus
from sawbones.rules.checks import luck_test


class _Save(Struct, frozen=True):
    label: str
    attribute: Attribute | None
    odds: str


class _Target(Struct, frozen=True):
    name: str
    outcome: str
    takes_half: bool
    answers: tuple[Button, ...]


def roll(asked: Asked) -> str:
    found = asked.characters()
    picked = [asked.status[character.name] for character in found]
    rolling, alone = _who_may(picked, "save"), picked[0] if len(picked) == 1 else None
    with_odds = found[0] if alone and asked.sees_odds else None
    return draw(
        "dialogs/roll.html",
        who=listed((c.name for c in picked), most=4),
        rolling=rolling,
        left_out=listed(c.name for c in picked if c.name not in rolling),
        luck=f", on Luck {alone.luck}" if alone else " each",
        saves=[_save(name, with_odds, asked.party.rules) for name in (None, *ATTRIBUTES)],
        scores=alone.attributes if alone else dict.fromkeys(ATTRIBUTES, ""),
        situations={"": "nothing special"} | {name: name for name in get_args(Situation)},
        may_ignore=asked.actor.gm and any(c.injuries for c in picked),
        actions=[_action(alone.name, action) for action in get_args(Action)] if alone else [],
        orders=list(_orders(picked)) if asked.actor.gm else [],
        levelling=_who_may(picked, "level-up") if asked.actor.gm else [],
    )


def _who_may(picked: list[CharacterStatus], verb: str) -> list[str]:
    return [c.name for c in picked if verb in c.options]


def _save(attribute: Attribute | None, character: Character | None, rules: Ruleset) -> _Save:
    odds = roll_line(luck_test(character, attribute, rules), character, rules) if character else ""
    return _Save(f"Luck ({attribute.title()})" if attribute else "Luck alone", attribute, odds)


def _action(name: str, action: Action) -> Button:
    label = "Another action" if action == "act" else action.replace("-", " ").capitalize()
    return does(label, commands.Attempt(name, action))


def _orders(picked: list[CharacterStatus]) -> Iterator[Button]:
    monsters = [c for c in picked if c.kind == "monster"]
    if hidden := [c.name for c in monsters if c.hidden]:
        yield does("Reveal", commands.Set(hidden, "hidden", value=False))
    if seen := [c.name for c in monsters if not c.hidden]:
        yield does("Hide", commands.Set(seen, "hidden", value=True))
    if living := _who_may(picked, "drain"):
        yield Button("Afflict or drain", dialog=path("harm", names="\n".join(living)))
    for kind in (commands.Kill, commands.Revive, commands.Remove):
        if names := _who_may(picked, kind.verb()):
            yield does(kind.label, kind(names))


def blast(asked: Asked) -> str:
    """It is drawn again as each reroll is answered, so the half marks follow them."""
    if (found := asked.status.blast) is None:
        raise Refused("No saves are waiting for their damage. Pick the targets, then Roll or more.")

    def target(name: str) -> _Target:
        if name in found.waiting:
            return _Target(name, "failed, and may reroll", False, cards.answers(asked.status[name]))
        return _Target(
            name, "saved" if name in found.passed else "failed", name in found.passed, ()
        )

    return draw(
        "dialogs/blast.html",
        hit={"command": "hit", "names": found.names},
        targets=[target(name) for name in found.names],
        waiting=listed(found.waiting),
    )
