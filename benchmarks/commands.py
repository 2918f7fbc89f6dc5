"""Commands through the library, the command line and HTTP, on a small table and a crowded one."""

from contextlib import ExitStack
from pathlib import Path

from benchmarks import campaigns
from benchmarks.measuring import heading, row, side_by_side, slash
from benchmarks.moves import MOVES
from benchmarks.ways import WAYS, Reading, Served
from sawbones import Campaign
from sawbones.odds import odds

ROUNDS = 5
READINGS = (
    Reading("status", Campaign.status, "/api/status"),
    Reading("encounters", Campaign.encounters, "/api/encounters"),
    Reading("odds Ulf", lambda campaign: odds(campaign.party(), "Ulf"), "/api/odds?name=Ulf"),
)


def run(folder: Path) -> None:
    files = {
        "6 goblins": campaigns.ready(folder / "small.sawbones"),
        f"200 goblins and {campaigns.BESTIARY} prepared": campaigns.ready(
            folder / "crowded.sawbones", goblins=200, prepared=True
        ),
    }
    heading(f"Commands, in ms: {' / '.join(files)}", "Command", *WAYS)
    with ExitStack() as stack:
        served = {name: Served(file, stack) for name, file in files.items()}
        for what in (*MOVES, *READINGS):
            runs = ({name: each.run(what, way) for name, each in served.items()} for way in WAYS)
            row(f"`{what.typed}`", *(slash(side_by_side(both, ROUNDS).values()) for both in runs))
