"""A GM and seven phones in Chromium on loopback, side by side with release 1.0.0."""

import io
import os
import subprocess
import tarfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import msgspec
import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measuring import against, heading, ms
from sawbones import sample
from sawbones.model.commands import Hit, Injure, Set
from tests.browser import LAPTOP, PHONE, launch
from tests.page.relay import Relay
from tests.server import SAWBONES, Server

RELEASE = "718e1f2"
HITS = 40
# The wound and the fall put odds on the screens.
SCENE = (
    *sample.PARTY,
    *sample.MONSTERS,
    Set("Bran", "max-hp", 900),
    Set("Bran", "hp", 900),
    Injure("Ulf", 14),
    Hit("Wren", 99),
)
# All pages share the machine's clock, so each notes for itself when its log changed.
WATCH = """
const now = () => performance.timeOrigin + performance.now();
new MutationObserver((changes) => {
  if (changes.some((change) => change.target.closest?.(".log"))) window.drawnAt = now();
}).observe(document, { childList: true, subtree: true });
addEventListener("keydown", () => (window.pressedAt = now()), true);
"""


def run(folder: Path) -> None:
    heading("A GM and seven phones", "What", "Measured", "Target")
    with ExitStack() as stack:
        ours = stack.enter_context(_serve(folder / "live.sawbones", dict(os.environ)))
        released = stack.enter_context(_serve(folder / "released.sawbones", _released(folder)))
        browser = launch(stack.enter_context(sync_playwright()))
        for server in (ours, released):
            for command in SCENE:
                server.post("/api/commands", **msgspec.to_builtins(command)).raise_for_status()
        _on_the_wire(browser, ours)
        screens, released_screens = _seat(browser, ours), _seat(browser, released)
        _hits(screens, released_screens)
        for screen in released_screens:
            screen.close()
        _command_line(screens, ours.file)
        _footprint(psutil.Process(ours.process.pid))


def _serve(file: Path, env: dict[str, str]) -> Server:
    subprocess.check_output([*SAWBONES, "new", str(file)], env=env)
    return Server(file, env=env)


def _released(folder: Path) -> dict[str, str]:
    """An environment in which Python finds the release's source first."""
    words = ["git", "-C", str(Path(__file__).parents[1]), "archive", RELEASE, "src"]
    with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(words))) as archive:
        archive.extractall(folder / "released", filter="data")
    return os.environ | {"PYTHONPATH": str(folder / "released" / "src")}


def _open(browser: Browser, link: str, device: dict) -> Page:
    page = browser.new_context(**device).new_page()
    page.add_init_script(WATCH)
    page.goto(link)
    page.wait_for_selector(".log", state="attached")
    return page


def _seat(browser: Browser, server: Server) -> list[Page]:
    phones = [_open(browser, server.links["player_link"], PHONE) for _ in range(7)]
    for phone, pc in zip(phones, sample.PARTY, strict=False):
        phone.get_by_role("button", name=pc.name).click()
        phone.wait_for_selector(".hero")
    return [_open(browser, server.links["gm_link"], LAPTOP), *phones]


def _drawn_after(screens: list[Page], after: float) -> list[float]:
    for screen in screens:
        while screen.evaluate("window.drawnAt ?? 0") < after:
            time.sleep(0.02)
    return [(screen.evaluate("window.drawnAt") - after) / 1000 for screen in screens]


def _hit(screens: list[Page], amount: int) -> list[float]:
    """The seconds from Enter to each screen, with the machine at rest before and during."""
    gm = screens[0]
    gm.keyboard.type(f"a{amount}")
    time.sleep(0.1)
    gm.keyboard.down("Enter")
    time.sleep(0.2)
    gm.keyboard.up("Enter")
    return _drawn_after(screens, gm.evaluate("window.pressedAt"))


def _hits(ours: list[Page], released: list[Page]) -> None:
    rounds = [(_hit(ours, n % 9 + 1), _hit(released, n % 9 + 1)) for n in range(HITS)]
    for what, screens, share, target in (
        ("the GM's own screen", slice(1), 1 / 3, "a third"),
        ("the last phone", slice(1, None), 1 / 2, "half"),
    ):
        now, before = (median(max(hits[side][screens]) for hits in rounds) for side in (0, 1))
        measured = f"{ms(now)}, to 1.0.0's {ms(before)}: {now / before:.2f}×"
        against(f"From Enter to {what}", measured, f"{target} of 1.0.0's", now <= share * before)


def _on_the_wire(browser: Browser, server: Server) -> None:
    """All the bytes that reach a page are counted: headers, frames, odds and beats."""
    with Relay(server.port) as to_gm, Relay(server.port) as to_phone:
        gm = _open(browser, to_gm.link(server.links["gm_link"]), LAPTOP)
        time.sleep(1)
        size = to_gm.received / 1000
        against("The GM's first load", f"{size:.0f} KB", "< 100 KB", size < 100)
        phone = _open(browser, to_phone.link(server.links["player_link"]), PHONE)
        phone.get_by_role("button", name="Bran").click()
        phone.wait_for_selector(".hero")
        sizes = []
        for amount in range(1, 10):
            before = to_gm.received, to_phone.received
            _hit([gm, phone], amount)
            sizes.append((to_gm.received - before[0], to_phone.received - before[1]))
        for side, (who, most) in enumerate((("the GM", 2), ("the phone of the one hit", 1))):
            size = max(hit[side] for hit in sizes) / 1000
            against(
                f"The most that a hit sends {who}", f"{size:.2f} KB", f"< {most} KB", size < most
            )
        gm.close()
        phone.close()
    server.post("/api/seats", name="Bran").raise_for_status()


def _command_line(screens: list[Page], file: Path) -> None:
    delays = []
    for _ in range(10):
        subprocess.check_output([*SAWBONES, "hit", "Bran", "1", "--campaign", str(file)])
        time.sleep(0.2)
        delays.append(max(_drawn_after(screens, file.stat().st_mtime * 1000)))
    delay = median(delays)
    against("From the command line's save to the last screen", ms(delay), "< 100 ms", delay < 0.1)


def _footprint(server: psutil.Process) -> None:
    idle = server.cpu_percent(interval=8)
    memory = server.memory_info().rss / 1e6
    against("The server's memory after that", f"{memory:.0f} MB", "< 80 MB", memory < 80)
    against("Its share of a core when idle", f"{idle:.1f}%", "< 2%", idle < 2)
