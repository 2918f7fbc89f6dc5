"""`odds` and `forecast`, drawn as bars."""

import click

from sawbones.cli.rules import named_rules
from sawbones.cli.session import Session, character_names, subcommand
from sawbones.cli.terminal import bar, progress, put, say, styled
from sawbones.odds import forecast, odds
from sawbones.odds.advice import FATES, advice, percent
from sawbones.present.words import counted, rest_name
from sawbones.rules.roster import find

_MOST_BARS = 12


def _bars(label: str, *chances: float) -> None:
    drawn = "  ".join(f"{bar(chance, 20)} {percent(chance):>4}" for chance in chances)
    put(styled(f"  {label:22}"), styled(drawn, fg="cyan"))


def _spread(first: int, last: int) -> list[int]:
    step = max(1, -(-(last - first) // (_MOST_BARS - 1)))
    return [*range(first, last, step), last]


def _by_day(*series: list[float]) -> None:
    """Only the days on which the chances move are worth a bar."""
    last = max(
        next((d for d, p in enumerate(s, 1) if p > min(0.995, s[-1] - 1e-9)), 1) for s in series
    )
    first = min(next((d for d, p in enumerate(s, 1) if p >= 0.005), last) for s in series)
    for day in _spread(min(first, last), last):
        _bars(f"in {counted(day, 'day')}", *(s[min(day, len(s)) - 1] for s in series))


@subcommand("odds", "odds Bran")
@click.argument("name", shell_complete=character_names)
def odds_command(session: Session, name: str) -> None:
    """Show a character's exact chances: a fall, the rests, a wound."""
    party = session.open().party()
    with progress("Counting"):
        found = odds(party, name)
    if session.json:
        session.emit(found)
        return
    (character,) = find(party, [name])
    say(f"If {found.name} drops to 0 HP (with aid, and rerolls spent)", bold=True)
    for fate, chance in found.drop.items():
        _bars(FATES[fate], chance)
    say(advice(character, party.rules, "death"), indent=2)
    say(advice(character, party.rules, "luck"), indent=2)
    say()
    say("A short rest has at least one success", bold=True)
    for checks, chance in found.short_rest_success.items():
        _bars(rest_name(checks), chance)
    say(advice(character, party.rules, "short-rest") or "No short rest is left.", indent=2)
    say()
    if found.wound_kills:
        say("The Pestilent Wound kills", bold=True)
        _bars("if tended now", found.wound_kills.tended)
        say("if left as it is:", indent=2)
        _by_day(found.wound_kills.untended_by_day)
    if found.fit_by_day:
        say(f"{'Fit by long rests':24}{'in camp':27}at an inn", bold=True)
        _by_day(*found.fit_by_day.values())


@subcommand("forecast", "forecast Bran --fights 4 --damage 3d8 --days 2")
@click.argument("name", shell_complete=character_names)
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
    say(f"{found.name} has dropped to 0 HP, at {damage} a fight", bold=True)
    series = [found.dropped_by_fight, *filter(None, [found.with_house_rules])]
    if found.with_house_rules:
        put(styled(f"{'':24}{'this campaign':27}{rules}"))
    by_fight = range(fights * days)
    for index in by_fight if len(by_fight) <= 20 else [d * fights - 1 for d in _spread(1, days)]:
        day, fight = divmod(index, fights)
        _bars(f"day {day + 1}, fight {fight + 1}", *(chances[index] for chances in series))
    say()
    say(f"The model: {found.model}", hang=0, dim=True)
