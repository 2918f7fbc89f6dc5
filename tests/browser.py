"""Finds and starts Chromium. Run as a module, it exits with 1 if there is none."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def find_chromium(playwright):
    on_path = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    paths = [os.environ.get("CHROMIUM"), *on_path, playwright.chromium.executable_path]
    return next((path for path in paths if path and Path(path).exists()), None)


def launch(playwright):
    offline = ["--disable-quic", "--disable-background-networking", "--no-proxy-server"]
    # By this name loopback is an insecure context, as the table is for phones.
    offline.append("--host-resolver-rules=MAP table.test 127.0.0.1")
    return playwright.chromium.launch(
        executable_path=find_chromium(playwright), args=["--disable-gpu", *offline]
    )


if __name__ == "__main__":
    with sync_playwright() as playwright:
        found = find_chromium(playwright)
    sys.exit(0 if found else 1)
