"""Each everyday command as a whole process, with an untended wound, against a plain `status`."""

import shlex
import shutil
from functools import partial
from pathlib import Path

from benchmarks import campaigns
from benchmarks.measuring import SAWBONES, at_most, heading, process, side_by_side
from benchmarks.moves import MOVES
from sawbones import Campaign
from sawbones.model import commands as c

ROUNDS = 101  # With fewer, a busy machine moves a median by more than the target allows.
WOUND = c.Injure("Ulf", 14)


def run(folder: Path) -> None:
    plain = campaigns.ready(folder / "plain.sawbones")
    lines = {"status": (), "log": (), **{move.typed: move.after for move in MOVES}}
    runs = {"plain": partial(_typed, "status", plain)}
    for number, (line, before) in enumerate(lines.items()):
        file = shutil.copy(plain, folder / f"everyday-{number}.sawbones")
        with Campaign.open(file, seed=1) as campaign:
            for command in (*before, WOUND):
                campaign.do(command)
        runs[line] = partial(_typed, line, file)
    took = side_by_side(runs, ROUNDS)
    heading("With an untended wound, against a plain `status`", "Command", "Measured", "Target")
    for line in lines:
        at_most(f"`{line}`", took[line], took["plain"], 1.15)


def _typed(line: str, file: Path) -> float:
    copy = shutil.copy(file, file.with_stem("played"))
    return process(SAWBONES, *shlex.split(line), "--campaign", copy)
