"""The live table in Chromium, with eight screens open on loopback."""

import time
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measuring import against, heading, ms
from benchmarks.peers import SAWBONES, process
from sawbones import Campaign, sample
from sawbones.model.commands import Hit, Injure, Set
from tests.browser import LAPTOP, PHONE, launch
from tests.server import Server

# All pages share the machine's wall clock, so each notes for itself when it was redrawn.
WATCH = """
window.drawnAt = 0;
new MutationObserver((changes) => {
  if (document.querySelector(".band")) window.loadedIn ??= performance.now();
  if (changes.some((change) => change.target.closest?.(".log"))) window.drawnAt = Date.now();
}).observe(document, { childList: true, subtree: true });
addEventListener("click", () => (window.tappedAt = Date.now()), true);
"""
TAPS = 40


def open_screen(browser: Browser, link: str, device: dict) -> Page:
    page = browser.new_context(**device).new_page()
    page.add_init_script(WATCH)
    page.goto(link)
    page.wait_for_selector(".band")
    return page


def run(folder: Path) -> None:
    heading("The live table, with eight screens", "What", "Measured", "Target")
    file = folder / "live.sawbones"
    with Campaign.create(file) as campaign:
        for command in (*sample.PARTY, *sample.MONSTERS, Set("Bran", "max-hp", 900)):
            campaign.do(command)
        # The wound puts odds on the screens, and NumPy in the server.
        for command in (Set("Bran", "hp", 900), Injure("Ulf", 14), Hit("Wren", 99)):
            campaign.do(command)
    with Server(file) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        _first_load(browser, server)
        screens = [open_screen(browser, server.links["gm_link"], LAPTOP)]
        screens += [open_screen(browser, server.links["player_link"], PHONE) for _ in range(7)]
        for phone, pc in zip(screens[1:], sample.PARTY, strict=False):
            phone.get_by_role("button", name=pc.name).click()
            phone.wait_for_selector(".hero")
        _taps(screens)
        _command_line(screens, file)
        _footprint(psutil.Process(server.process.pid))


def _first_load(browser: Browser, server: Server) -> None:
    page = browser.new_context(**LAPTOP).new_page()
    network, sizes = page.context.new_cdp_session(page), []
    network.send("Network.enable")
    network.on("Network.dataReceived", lambda event: sizes.append(event["dataLength"]))
    network.on(
        "Network.responseReceived", lambda e: sizes.append(e["response"]["encodedDataLength"])
    )
    page.goto(server.links["gm_link"])
    page.wait_for_selector(".odds:not(:empty)")
    page.context.close()
    size = sum(sizes) / 1000
    against("The GM's first page load, headers and all", f"{size:.0f} KB", "< 100 KB", size < 100)


def _last_drawn(screens: list[Page], after: float) -> float:
    time.sleep(0.25)
    for screen in screens:
        screen.wait_for_function("after => window.drawnAt >= after", arg=after)
    return max(screen.evaluate("window.drawnAt") for screen in screens)


def _taps(screens: list[Page]) -> None:
    phone, delays = screens[1], []
    for number in range(TAPS):
        phone.get_by_label("Amount for Bran").fill(str(number % 9 + 1))
        phone.evaluate("setTimeout(() => document.querySelector('[data-key=hit]').click(), 100)")
        time.sleep(0.15)
        tapped = phone.evaluate("window.tappedAt")
        delays.append((_last_drawn(screens, tapped) - tapped) / 1000)
    delay = median(delays)
    against("From a tap to the last screen's update", ms(delay), "< 50 ms", delay < 0.05)


def _command_line(screens: list[Page], file: Path) -> None:
    from_save, from_start = [], []
    for _ in range(TAPS // 2):
        started = time.time() * 1000
        process(SAWBONES, "hit", "Bran", "1", "--json", "--campaign", file)
        drawn = _last_drawn(screens, started)
        from_save.append(drawn / 1000 - file.stat().st_mtime)
        from_start.append((drawn - started) / 1000)
    delay = median(from_save)
    measured = f"{ms(delay)} ({ms(median(from_start))} from the process's start)"
    against("From the command line's save to the last screen's", measured, "< 100 ms", delay < 0.1)


def _footprint(server: psutil.Process) -> None:
    idle = server.cpu_percent(interval=20)
    memory = server.memory_info().rss / 1e6
    against("The server's memory after that", f"{memory:.0f} MB", "< 80 MB", memory < 80)
    against("Its share of a core when idle", f"{idle:.1f}%", "< 2%", idle < 2)
