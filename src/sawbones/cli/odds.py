"""`odds` and `forecast`, drawn as bars."""

from pathlib import PurePath

import click

from sawbones import limits
from sawbones.cli.completion import from_campaign
from sawbones.cli.rules import named_rules
from sawbones.cli.session import Session, subcommand
from sawbones.cli.terminal import bar, fitted, progress, put, say, styled
from sawbones.engine.targets import find
from sawbones.model.character import Character, State
from sawbones.model.names import counted, listed
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import Place
from sawbones.odds import Odds, forecast, odds
from sawbones.odds.advice import FATES, advice, first_day, percent, short_rest_line
from sawbones.odds.recovery import needs_mending
from sawbones.odds.report import WoundOdds
from sawbones.present.words import fight_name, rest_name, spelt
from sawbones.rules.short_rest import benefits
from sawbones.rules.stats import bonus_checks_left, short_rests_left

_MOST_BARS = 12


def _heading(title: str, first: str, second: str) -> None:
    put(styled(f"{title:24}{first:27}{fitted(second, 25)}".rstrip(), bold=True))


def _bars(label: str, *chances: float) -> None:
    # Rounded, so that the last bit of a float neither starts a bar nor leaves it short.
    drawn = "  ".join(f"{bar(round(chance, 12), 20)} {percent(chance):>4}" for chance in chances)
    put(styled(f"  {label:22}"), styled(drawn, fg="cyan"))


def _spread(first: int, last: int) -> list[int]:
    step = max(1, -(-(last - first) // (_MOST_BARS - 1)))
    return [*range(first, last, step), last]


def _moving_steps(*series: list[float]) -> tuple[int, int]:
    """The first and last days or fights, from 1, on which the chances move enough to draw."""
    last = max(first_day(chances, 0.995) or len(chances) for chances in series)
    return min(first_day(chances, 0.005) or last for chances in series), last


def _by_day(*series: list[float]) -> None:
    for day in _spread(*_moving_steps(*series)):
        _bars(f"in {counted(day, 'day')}", *(s[min(day, len(s)) - 1] for s in series))


def _by_fight(fights: int, *series: list[float]) -> None:
    """Fight by fight if they are few, and else by the ends of days."""
    _, last = _moving_steps(*series)
    if last > limits.FORECAST_FIGHTS:
        _by_day(*(chances[fights - 1 :: fights] for chances in series))
        return
    for index in range(last):
        _bars(f"by {fight_name(index + 1, fights)}", *(chances[index] for chances in series))


@subcommand("odds", "odds Bran")
@click.argument("name", shell_complete=from_campaign)
def odds_command(session: Session, name: str) -> None:
    """Show a character's exact chances: a fall, the rests, a wound."""
    party = session.open().party()
    with progress("Counting"):
        found = odds(party, name)
    if session.json:
        session.emit(found)
        return
    (character,) = find(party, [name])
    _draw_drop(found, character, party.rules)
    say()
    _draw_short_rests(found, character, party.rules)
    say()
    if found.wound_kills:
        _draw_wound(found.wound_kills, character)
    if found.fit_by_day:
        _draw_recovery(found.fit_by_day, character, party.rules)


def _draw_drop(found: Odds, character: Character, rules: Ruleset) -> None:
    again = " again" if character.state is State.DYING else ""
    say(f"If {found.name} drops to 0 HP{again} (with aid, and rerolls spent)", bold=True)
    for fate, chance in found.drop.items():
        _bars(FATES[fate], chance)
    say(advice(character, rules, "death"), indent=2)
    say(advice(character, rules, "luck"), indent=2)


def _draw_short_rests(found: Odds, character: Character, rules: Ruleset) -> None:
    say("A short rest has at least one success", bold=True)
    left, bonus = short_rests_left(character, rules), bonus_checks_left(character, rules)
    for checks, chance in found.short_rest_success.items():
        _bars(rest_name(checks) if checks in left else f"{spelt(checks)}-check (used)", chance)
    if not left:
        say("No short rest is left.", indent=2)
        return
    best = rest_name(left[0]) + (f" with {counted(bonus, 'bonus check')}" if bonus else "")
    line = short_rest_line(character, rules, left[0] + bonus)
    say(f"The {best}: {line}" if benefits(character, rules) else line, indent=2)


def _draw_wound(kills: WoundOdds, character: Character) -> None:
    names = dict.fromkeys(injury.name for injury in character.injuries if injury.is_wound)
    say(f"{listed(names, 'or')} kills", bold=True)
    if not character.has_untended_wound:
        _bars("before it heals", kills.tended)
        return
    _bars("if tended now", kills.tended)
    say("if never tended:", indent=2)
    _by_day(kills.untended_by_day)


def _draw_recovery(fit: dict[Place, list[float]], character: Character, rules: Ruleset) -> None:
    if needs_mending(character):
        _heading("Fit by long rests", "in camp", "at an inn")
        _by_day(fit["camp"], fit["inn"])
        say(advice(character, rules, "long-rest"), indent=2)
    else:
        say(advice(character, rules, "long-rest"))


@subcommand("forecast", "forecast Bran --fights 4 --damage 3d8 --days 2")
@click.argument("name", shell_complete=from_campaign)
@click.option("--fights", type=int, required=True, metavar="N", help="Fights a day.")
@click.option("--damage", required=True, metavar="AMOUNT", help="What one fight costs.")
@click.option("--days", type=int, default=1, metavar="N", help="How many days; 1 if left out.")
@click.option("--rules", metavar="FILE", help="Compare with a TOML file, gritty, gentle or book.")
def forecast_command(
    session: Session, name: str, fights: int, damage: str, days: int, rules: str | None
) -> None:
    """Forecast when a character goes down, over days of fights."""
    party, house_rules = session.open().party(), named_rules(rules)
    with progress("Counting"):
        found = forecast(
            party, name, fights=fights, damage=damage, days=days, house_rules=house_rules
        )
    if session.json:
        session.emit(found)
        return
    say(f"Chance that {found.name} has dropped to 0 HP, at {damage} damage a fight", bold=True)
    series = [found.dropped_by_fight, *filter(None, [found.with_house_rules])]
    if found.with_house_rules:
        _heading("", "this campaign", PurePath(rules or "").name)
    _by_fight(fights, *series)
    say()
    say(f"The model: {found.model}", hang=0, dim=True)
