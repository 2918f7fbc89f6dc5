"""The rules in force, in words: the rests, and the injury table."""

from msgspec import Struct

from sawbones.dice.notation import Amount
from sawbones.model.injury_table import (
    AttributeLoss,
    BodyPart,
    Festering,
    Gear,
    Madness,
    Row,
    Timed,
)
from sawbones.model.names import counted, listed
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import MEANS, Means
from sawbones.present.injury_words import row_effect
from sawbones.present.words import share
from sawbones.rules.injuries import days_if_damaged


class RowText(Struct, frozen=True):
    rolls: str
    name: str
    effect: str
    mends: str


def procedures(rules: Ruleset) -> dict[str, str]:
    return {
        "Staggered": f"At {share(rules.staggered_at)} of maximum HP or less, but above 0.",
        "At 0 HP": _falling(rules),
        "Short rest": _short_rest(rules),
        "Long rest": (
            f"It takes {rules.camp_days} days, or {rules.inn_days} at an inn, and"
            f" {counted(rules.fight_adds_days, 'day')} more for each fight. It brings back all"
            f" abilities, Reroll dice and attribute points, {rules.long_rest_luck} Luck, and"
            f" {share(rules.long_rest_heals)} of lost HP + {rules.long_rest_bonus_hp} + Con bonus."
        ),
    }


def _falling(rules: Ruleset) -> str:
    magic = (
        "healing magic wakes the down or the dying at once, with no check and even in a fight"
        if rules.magic_wakes_the_down
        else "healing magic works at once"
    )
    return (
        "A monster dies. A PC is down, fate unknown. Once the fight is over, examining the body is"
        " a Con check: failure is death, success leaves the PC dying. Aid then takes"
        f" {rules.aid_minutes} minutes and gives {rules.waking_hp} HP; {magic}. Either way, a roll"
        " on the injury table follows."
    )


def _short_rest(rules: Ruleset) -> str:
    if not rules.short_rests:
        return "There are none."
    after = "Each follows a meaningful fight. " if rules.short_rest_needs_fight else ""
    back = (
        f"at dawn, {rules.dawn_hour:02}:00"
        if rules.rests_return == "dawn"
        else f"after {rules.rests_return_hours} hours"
    )
    return (
        f"{after}The rests give {listed(map(str, rules.short_rests))} Will checks, in any order,"
        f" and come back {back}. So do bonus checks, one per point of Con bonus. Each success buys"
        f" one of: {share(rules.short_rest_heals)} of lost HP + Con bonus (once a rest); a use of"
        " an ability (each spell level is rationed like a rest); a Reroll die."
    )


def table(rules: Ruleset) -> list[RowText]:
    return [
        RowText(row.rolls, row.name, _effect(row), _mends(row, rules)) for row in rules.injuries
    ]


def _effect(row: Row) -> str:
    match row:
        case BodyPart():
            more = "A Luck (Con) save leaves it damaged; otherwise it is lost."
        case Madness():
            more = f"It is {listed(dict.fromkeys(row.severities), 'or')} (d{len(row.severities)})."
        case Gear() if row.magic_escapes:
            more = f"A magical one escapes {row.magic_escapes}% of the time."
        case AttributeLoss():
            more = f"{listed((a.title() for a in row.attributes), 'or')} drops by {row.loss}."
        case Festering():
            more = f"It drains {row.drain} at once, and again every {row.every_hours} hours."
        case _:
            more = ""
    return f"{row_effect(row)} {more}".strip()


def _mends(row: Row, rules: Ruleset) -> str:
    match row:
        case BodyPart():
            days = days_if_damaged(row, rules)
            damaged = _remedies(row.cures, _days(days, needs_rest=True))
            return f"{damaged}; if lost, only {_remedies(row.lost_cures)}"
        case Timed() | Madness() | AttributeLoss() if row.days is not None:
            ends_early = isinstance(row, AttributeLoss) and rules.long_rest_ends_attribute_injuries
            others = ["a finished long rest"] if ends_early else []
            return _remedies(row.cures, _days(row.days, needs_rest=row.needs_rest), *others)
        case Festering():
            return _remedies(row.cures, f"{row.tending_days} days after an apothecary tends it")
        case _:
            return _remedies(row.cures)


def _days(days: Amount, *, needs_rest: bool) -> str:
    return f"{days} days of rest" if needs_rest else f"{days} days"


def _remedies(cures: tuple[Means, ...], *others: str) -> str:
    return listed([*(MEANS[means] for means in cures), *others] or [MEANS["fiat"]], "or")
