"""The heavy calls of the library: odds, downtime, imports and undoing an old entry."""

from functools import partial
from itertools import count
from pathlib import Path
from typing import get_args

from benchmarks import campaigns
from benchmarks.measuring import (
    SAWBONES,
    against,
    at_most,
    heading,
    ms,
    peak_mb,
    process,
    seconds,
    side_by_side,
    timed,
)
from sawbones import Campaign, limits
from sawbones.exchange.backup import backup, restore
from sawbones.exchange.roster import read_roster
from sawbones.model import commands as c
from sawbones.model.party import Party
from sawbones.odds import forecast, odds
from sawbones.odds.advice import Topic, advice


def run(folder: Path) -> None:
    heading("The heavy calls", "What", "Measured", "Target")
    _odds()
    _forecast(folder)
    _downtime(folder)
    _imports(folder)
    _prepared_monsters(folder)
    _undo(folder)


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
    at_most("A forecast of ten times the days", long, short, 12)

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

    def importing(data: bytes) -> float:
        with Campaign.create(next(files)) as campaign:
            return seconds(
                lambda: campaign.do(read_roster(data, "a.csv", campaign.party()).command)
            )

    lists = {"200": roster(200), "2000": roster(2000), "monsters": campaigns.bestiary()}
    runs = {name: partial(importing, data) for name, data in lists.items()}
    few, many, monsters = side_by_side(runs, 7).values()
    against("Importing 200 characters", ms(few), "< 500 ms", few < 0.5)
    at_most("Importing ten times as many", many, few, 12)
    against(f"Importing {campaigns.BESTIARY} monsters", ms(monsters), "< 500 ms", monsters < 0.5)


def _prepared_monsters(folder: Path) -> None:
    def hit(campaign: Campaign) -> float:
        taken = seconds(lambda: campaign.do(c.Hit("Goblin-1", 1)))
        campaign.do(c.Undo())
        return taken

    files = [campaigns.ready(folder / f"{n}-prepared.sawbones", prepared=n) for n in (False, True)]
    with Campaign.open(files[0]) as none, Campaign.open(files[1]) as many:
        took = side_by_side({"none": partial(hit, none), "many": partial(hit, many)}, 301)
    what = f"A hit with {campaigns.BESTIARY} monsters prepared, against none"
    at_most(what, took["many"], took["none"], 1.1)
    runs = {f.name: partial(process, SAWBONES, "hit", "Bran", 0, "--campaign", f) for f in files}
    none, many = side_by_side(runs, 41).values()
    at_most("The same on the command line", many, none, 1.1)


def _undo(folder: Path) -> None:
    """The entry is one that no later command depends on, so that all of them are played again."""
    with Campaign.in_memory(seed=2027) as played:
        campaigns.play(played, 10)
        entry = played.do(c.Set("Bran", "gm-note", "Owes the ferryman")).entry.id
        campaigns.play(played, limits.UNDO_REACH - 1)
        data = backup(played)
    files = (folder / f"undo-{number}.sawbones" for number in count())

    def undo() -> float:
        with restore(data, next(files)) as campaign:
            return seconds(lambda: campaign.do(c.Undo(entry)))

    taken = side_by_side({"": undo}, 3)[""]
    against(f"Undoing an entry {limits.UNDO_REACH:,} back", ms(taken), "< 2000 ms", taken < 2)
