"""Who goes down, and when, over days of fights."""

from msgspec import Struct

from sawbones import limits
from sawbones.dice.notation import Amount, parse
from sawbones.engine.targets import find
from sawbones.errors import BadInput
from sawbones.model.character import Character
from sawbones.model.party import Party
from sawbones.model.ruleset import Ruleset
from sawbones.odds.enumeration import require_odds
from sawbones.odds.rolls import at_least_once, will_chance
from sawbones.rules.short_rest import short_rest_healing
from sawbones.rules.stats import con_bonus, lost_hp, max_hp

MODEL = (
    "It starts from present HP, with all rests unused. Each fight costs one roll of the damage."
    " A short rest follows each fight while the day has one left, the largest first and with all"
    " bonus checks. Any success is spent on hit points, and no die is rerolled. Injuries neither"
    " mend nor drain."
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
    if parse(damage).highest > limits.FORECAST_DAMAGE:
        raise BadInput(f"A forecast takes damage of up to {limits.FORECAST_DAMAGE:,} a fight.")
    ours = _dropped(character, party.rules, fights, damage, days)
    theirs = _dropped(character, house_rules, fights, damage, days) if house_rules else None
    return Forecast(character.name, ours, theirs, MODEL)


def _dropped(
    character: Character, rules: Ruleset, fights: int, damage: Amount, days: int
) -> list[float]:
    from sawbones.odds.arrays import dropped_by_fight

    bonus, will = con_bonus(character, rules), will_chance(character, rules)
    checks = sorted(rules.short_rests, reverse=True)
    rests = [at_least_once(will, n + (0 if i else bonus)) for i, n in enumerate(checks)]
    healed_to = [lost - short_rest_healing(lost, bonus, rules) for lost in range(max_hp(character))]
    each_day = (rests + [0.0] * fights)[:fights]
    return dropped_by_fight(lost_hp(character), damage, healed_to, each_day, days)
