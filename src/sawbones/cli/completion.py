"""Shell completion. It creates nothing, and offers no names if there is no campaign."""

import os
from collections.abc import Callable, Iterable

import click

from sawbones.campaign import Campaign
from sawbones.cli.session import Session
from sawbones.engine.targets import find
from sawbones.errors import SawbonesError
from sawbones.model.character import Character
from sawbones.model.fields import fields_of
from sawbones.model.names import fold
from sawbones.model.party import Party
from sawbones.rules.choices import answers
from sawbones.rules.stats import supplies
from sawbones.store.locations import default_campaign

Completer = Callable[[click.Context, click.Parameter, str], list[str]]

_OF_A_CHARACTER: dict[str, Callable[[Party, Character], Iterable[str]]] = {
    "what": lambda party, character: supplies(character),
    "options": answers,
    "field": lambda party, character: (field.key for field in fields_of(character)),
    "row": lambda party, character: (row.key for row in party.rules.injuries),
    "injury": lambda party, character: (injury.name for injury in character.injuries),
}


def from_campaign(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    try:
        file = ctx.find_root().ensure_object(Session).named_file or default_campaign()
        with Campaign.open(file) as campaign:
            party = campaign.party(encounters=parameter.name == "title")
        if party.encounters is not None:
            words: Iterable[str] = (encounter.title for encounter in party.encounters)
        elif offer := _OF_A_CHARACTER.get(str(parameter.name)):
            words = offer(party, *find(party, [_first_typed(ctx)]))
        else:
            words = (character.name for character in party.characters)
    except SawbonesError:
        return []
    fitting = [word for word in words if fold(word).startswith(fold(typed))]
    import shlex

    # Unlike zsh and fish, bash does not quote what it is given.
    is_bash = os.environ.get("_SAWBONES_COMPLETE", "").startswith("bash")
    return [shlex.quote(word) for word in fitting] if is_bash else fitting


def _first_typed(ctx: click.Context) -> str:
    """Until the line is whole, click gives the first of several names to a later argument."""
    typed = (
        ctx.params.get(str(p.name)) for p in ctx.command.params if isinstance(p, click.Argument)
    )
    first = next(filter(None, typed), "")
    return first if isinstance(first, str) else str(first[0])


def name_or(following: click.Parameter) -> Completer:
    """Where several can be named, a word is one more name or else the next argument."""

    def complete(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        more = following.shell_complete(ctx, typed) if _first_typed(ctx) else []
        return from_campaign(ctx, parameter, typed) + [item.value for item in more]

    return complete


def comes_from_campaign(field: str) -> bool:
    return field in ("name", "names", *_OF_A_CHARACTER)
