"""From launch to the usable page: the download, beside an installed `sawbones serve`."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from time import perf_counter

from playwright.sync_api import Browser, sync_playwright

from benchmarks.measuring import against, heading, ms, row, side_by_side
from tasks.app import THIS_SYSTEM
from tasks.environment import ROOT, requirements
from tests.browser import LAPTOP, launch
from tests.downloads.download import Computer, Download


def installed(folder: Path) -> Path:
    """As pip leaves it, with its bytecode compiled."""
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, folder], check=True)
    install = ["pip", "install", "--compile-bytecode", "--python", folder]
    subprocess.run([*uv, *install, "-r", requirements("run"), ROOT], check=True)
    return folder / ("Scripts" if os.name == "nt" else "bin") / "sawbones"


def with_a_party(folder: Path, program: Path, *words: str) -> Computer:
    folder.mkdir()
    computer = Computer([program], folder)
    computer.run("add", "Bran", "--hp", "40")
    computer.words += words
    return computer


def seconds_to_the_page(computer: Computer, chromium: Browser) -> float:
    with chromium.new_context(**LAPTOP) as context:
        page = context.new_page()
        start = perf_counter()
        with computer.start() as (_, link):
            page.goto(link, wait_until="commit")
            page.wait_for_function("() => document.body?.innerText.includes('Bran')")
            return perf_counter() - start


def run(folder: Path) -> None:
    subprocess.run([sys.executable, ROOT / "run.py", "build", "app"], stdout=sys.stderr, check=True)
    (app,) = Download(THIS_SYSTEM, folder / "unpacked").words
    computers = {
        "download": with_a_party(folder / "download", app),
        "serve": with_a_party(folder / "serve", installed(folder / "venv"), "serve", "--port=0"),
    }
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        runs = {name: partial(seconds_to_the_page, it, chromium) for name, it in computers.items()}
        times = side_by_side(runs, 9)
    ratio = times["download"] / times["serve"]
    heading("From launch to the usable page", "Start", "Measured", "Target")
    row("An installed `sawbones serve`", ms(times["serve"]), "")
    against("The download", f"{ms(times['download'])}, {ratio:.2f}×", "1.5×", ratio <= 1.5)
