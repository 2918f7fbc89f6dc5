"""A printable page for each character, for tables that ban screens."""

from bisect import bisect

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import Struct
from msgspec.structs import replace

from sawbones.engine.targets import find_all
from sawbones.errors import Refused
from sawbones.model.character import Character
from sawbones.model.names import counted, sentence_case
from sawbones.model.party import Party
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import supply_name
from sawbones.model.time import moment
from sawbones.present import rulebook, words
from sawbones.present.injury_words import alike_together, prognosis
from sawbones.present.status import character_status
from sawbones.present.views import CharacterStatus
from sawbones.rules.stats import con_bonus, is_staggered, max_hp, modifier

_TEMPLATES = Environment(
    loader=PackageLoader("sawbones.exchange"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_MOST_BOXES = 120
_BLANK_DAYS = 10
_LONG_NAME = 24
_MOST_INJURIES_ABOVE_RULES = 6


class _Boxes(Struct):
    label: str
    total: int
    left: int

    @property
    def crossed(self) -> list[bool]:
        return [box < self.total - self.left for box in range(min(self.total, _MOST_BOXES))]

    @property
    def overflow(self) -> str:
        return f"of {self.total}" if self.total > _MOST_BOXES else ""


class _Injury(Struct):
    title: str
    note: str
    effect: str
    prognosis: str
    days: _Boxes | None


class _Page(Struct):
    c: CharacterStatus
    is_long_name: bool
    scores: list[tuple[str, int, str]]
    """Each attribute's name and score, and the line below them."""
    staggered_from: int
    condition: list[str]
    luck: list[_Boxes]
    short_rests: list[_Boxes]
    long_rest: _Boxes
    abilities: list[_Boxes]
    injuries: list[_Injury]
    rules: dict[str, str]


def sheets(party: Party, names: list[str] | None = None) -> str:
    """HTML for the named characters, or for every living PC."""
    characters = find_all(party, names or []) or [
        character for character in party.characters if character.is_alive and not character.monster
    ]
    if not characters:
        raise Refused("There is no living PC to print. Add one first.")
    pages = [_page(party, character) for character in characters]
    return _TEMPLATES.get_template("sheet.html").render(pages=pages, now=moment(party.minutes))


def _page(party: Party, character: Character) -> _Page:
    c, rules = character_status(party, character), party.rules
    luck = [_Boxes("Luck", c.max_luck, c.luck), _Boxes("Reroll dice", c.max_rerolls, c.rerolls)]
    rests = [
        _Boxes(counted(n, "check"), rules.short_rests.count(n), c.short_rests.count(n))
        for n in dict.fromkeys(rules.short_rests)
    ]
    if rests:
        rests.append(_Boxes("Bonus checks", con_bonus(character, rules), c.bonus_checks))
    days = c.long_rest_days_left or _BLANK_DAYS
    injuries = [
        _Injury(i.title, i.note, i.effect, prognosis(i), _days(i.ending.days))
        for i in alike_together(c.injuries)
    ]
    return _Page(
        c,
        is_long_name=len(c.name) > _LONG_NAME,
        scores=[
            (name.title(), score, _below(score, c.base_attributes[name], rules))
            for name, score in c.attributes.items()
        ],
        staggered_from=_staggered_from(character, rules),
        condition=[words.state_name(c), *words.circumstances(c, scores=False)],
        luck=[boxes for boxes in luck if boxes.total],
        short_rests=[boxes for boxes in rests if boxes.total],
        long_rest=_Boxes("Days to go" if c.long_rest_days_left else "Days rested", days, days),
        abilities=[
            _Boxes(sentence_case(supply_name(name)), uses.max, uses.left)
            for name, uses in c.abilities.items()
        ],
        injuries=injuries,
        rules=rulebook.procedures(rules) if len(injuries) <= _MOST_INJURIES_ABOVE_RULES else {},
    )


def _days(days: int | None) -> _Boxes | None:
    return _Boxes("", days, days) if days else None


def _below(score: int, base: int, rules: Ruleset) -> str:
    return f"{modifier(score, rules):+}" + (f" · was {base}" if score < base else "")


def _staggered_from(character: Character, rules: Ruleset) -> int:
    """The most HP at which the rule calls the character Staggered."""
    totals = range(1, max_hp(character) + 1)
    return bisect(totals, False, key=lambda hp: not is_staggered(replace(character, hp=hp), rules))
