"""The odds in a line, for beside a choice. It gives chances and warnings, and never chooses."""

from collections.abc import Callable
from typing import Literal

from sawbones.errors import SawbonesError
from sawbones.model.character import Character
from sawbones.model.pending import RerollOffer, RestPicks, Test
from sawbones.model.ruleset import Ruleset
from sawbones.odds.enumeration import require_odds
from sawbones.odds.recovery import fit_by_day
from sawbones.odds.rolls import at_least_once, chance_of, short_rest_hp, will_chance, with_rerolls
from sawbones.present.words import counted
from sawbones.rules import stats
from sawbones.rules.checks import death_test, luck_test
from sawbones.rules.short_rest import HP, REROLL, benefits, pick_options

Topic = Literal["death", "luck", "choice", "short-rest", "wound", "long-rest"]

FATES = {
    "dead": "dead",
    "maimed": "maimed for good",
    "hurt": "hurt for a time",
    "scarred": "only scarred",
}


def advice(character: Character, rules: Ruleset, topic: Topic) -> str:
    """Empty where there is nothing to say, or the character is past the limits of the odds."""
    try:
        require_odds(character)
        return _TOPICS[topic](character, rules)
    except SawbonesError:
        return ""


def percent(chance: float) -> str:
    """Rounding never promises or rules out what the dice do not."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def first_day(chances: list[float], at_least: float) -> int | None:
    return next((day for day, chance in enumerate(chances, 1) if chance >= at_least - 1e-12), None)


def roll_line(test: Test, character: Character, rules: Ruleset) -> str:
    plain = chance_of(test, character, rules)
    rerolled = with_rerolls(plain, character, rules)
    return percent(plain) + (
        f", or {percent(rerolled)} with a reroll" if rerolled > plain + 1e-12 else ""
    )


def _death(character: Character, rules: Ruleset) -> str:
    return f"Survives the death check: {roll_line(death_test(character, rules), character, rules)}."


def _luck(character: Character, rules: Ruleset) -> str:
    test = luck_test(character, "con", rules)
    return f"Makes a Luck (Con) save: {roll_line(test, character, rules)}."


def _choice(character: Character, rules: Ruleset) -> str:
    match character.pending:
        case RerollOffer(test=test):
            chance = chance_of(test, character, rules)
            if not chance:
                return "A reroll cannot succeed, so the die would be wasted."
            return f"A reroll succeeds {percent(chance)} of the time."
        case RestPicks() as rest:
            options, parts = pick_options(character, rest, rules), []
            if HP in options:
                parts.append(f"Hit points would bring +{short_rest_hp(character, rules)}.")
            if REROLL in options:
                chance = will_chance(character, rules)
                parts.append(f"A reroll wins a pick {percent(chance)} of the time.")
            return " ".join(parts)
        case _:
            return ""


def short_rest_line(character: Character, rules: Ruleset, checks: int) -> str:
    """For one rest, bonus checks included."""
    chance = percent(at_least_once(will_chance(character, rules), checks))
    return _unless_wasted(character, rules, f"{chance} for at least one success")


def _short_rest(character: Character, rules: Ruleset) -> str:
    will, bonus = will_chance(character, rules), stats.bonus_checks_left(character, rules)
    rests = list(dict.fromkeys(stats.short_rests_left(character, rules)))
    if not rests:
        return ""
    chances = [f"{percent(at_least_once(will, n))} on {n}" for n in rests]
    if bonus:
        chances.insert(0, f"{percent(at_least_once(will, rests[0] + bonus))} on {rests[0]}+{bonus}")
    return _unless_wasted(character, rules, f"Short rest, by checks: {', '.join(chances)}")


def _unless_wasted(character: Character, rules: Ruleset, chances: str) -> str:
    if not benefits(character, rules):
        return "Nothing to recover: a short rest would be wasted."
    hp = short_rest_hp(character, rules)
    return f"{chances}; worth +{hp} HP." if hp else f"{chances}; no HP to gain."


def _wound(character: Character, rules: Ruleset) -> str:
    if not any(injury.is_wound for injury in character.injuries):
        return ""
    from sawbones.odds.wounds import kills_by_day, kills_if_tended

    tended = percent(kills_if_tended(character, rules))
    if not any(injury.is_untended for injury in character.injuries):
        return f"The wound kills before it heals: {tended}."
    by_day = kills_by_day(character)
    days = sorted({first_day(by_day, chance) or len(by_day) for chance in (0.01, 0.5, 0.95)})
    untended = ", ".join(f"{percent(by_day[day - 1])} in {counted(day, 'day')}" for day in days)
    return f"The wound kills {tended} if tended now; if not, {untended}."


def _long_rest(character: Character, rules: Ruleset) -> str:
    if any(injury.is_wound for injury in character.injuries):
        return _wound(character, rules)
    if not (stats.lost_hp(character) or any(map(stats.days_to_mend, character.injuries))):
        spent = character.drained or character.luck < character.max_luck
        if spent or any(a.left < a.max for a in character.abilities) or benefits(character, rules):
            return "Fit already; one long rest restores what is spent."
        return "Fit, with nothing for a long rest to restore."
    camp, inn = fit_by_day(character, rules, "camp"), fit_by_day(character, rules, "inn")
    return f"Days until fit (even odds, 9 in 10): camp {_days(camp)}; inn {_days(inn)}."


def _days(chances: list[float]) -> str:
    return ", ".join(str(first_day(chances, p) or f"over {len(chances)}") for p in (0.5, 0.9))


_TOPICS: dict[Topic, Callable[[Character, Ruleset], str]] = {
    "death": _death,
    "luck": _luck,
    "choice": _choice,
    "short-rest": _short_rest,
    "wound": _wound,
    "long-rest": _long_rest,
}
