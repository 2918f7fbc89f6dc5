"""Every command, through the library, the command line, HTTP and the page, on three campaigns."""

import shlex
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path

import msgspec
from playwright.sync_api import Browser, sync_playwright

from benchmarks import campaigns
from benchmarks.measuring import against, heading, row, seconds, side_by_side, slash
from benchmarks.moves import MOVES, Move
from benchmarks.peers import SAWBONES, process
from benchmarks.screens import open_screen
from sawbones import Campaign
from sawbones.exchange import backup, party_csv, recap, roster, sheet
from sawbones.model import commands as c
from sawbones.odds import forecast, odds
from sawbones.present import rulebook
from tests.browser import LAPTOP, launch
from tests.server import Server

WAYS = ("Library", "Command line", "HTTP", "Page")
ROUNDS, EVERYDAY_ROUNDS = 3, 101

# From a click on a button like any of the page's own, to the change that it makes in `selector`.
CLICK = """([dataset, selector]) => new Promise((resolve) => {
  const button = document.body.appendChild(document.createElement("button"));
  Object.assign(button.dataset, dataset);
  const observer = new MutationObserver(() => {
    observer.disconnect();
    document.body.offsetHeight;
    resolve((performance.now() - start) / 1000);
  });
  observer.observe(document.querySelector(selector), { childList: true });
  const start = performance.now();
  button.click();
  button.remove();
})"""
SHOWS = "id => document.querySelector('#story .log li').dataset.key == id"


class Table:
    """One campaign, open in all four ways at once."""

    def __init__(self, file: Path, browser: Browser, stack: ExitStack) -> None:
        self.file = file
        self.campaign = stack.enter_context(Campaign.open(file))
        self.server = stack.enter_context(Server(file))
        self.page = open_screen(browser, self.server.links["gm_link"], LAPTOP)
        self._serial = count()

    def typed(self, line: str) -> float:
        return process(SAWBONES, *shlex.split(line), "--campaign", self.file)

    def play(self, move: Move, way: str) -> float:
        start = self.campaign.undoable()[0]
        for command in move.after:
            self.campaign.do(command)
        self._settle()
        data = msgspec.to_builtins(move.command)
        if way == "Library":
            taken = seconds(lambda: self.campaign.do(move.command))
        elif way == "Command line":
            taken = self.typed(move.typed)
        elif way == "HTTP":
            taken = seconds(lambda: self.server.do(**data))
        else:
            # Without a difference, the page would take a quick repeat for a double tap.
            data["request_id"] = str(next(self._serial))
            taken = self.page.evaluate(
                CLICK, [{"do": msgspec.json.encode(data).decode()}, "#story .log"]
            )
        while self.campaign.undoable()[0] != start:
            self.campaign.do(c.Undo())
        self._settle()
        return taken

    def dialog(self, path: str) -> float:
        taken = self.page.evaluate(CLICK, [{"dialog": path}, "#dialog-body"])
        self.page.get_by_role("button", name="Close").click()
        return taken

    def load(self) -> float:
        self.page.reload()
        self.page.wait_for_selector(".band")
        return self.page.evaluate("loadedIn / 1000")

    def fetch(self, path: str) -> float:
        return seconds(lambda: self.server.get(path).raise_for_status())

    def _settle(self) -> None:
        self.page.wait_for_function(SHOWS, arg=self.campaign.log(limit=1)[0].id)


Run = Callable[[Table], float]


def _library(work: Callable[[Campaign], object]) -> Run:
    return lambda table: seconds(lambda: work(table.campaign))


def _reading(
    work: Callable[[Campaign], object], line: str, path: str | None, dialog: str | None
) -> list[Run | None]:
    return [
        _library(work),
        lambda table: table.typed(line),
        path and (lambda table: table.fetch(path)),
        dialog and (lambda table: table.dialog(dialog)),
    ]


def _readings(folder: Path) -> dict[str, list[Run | None]]:
    asked = {"fights": 4, "damage": "3d8", "days": 30}
    forecasts = _reading(
        lambda campaign: forecast(campaign.party(), "Ulf", **asked),
        "forecast Ulf --fights 4 --damage 3d8 --days 30",
        None,
        "forecast?fights=4&damage=3d8&days=30",
    )
    forecasts[2] = lambda t: seconds(lambda: t.server.post("/api/forecast", name="Ulf", **asked))
    (folder / "party.csv").write_bytes(rows := b"Name,HP\nAsh,9\nElm,12\nOak,20\n")
    out = shlex.quote(str(folder))
    return {
        "status": [*_reading(Campaign.status, "status", "/api/status", None)[:3], Table.load],
        "log": _reading(Campaign.log, "log", "/api/log", "log"),
        "log --day 1": _reading(
            lambda x: x.log(day=1), "log --day 1", "/api/log?day=1", "log?day=1"
        ),
        "odds": _reading(
            lambda x: odds(x.party(), "Ulf"), "odds Ulf", "/api/odds?name=Ulf", "odds?name=Ulf"
        ),
        "forecast": forecasts,
        "rules": _reading(lambda x: rulebook.table(x.party().rules), "rules", None, "rulebook"),
        "recap (all days)": _reading(recap.recap, "recap", "/api/files/recap.md", "recap"),
        "import --dry-run": _reading(
            lambda x: roster.read_roster(rows, "party.csv", x.party()),
            f"import {out}/party.csv --dry-run",
            None,
            None,
        ),
        "sheet": _reading(
            lambda x: sheet.sheets(x.party()),
            f"sheet --out {out}/out.html --overwrite",
            "/api/files/sheets.html",
            None,
        ),
        "export .csv": _reading(
            lambda x: party_csv.party_csv(x.party()),
            f"export {out}/out.csv --overwrite",
            "/api/files/party.csv",
            None,
        ),
        "export .json": _reading(
            backup.backup, f"export {out}/out.json --overwrite", "/api/files/backup.json", None
        ),
        "restore": _restoring(folder),
    }


def _restoring(folder: Path) -> list[Run | None]:
    files = (folder / f"restored-{number}.sawbones" for number in count())

    def in_library(table: Table) -> float:
        data = backup.backup(table.campaign)
        return seconds(lambda: backup.restore(data, next(files)).close())

    def as_process(table: Table) -> float:
        (folder / "backup.json").write_bytes(backup.backup(table.campaign))
        return process(SAWBONES, "restore", folder / "backup.json", "--campaign", next(files))

    return [in_library, as_process, None, None]


def run(folder: Path) -> None:
    files = campaigns.build(folder)
    size = files["ten years"].stat().st_size / 1e6
    runs = {m.command.verb(): [partial(Table.play, move=m, way=way) for way in WAYS] for m in MOVES}
    runs |= _readings(folder)
    with ExitStack() as stack:
        browser = launch(stack.enter_context(sync_playwright()))
        tables = {name: Table(file, browser, stack) for name, file in files.items()}

        tables["fresh"] = Table(campaigns.without_its_past(files["ten years"]), browser, stack)

        def times(run: Run, rounds: int, *names: str) -> list[float]:
            each = {name: partial(run, tables[name]) for name in names or files}
            return list(side_by_side(each, rounds).values())

        heading(
            "After ten years, against a new campaign with the same party",
            "What",
            "Measured",
            "Target",
        )
        against("The file, with 50,000 entries", f"{size:.0f} MB", "< 50 MB", size < 50)
        for name in ("hit", "status", "undo", "log"):
            pairs = (times(run, EVERYDAY_ROUNDS, "fresh", "ten years") for run in runs[name] if run)
            ratios = [old / new for new, old in pairs]
            measured = ", ".join(f"{w} {r:.2f}×" for w, r in zip(WAYS, ratios, strict=True))
            against(f"`{name}`", measured, "≤ 1.1×", max(ratios) <= 1.1)

        heading(f"Every command, in ms: {' / '.join(files)}", "Command", *WAYS)
        for name, ways in runs.items():
            row(f"`{name}`", *(slash(times(run, ROUNDS)) if run else "" for run in ways))
