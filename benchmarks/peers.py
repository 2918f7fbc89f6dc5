"""Against a bare Python process, d20 and icepool."""

import sys
from pathlib import Path

import d20

from benchmarks.measuring import (
    SAWBONES,
    against,
    heading,
    ms,
    peak_mb,
    process,
    seconds,
    side_by_side,
)
from sawbones import Campaign
from sawbones.dice.sources import Dice, Purpose
from sawbones.model.commands import Add
from sawbones.odds import forecast
from sawbones.odds.enumeration import totals
from tests.odds import oracle

BARE = [sys.executable, "-c", "import click, msgspec, sqlite3, platformdirs"]


def run(folder: Path) -> None:
    heading("Against peers", "What", "Measured", "Target")
    _start_up()
    _dice()
    _forecasts()


def _start_up() -> None:
    process(SAWBONES, "add", "Bran", "--hp", "9999")
    hit = (SAWBONES, "hit", "Bran", "2d6", "--json")
    took = side_by_side({"ours": lambda: process(*hit), "bare": lambda: process(*BARE)}, 80)
    ratio = took["ours"] / took["bare"]
    measured = f"{ratio:.2f}× ({ms(took['ours'])} against {ms(took['bare'])})"
    against(
        "A whole `hit --json`, against importing its libraries", measured, "≤ 1.5×", ratio <= 1.5
    )
    peak = peak_mb(*hit)
    against("Its peak memory", f"{peak:.0f} MB", "< 50 MB", peak < 50)


def _dice() -> None:
    dice, purpose = Dice(), Purpose("damage")
    amounts = ["1d20", "2d6+3", "d8", "1d4 - 1", "3d6", "7", "5d10+2d4+1", "12d6"] * 250
    runs = {
        "ours": lambda: seconds(lambda: [dice.roll(x, purpose).total for x in amounts]),
        "d20": lambda: seconds(lambda: [d20.roll(x).total for x in amounts]),
    }
    took = {name: each / len(amounts) * 1e6 for name, each in side_by_side(runs, 9).items()}
    ratio = took["d20"] / took["ours"]
    measured = f"{ratio:.1f}× ({took['ours']:.1f} µs against {took['d20']:.1f} µs)"
    against("Reading and rolling dice, against d20", measured, "≥ 3×", ratio >= 3)


def _forecasts() -> None:
    for hp, dice, sides, fights, days, target in [(24, 2, 6, 3, 1, 10), (130, 5, 10, 4, 30, 200)]:
        ours, theirs = _forecast_times(hp, dice, sides, fights, days)
        what = f"Forecast, {days} d ({hp} HP, {dice}d{sides}, {fights} fights), against icepool"
        measured = f"{theirs / ours:.0f}× ({ms(ours)} against {ms(theirs)})"
        against(what, measured, f"≥ {target}×", theirs / ours >= target)


def _forecast_times(hp: int, dice: int, sides: int, fights: int, days: int) -> tuple[float, float]:
    with Campaign.in_memory() as campaign:
        campaign.do(Add("Bran", hp, con=13, will=12))
        party = campaign.party()

    def ours() -> list[float]:
        totals.cache_clear()
        found = forecast(party, "Bran", fights=fights, damage=f"{dice}d{sides}", days=days)
        return found.dropped_by_fight

    def theirs() -> list[float]:
        asked = {"dice": dice, "sides": sides, "fights": fights, "days": days}
        return oracle.forecast(hp=hp, max_hp=hp, con=13, will=12, **asked)

    assert max(abs(a - b) for a, b in zip(ours(), theirs(), strict=True)) < 1e-9
    # Each is timed over five calls in a row, so that neither pays for the other's cold caches.
    runs = {
        f.__name__: lambda f=f: seconds(lambda: [f() for _ in range(5)]) for f in (ours, theirs)
    }
    took = side_by_side(runs, 30 if days == 1 else 5)
    return took["ours"] / 5, took["theirs"] / 5
