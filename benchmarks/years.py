"""A campaign after ten years of play, against a new one with the same party."""

from contextlib import ExitStack
from pathlib import Path

from benchmarks import campaigns
from benchmarks.measuring import against, heading, ms, row, seconds, side_by_side, timed
from benchmarks.moves import Move
from benchmarks.ways import WAYS, Reading, Served
from sawbones import Campaign
from sawbones.exchange.backup import backup, restore
from sawbones.exchange.recap import recap
from sawbones.model import commands as c
from sawbones.store.opening import create_file

ROUNDS = {"Library": 101, "Command line": 15, "HTTP": 101}
HIT = Move("hit Ogre 2d6", c.Hit("Ogre", "2d6"))
EVERYDAY = (
    HIT,
    Move("undo", c.Undo(), (HIT.command,)),
    Reading("status", Campaign.status, "/api/status"),
    Reading("log", Campaign.log, "/api/log"),
)


def run(folder: Path) -> None:
    old, new = folder / "ten-years.sawbones", folder / "first-night.sawbones"
    with Campaign.in_memory(seed=2027) as played:
        campaigns.play(played, campaigns.TEN_YEARS_OF_ENTRIES)
        data, backing_up = backup(played), timed(lambda: backup(played), 1)
        create_file(new, played.party()).close()
    restoring = seconds(lambda: restore(data, old).close())
    heading("After ten years, against a new campaign", "What", "Measured", "Target")
    size = old.stat().st_size / 1e6
    against(
        f"The file, with {campaigns.TEN_YEARS_OF_ENTRIES:,} entries",
        f"{size:.0f} MB",
        "< 50 MB",
        size < 50,
    )
    with ExitStack() as stack:
        served = {"new": Served(new, stack), "old": Served(old, stack)}
        # Both get the same last page of the log.
        for each in served.values():
            for command in (c.Add("Ogre", 999, monster=True), *[c.Hit("Ogre", 1)] * 40):
                each.campaign.do(command)
        for what in EVERYDAY:
            ratios = {}
            for way in WAYS:
                took = side_by_side({n: s.run(what, way) for n, s in served.items()}, ROUNDS[way])
                ratios[way] = took["old"] / took["new"]
            measured = ", ".join(f"{way} {ratio:.2f}×" for way, ratio in ratios.items())
            against(f"`{what.typed}`", measured, "≤ 1.1×", max(ratios.values()) <= 1.1)
        row("A recap of all its days", ms(timed(lambda: recap(served["old"].campaign), 1)), "")
    row("A backup; restoring it", f"{ms(backing_up)}; {ms(restoring)}", "")
