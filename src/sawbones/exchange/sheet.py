"""A printable page for each character, for tables that ban screens."""

from bisect import bisect

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec.structs import replace

from sawbones.engine.targets import find
from sawbones.errors import Refused
from sawbones.model.character import Character
from sawbones.model.party import Party
from sawbones.model.ruleset import Ruleset
from sawbones.model.time import duration, moment
from sawbones.present import injury_words, rulebook, words
from sawbones.present.status import character_status
from sawbones.rules.stats import con_bonus, days_to_mend, is_staggered, max_hp, modifier

_TEMPLATES = Environment(
    loader=PackageLoader("sawbones.exchange"), autoescape=True, undefined=StrictUndefined
)


def sheets(party: Party, names: list[str] | None = None) -> str:
    """HTML for the named characters, or for every living PC."""
    characters = find(party, names or []) or [
        character for character in party.characters if character.is_alive and not character.monster
    ]
    if not characters:
        raise Refused("There is no living PC to print. Add one first.")
    return _TEMPLATES.get_template("sheet.html").render(
        pages=[(character, character_status(party, character)) for character in characters],
        rules=party.rules,
        now=moment(party.minutes),
        procedures=rulebook.procedures(party.rules),
        words=words,
        injury_words=injury_words,
        duration=duration,
        modifier=modifier,
        con_bonus=con_bonus,
        days_to_mend=days_to_mend,
        staggered_from=_staggered_from,
    )


def _staggered_from(character: Character, rules: Ruleset) -> int:
    """The most HP at which the rule calls the character Staggered."""
    totals = range(1, max_hp(character) + 1)
    return bisect(totals, False, key=lambda hp: not is_staggered(replace(character, hp=hp), rules))
