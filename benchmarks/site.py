"""The site in Chromium, side by side with a page that only starts Pyodide, and with the server."""

import shutil
import time
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks import campaigns
from benchmarks.measuring import against, heading, ms, row, side_by_side
from benchmarks.screens import WATCH
from sawbones import Campaign
from sawbones.exchange.backup import backup, restore
from sawbones.model.commands import Add
from tasks.site import PYODIDE, build
from tests.browser import LAPTOP
from tests.server import Server
from tests.site.host import (
    NO_SERVICE_WORKER,
    PROMISE_TO_KEEP,
    launch_on_disk,
    visit,
    wait_until_kept_offline,
)
from tests.site.static_host import StaticHost

VISITS, HITS = 3, 30
WATCH_THE_START = """
new MutationObserver(() => {
  if (document.querySelector("#screen .line")) window.picturedIn ??= performance.now();
  if (document.body?.dataset.state === "live") window.liveIn ??= performance.now();
}).observe(document, { childList: true, subtree: true, attributeFilter: ["data-state"] });
"""
BARE = {
    "index.html": """<script>
      const worker = new Worker("worker.js", { type: "module" });
      worker.onmessage = () => (window.liveIn = performance.now());
    </script>""",
    "worker.js": """import { loadPyodide } from "./pyodide.mjs";
      postMessage((await loadPyodide()).runPython("1"));""",
}


def run(folder: Path) -> None:
    heading("In a browser alone", "What", "Measured", "Target")
    site, bare = build(folder / "site"), shutil.copytree(PYODIDE, folder / "bare")
    for name, text in BARE.items():
        (bare / name).write_text(text)
    new = _with_a_troll(campaigns.ready(folder / "site-new.sawbones"))
    old = _with_a_troll(shutil.copyfile(_ten_years(folder), folder / "site-old.sawbones"))
    with ExitStack() as stack:
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = stack.enter_context(launch_on_disk(chromium, folder / "profile", **LAPTOP))
        browser.add_init_script(PROMISE_TO_KEEP + WATCH + WATCH_THE_START)
        _first_visit(browser, site)
        # Each port is an origin, with storage of its own.
        urls = {"bare": stack.enter_context(StaticHost(bare, max_age=3600)).url}
        for name, file in {"new": new, "old": old}.items():
            urls[name] = stack.enter_context(StaticHost(site)).url
            with visit(browser, urls[name], file) as page:
                wait_until_kept_offline(page)
        _return_visits(browser, urls, old.stat().st_size)
        urls["server"] = stack.enter_context(Server(new)).links["gm_link"]
        _hits({name: visit(browser, urls[name]) for name in ("server", "new", "old")})


def _ten_years(folder: Path) -> Path:
    """The part `years` leaves one behind, if it has run."""
    if not (file := folder / "ten-years.sawbones").exists():
        with Campaign.in_memory(seed=2027) as played:
            campaigns.play(played, campaigns.TEN_YEARS_OF_ENTRIES)
            restore(backup(played), file).close()
    return file


def _with_a_troll(file: Path) -> Path:
    with Campaign.open(file) as campaign:
        campaign.do(Add("Troll", 999, monster=True))
    return file


def _first_visit(browser: BrowserContext, site: Path) -> None:
    with StaticHost(site, compress=True) as host, browser.new_page() as page:
        page.add_init_script(NO_SERVICE_WORKER)
        page.goto(host.url)
        page.wait_for_function("() => window.liveIn", timeout=120_000)
        size = sum(size for _, size in host.sent) / 1e6
        against("The first screen, with gzip", f"{size:.1f} MB", "< 9 MB", size < 9)
        host.sent.clear()
        with visit(browser, host.url) as again:
            wait_until_kept_offline(again)
        rest = sum(size for _, size in host.sent) / 1e6
        row("Fetched after it, for use offline", f"{rest:.1f} MB", "")


def _return_visits(browser: BrowserContext, urls: dict[str, str], old_bytes: int) -> None:
    pictured = []

    def start(url: str) -> float:
        with browser.new_page() as page:
            page.goto(url)
            page.wait_for_function("() => window.liveIn", polling=200, timeout=120_000)
            if url == urls["new"]:
                pictured.append(page.evaluate("window.picturedIn") / 1000)
            return page.evaluate("window.liveIn") / 1000

    taken = side_by_side({name: lambda u=url: start(u) for name, url in urls.items()}, VISITS)
    row("A page that only starts Pyodide", ms(taken["bare"]), "")
    row("A return visit shows the party", ms(sorted(pictured)[len(pictured) // 2]), "")
    for what, name in [
        ("It takes commands", "new"),
        (f"The same after ten years of play ({old_bytes / 1e6:.0f} MB)", "old"),
    ]:
        ratio = taken[name] / taken["bare"]
        against(what, f"{ms(taken[name])}, {ratio:.2f}×", "≤ 1.25× Pyodide", ratio <= 1.25)


def _hit(gm: Page) -> float:
    gm.bring_to_front()
    gm.get_by_label("Pick Troll").click()
    gm.keyboard.type("1")
    time.sleep(0.05)
    gm.keyboard.down("Enter")
    time.sleep(0.1)
    gm.keyboard.up("Enter")
    gm.wait_for_function("() => window.drawnAt > window.pressedAt")
    return gm.evaluate("window.drawnAt - window.pressedAt") / 1000


def _hits(pages: dict[str, Page]) -> None:
    taken = side_by_side({name: lambda p=page: _hit(p) for name, page in pages.items()}, HITS)
    row("From Enter to a hit saved and drawn, through the server", ms(taken["server"]), "")
    for what, name, beside, most, target in [
        ("The same on the site", "new", "server", 1, "≤ 1× the server"),
        ("The same after ten years of play", "old", "new", 1.5, "≤ 1.5× a new campaign"),
    ]:
        ratio = taken[name] / taken[beside]
        against(what, f"{ms(taken[name])}, {ratio:.2f}×", target, ratio <= most)
