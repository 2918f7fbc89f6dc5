"""Every number and setting of the rules. `rulesets/chapter.toml` gives the values and meanings."""

from typing import Annotated, Literal

from msgspec import Meta

from sawbones import limits
from sawbones.dice.notation import Amount
from sawbones.model.injury_table import Row
from sawbones.model.terms import Days, Points, Score, Stored

Share = Annotated[float, Meta(ge=0, le=1)]
PerLevel = Annotated[float, Meta(ge=0, le=5)]
Hours = Annotated[int, Meta(ge=1, le=24 * 365)]
Few = Annotated[int, Meta(ge=0, le=10)]
Checks = Annotated[int, Meta(ge=1, le=10)]
Modifier = Annotated[int, Meta(ge=-20, le=20)]


class Ruleset(Stored, frozen=True, cache_hash=True):
    check_die: Annotated[int, Meta(ge=2, le=100)]
    always_fails_from: Annotated[int, Meta(ge=2, le=101)]
    skill_bonus: Points
    skill_cap: Score
    modifiers: Annotated[tuple[tuple[Score, Modifier], ...], Meta(min_length=1, max_length=100)]
    points_per_further_modifier: Score
    attribute_floor: Points
    default_attribute: Score

    starting_luck: Points
    luck_per_level: PerLevel
    luck_save_cap: Score
    luck_save_cost: Points
    luck_floor_per_level: PerLevel
    rerolls_per_level: PerLevel
    hireling_rerolls_per_level: PerLevel
    rerolls_per_roll: Few

    staggered_at: Share
    magic_wakes_the_down: bool
    aid_minutes: Amount
    waking_hp: Score

    short_rests: Annotated[tuple[Checks, ...], Meta(max_length=10)]
    short_rest_needs_fight: bool
    short_rest_heals: Share
    rests_return: Literal["rolling", "dawn"]
    rests_return_hours: Hours
    dawn_hour: Annotated[int, Meta(ge=0, le=23)]
    round_healing: Literal["down", "up"]

    camp_days: Amount
    inn_days: Amount
    long_rest_shares_roll: bool
    fight_adds_days: Days
    long_rest_lapses_hours: Hours
    long_rest_luck: Points
    long_rest_heals: Share
    long_rest_bonus_hp: Amount
    long_rest_ends_attribute_injuries: bool
    away_timers_run: bool

    body_part_days: Amount
    injury_die: str
    injuries: Annotated[tuple[Row, ...], Meta(min_length=1, max_length=limits.TABLE_ROWS)]
