"""One campaign, reached through the library, the command line and HTTP."""

import shlex
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

from benchmarks.measuring import SAWBONES, process, seconds
from benchmarks.moves import Move
from sawbones import Campaign
from sawbones.model import commands as c
from tests.server import Server

WAYS = ("Library", "Command line", "HTTP")


@dataclass(frozen=True)
class Reading:
    typed: str
    call: Callable[[Campaign], object]
    path: str


class Served:
    def __init__(self, file: Path, stack: ExitStack) -> None:
        self.file = file
        self.campaign = stack.enter_context(Campaign.open(file))
        self.server = stack.enter_context(Server(file))

    def run(self, what: Move | Reading, way: str) -> Callable[[], float]:
        return partial(self._play if isinstance(what, Move) else self._read, what, way)

    def _play(self, move: Move, way: str) -> float:
        start = self.campaign.undoable()[0]
        for command in move.after:
            self.campaign.do(command)
        if way == "Library":
            taken = seconds(lambda: self.campaign.do(move.command))
        elif way == "HTTP":
            taken = seconds(partial(self.server.do, **msgspec.to_builtins(move.command)))
        else:
            taken = self._typed(move.typed)
        while self.campaign.undoable()[0] != start:
            self.campaign.do(c.Undo())
        return taken

    def _read(self, reading: Reading, way: str) -> float:
        if way == "Library":
            return seconds(lambda: reading.call(self.campaign))
        if way == "HTTP":
            return seconds(lambda: self.server.get(reading.path).raise_for_status())
        return self._typed(reading.typed.format(folder=shlex.quote(str(self.file.parent))))

    def _typed(self, line: str) -> float:
        return process(SAWBONES, *shlex.split(line), "--campaign", self.file)
