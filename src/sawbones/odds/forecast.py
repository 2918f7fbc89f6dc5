"""Who goes down, and when, over days of fights."""

from collections.abc import Iterable, Iterator
from math import ceil

from msgspec import Struct

from sawbones import limits
from sawbones.dice.notation import Amount, parse, refuse_range
from sawbones.engine.targets import find
from sawbones.errors import BadInput
from sawbones.model.character import Character
from sawbones.model.party import Party
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import DAY
from sawbones.odds.enumeration import require_odds
from sawbones.odds.rolls import at_least_once, will_chance
from sawbones.rules.short_rest import minutes_until_back, short_rest_healing
from sawbones.rules.stats import con_bonus, lost_hp, max_hp

MODEL = (
    "It starts from present HP, with all rests unused. Each fight costs one roll of the damage."
    " A day's fights come together, 24 hours after the last day's. A short rest follows each while"
    " one is left, the largest first and with all bonus checks. Rests come back as the rules say."
    " Any success is spent on hit points, and no die is rerolled. Injuries neither mend nor drain."
)


class Forecast(Struct, frozen=True):
    name: str
    dropped_by_fight: list[float]
    with_house_rules: list[float] | None
    model: str


def forecast(
    party: Party,
    name: str,
    *,
    fights: int,
    damage: Amount,
    days: int,
    house_rules: Ruleset | None = None,
) -> Forecast:
    """The chance of having hit 0 HP by each fight, and the same under other rules if given."""
    (character,) = find(party, [name])
    require_odds(character)
    if not (1 <= fights <= limits.FORECAST_FIGHTS and 1 <= days <= limits.ODDS_DAYS):
        raise BadInput(
            f"A forecast takes 1 to {limits.FORECAST_FIGHTS} fights a day,"
            f" for 1 to {limits.ODDS_DAYS} days."
        )
    refuse_range(damage)
    if parse(damage).highest > limits.FORECAST_DAMAGE:
        raise BadInput(f"A forecast takes damage of up to {limits.FORECAST_DAMAGE:,} a fight.")
    ours, theirs = (
        _dropped(character, rules, damage, _rests(character, rules, party.minutes, fights, days))
        if rules
        else []
        for rules in (party.rules, house_rules)
    )
    return Forecast(character.name, ours, theirs or None, MODEL)


def _dropped(
    character: Character, rules: Ruleset, damage: Amount, rests: Iterable[float]
) -> list[float]:
    from sawbones.odds.arrays import dropped_by_fight

    bonus = con_bonus(character, rules)
    healed_to = [lost - short_rest_healing(lost, bonus, rules) for lost in range(max_hp(character))]
    return dropped_by_fight(lost_hp(character), damage, healed_to, rests)


def _rests(
    character: Character, rules: Ruleset, now: int, fights: int, days: int
) -> Iterator[float]:
    """After each fight, the chance of a rest that has a success."""
    checks = sorted(rules.short_rests, reverse=True)
    # Bonus checks go with the largest rest, and come back with it.
    checks[:1] = [largest + con_bonus(character, rules) for largest in checks[:1]]
    will = will_chance(character, rules)
    chances = [at_least_once(will, count) for count in checks]
    days_until_back = ceil(minutes_until_back(rules, now) / DAY)
    back_on = [0] * len(checks)
    for day in range(days):
        taken = [rest for rest, back in enumerate(back_on) if back <= day][:fights]
        for rest in taken:
            back_on[rest] = day + days_until_back
            yield chances[rest]
        yield from [0.0] * (fights - len(taken))
