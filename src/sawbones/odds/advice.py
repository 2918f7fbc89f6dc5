"""The odds in a line, for beside a choice. It gives chances and warnings, and never chooses."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from sawbones.dice.sources import Dice
from sawbones.errors import SawbonesError
from sawbones.model.character import Character
from sawbones.model.names import counted
from sawbones.model.pending import RerollOffer, RestPicks, Test
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import HP, REROLL
from sawbones.odds.enumeration import alone, answer_first_option, require_odds
from sawbones.odds.recovery import fit_by_day, needs_mending
from sawbones.odds.rolls import at_least_once, chance_of, short_rest_hp, will_chance, with_rerolls
from sawbones.odds.wounds import kills_by_day, kills_if_tended
from sawbones.rules import stats
from sawbones.rules.checks import death_test, luck_test
from sawbones.rules.short_rest import benefits, offer_picks, pick_options

Topic = Literal["death", "luck", "choice", "short-rest", "wound", "long-rest"]

TOPIC_OF_DEBT: dict[str, Topic] = {
    "choose": "choice",
    "examine": "death",
    "tend": "wound",
    "short-rest": "short-rest",
}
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
            return _reroll(chance_of(test, character, rules), "succeeds")
        case RestPicks() as rest:
            options, parts = pick_options(character, rest, rules), []
            if HP in options:
                parts.append(f"Picking hit points is worth +{short_rest_hp(character, rules)} HP.")
            if REROLL in options and _has_use_for_another_pick(character, rest, rules):
                parts.append(_reroll(will_chance(character, rules), "wins a pick"))
            elif REROLL in options:
                parts.append("A reroll would be wasted: at best it wins its own die back.")
            return " ".join(parts)
        case _:
            return ""


def _reroll(chance: float, gain: str) -> str:
    if not chance:
        return "A reroll cannot succeed, so the die would be wasted."
    return f"A reroll {gain} {percent(chance)} of the time."


def _has_use_for_another_pick(character: Character, rest: RestPicks, rules: Ruleset) -> bool:
    """Plays the picks in hand, with one to spare and a full pool, to see if anything is left."""
    character = replace(character, rerolls=character.max_rerolls)
    play = alone(character, rules, Dice(ask=True))
    offer_picks(play, character, replace(rest, picks=rest.picks + 1))
    for _ in range(rest.picks):
        if (character := play.characters[character.id]).pending:
            answer_first_option(play, character)
    return play.characters[character.id].pending is not None


def short_rest_line(character: Character, rules: Ruleset, checks: int) -> str:
    """For one rest, bonus checks included."""
    chance = percent(at_least_once(will_chance(character, rules), checks))
    return _unless_wasted(character, rules, f"{chance} for at least one success")


def _short_rest(character: Character, rules: Ruleset) -> str:
    will, bonus = will_chance(character, rules), stats.bonus_checks_left(character, rules)
    rests = list(dict.fromkeys(stats.short_rests_left(character, rules)))
    if not rests:
        return ""
    largest, *smaller = rests
    first = f"{percent(at_least_once(will, largest))} on {counted(largest, 'check')}"
    if bonus:
        first += f" ({percent(at_least_once(will, largest + bonus))} with {bonus} bonus)"
    chances = [first, *(f"{percent(at_least_once(will, n))} on {n}" for n in smaller)]
    return _unless_wasted(character, rules, f"A short rest succeeds {', '.join(chances)}")


def _unless_wasted(character: Character, rules: Ruleset, chances: str) -> str:
    if not benefits(character, rules):
        return "Nothing to recover: a short rest would be wasted."
    hp = short_rest_hp(character, rules)
    return f"{chances}; worth +{hp} HP." if hp else f"{chances}; no HP to gain."


def _wound(character: Character, rules: Ruleset) -> str:
    if not character.has_wound:
        return ""
    tended = percent(kills_if_tended(character, rules))
    if not character.has_untended_wound:
        return f"Chance that the wound kills before it heals: {tended}."
    by_day = kills_by_day(character)
    days = sorted({first_day(by_day, chance) or len(by_day) for chance in (0.01, 0.5, 0.95)})
    untended = ", ".join(f"{percent(by_day[day - 1])} in {counted(day, 'day')}" for day in days)
    return f"Chance that the wound kills: {tended} if tended now; if not, {untended}."


def _long_rest(character: Character, rules: Ruleset) -> str:
    if character.has_wound:
        return _wound(character, rules)
    if not needs_mending(character):
        spent = character.drained or character.luck < character.max_luck
        if spent or any(a.left < a.max for a in character.abilities) or benefits(character, rules):
            return "Fit already; one long rest restores what is spent."
        return "Fit, with nothing to restore: a long rest would be wasted."
    camp, inn = fit_by_day(character, rules, "camp"), fit_by_day(character, rules, "inn")
    likely, nearly_sure = (f"camp {_day(camp, p)}, inn {_day(inn, p)}" for p in (0.5, 0.9))
    if likely == nearly_sure:
        return f"Days until fit: {likely}."
    return f"Days until fit: {likely} (even odds); {nearly_sure} (9 times in 10)."


def _day(chances: list[float], at_least: float) -> str:
    return str(first_day(chances, at_least) or f"over {len(chances)}")


_TOPICS: dict[Topic, Callable[[Character, Ruleset], str]] = {
    "death": _death,
    "luck": _luck,
    "choice": _choice,
    "short-rest": _short_rest,
    "wound": _wound,
    "long-rest": _long_rest,
}
