"""All of one character's odds."""

from msgspec import Struct

from sawbones.engine.targets import find
from sawbones.model.party import Party
from sawbones.model.terms import PLACES, Place
from sawbones.odds.enumeration import require_odds
from sawbones.odds.fall import Fate, fates
from sawbones.odds.recovery import fit_by_day
from sawbones.odds.rolls import at_least_once, chance_of, short_rest_hp, will_chance, with_rerolls
from sawbones.odds.wounds import kills_by_day, kills_if_tended
from sawbones.rules.checks import death_test, luck_test


class RollOdds(Struct, frozen=True):
    plain: float
    with_reroll: float


class WoundOdds(Struct, frozen=True):
    tended: float
    untended_by_day: list[float]


class Odds(Struct, frozen=True):
    name: str
    survives_drop: float
    death_check: RollOdds
    luck_save: RollOdds
    """The Luck (Con) save that keeps a body part."""
    drop: dict[Fate, float]
    short_rest_success: dict[int, float]
    short_rest_hp: int
    wound_kills: WoundOdds | None
    fit_by_day: dict[Place, list[float]] | None


def odds(party: Party, name: str) -> Odds:
    (character,), rules = find(party, [name]), party.rules
    require_odds(character)
    death, luck = (
        RollOdds(chance, with_rerolls(chance, character, rules))
        for chance in (
            chance_of(death_test(character, rules), character, rules),
            chance_of(luck_test(character, "con", rules), character, rules),
        )
    )
    will, wound, fit = will_chance(character, rules), None, None
    if character.has_wound:
        wound = WoundOdds(kills_if_tended(character, rules), kills_by_day(character))
    else:
        fit = {place: fit_by_day(character, rules, place) for place in PLACES}
    return Odds(
        name=character.name,
        survives_drop=death.with_reroll,
        death_check=death,
        luck_save=luck,
        drop=fates(character, rules),
        short_rest_success={checks: at_least_once(will, checks) for checks in rules.short_rests},
        short_rest_hp=short_rest_hp(character, rules),
        wound_kills=wound,
        fit_by_day=fit,
    )
