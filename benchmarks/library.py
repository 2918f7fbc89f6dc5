"""The heavy calls of the library: odds, downtime and imports."""

from itertools import count
from pathlib import Path
from typing import get_args

from benchmarks.measuring import against, heading, ms, seconds, side_by_side, timed
from benchmarks.peers import SAWBONES, peak_mb, process
from sawbones import Campaign, limits
from sawbones.exchange.roster import read_roster
from sawbones.model import commands as c
from sawbones.model.party import Party
from sawbones.odds import forecast, odds
from sawbones.odds.advice import Topic, advice


def run(folder: Path) -> None:
    heading("Odds, downtime and imports", "What", "Measured", "Target")
    _odds()
    _forecast(folder)
    _downtime(folder)
    _imports(folder)


def _veteran(rows: tuple[int, ...]) -> Party:
    """Level 12, badly hurt, with these injuries and a short rest's picks in hand."""
    with Campaign.in_memory(seed=3) as campaign:
        campaign.do(c.Add("Bran", 130, level=12, con=15, will=13, abilities={"Adaptable": 12}))
        for row in rows:
            campaign.do(c.Injure("Bran", row), dice=[1])
        for command in (c.Hit("Bran", 90), c.EndFight(), c.ShortRest("Bran", successes=1)):
            campaign.do(command)
        return campaign.party()


def _odds() -> None:
    parties = [_veteran(rows) for rows in [(1, 5, 8, 12), (5, 12, 13, 15), (2, 6, 14, 14)]]
    whole = max(timed(lambda p=party: odds(p, "Bran"), 15) for party in parties)
    against(
        "All of `odds`: level 12, four injuries (worst of 3)", ms(whole), "< 100 ms", whole < 0.1
    )
    line = max(
        timed(lambda p=party, t=topic: advice(p.characters[0], p.rules, t), 15)
        for party in parties
        for topic in get_args(Topic)
    )
    against("The slowest line beside a choice", ms(line), "< 5 ms", line < 0.005)


def _forecast(folder: Path) -> None:
    party = _veteran(())
    runs = {
        str(days): lambda d=days: seconds(
            lambda: forecast(party, "Bran", fights=3, damage="2d6", days=d)
        )
        for days in (36, 360)
    }
    short, long = side_by_side(runs, 15).values()
    measured = f"{long / short:.1f}× ({ms(long)} against {ms(short)})"
    against("A forecast of ten times the days", measured, "≤ 12×", long / short <= 12)

    where = ("--campaign", folder / "giant.sawbones")
    process(SAWBONES, "new", where[1])
    process(SAWBONES, "add", "Giant", "--hp", limits.ODDS_HP, *where)
    largest = (
        SAWBONES,
        "forecast",
        "Giant",
        "--damage",
        "9d1000-8000",
        "--rules",
        "gentle",
        *where,
    )
    largest += ("--fights", limits.FORECAST_FIGHTS, "--days", limits.ODDS_DAYS)
    peak = peak_mb(*largest)
    measured = f"{peak:.0f} MB, {ms(process(*largest))}"
    against(
        "The largest forecast, with two rulesets, as a process", measured, "< 150 MB", peak < 150
    )


def _downtime(folder: Path) -> None:
    with Campaign.create(folder / "downtime.sawbones", seed=1) as campaign:
        campaign.do(c.Add("PC", 60, count=6, level=6, abilities={"Tricks": 6}))
        for number in range(1, 7):
            for command in (c.Hit(f"PC-{number}", 50, hazard=True), c.Injure(f"PC-{number}", 5)):
                campaign.do(command)

        def year() -> float:
            taken = seconds(lambda: campaign.do(c.LongRest(days=365, inn=True)))
            campaign.do(c.Undo())
            return taken

        taken = side_by_side({"": year}, 9)[""]
    against("A year of downtime for six", ms(taken), "< 100 ms", taken < 0.1)


def _imports(folder: Path) -> None:
    files = (folder / f"import-{number}.sawbones" for number in count())

    def roster(rows: int) -> bytes:
        lines = (f"Hero {n};{n % 9 + 1};{n % 30 + 1}/40;13 (+1);11;Rage:2" for n in range(rows))
        return "\n".join(["Our party", "Name;Level;HP;Con;Will;Abilities", *lines]).encode()

    def in_library(data: bytes) -> float:
        with Campaign.create(next(files)) as campaign:
            return seconds(
                lambda: campaign.do(read_roster(data, "a.csv", campaign.party()).command)
            )

    def as_process(data: bytes) -> float:
        Campaign.create(file := next(files)).close()
        (folder / "roster.csv").write_bytes(data)
        return process(SAWBONES, "import", folder / "roster.csv", "--campaign", file)

    for where, way in [("in the library", in_library), ("as a process", as_process)]:
        runs = {str(n): lambda n=n, way=way: way(roster(n)) for n in (200, 2000)}
        few, many = side_by_side(runs, 7).values()
        against(f"Importing 200 rows, {where}", ms(few), "< 500 ms", few < 0.5)
        against("Ten times the rows", f"{many / few:.1f}× ({ms(many)})", "≤ 12×", many / few <= 12)
