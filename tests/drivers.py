"""Starts browsers for Selenium. Of Firefox and WebKit, Playwright drives only its own builds."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from selenium import webdriver

ENGINES = ("firefox", "webkit")
# Browsers trust all of loopback by address or as localhost, but by no other name.
INSECURE_HOST = "table.test"
CHROMIUM_HOSTS = (
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
)


def find(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"No {names[0]}.")


@contextmanager
def browser(engine, size=(1366, 768)):
    """A new browser with an empty profile, in which `INSECURE_HOST` is 127.0.0.1."""
    with ExitStack() as stack:
        start = {"chromium": _chromium, "firefox": _firefox, "webkit": _webkit}[engine]
        driver = stack.enter_context(start(stack))
        driver.set_window_size(*size)
        yield driver


def _chromium(stack):
    options = webdriver.ChromeOptions()
    options.binary_location = find("chromium", "chromium-browser", "google-chrome")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    for argument in ("--headless", "--disable-gpu", "--no-proxy-server", CHROMIUM_HOSTS, *as_root):
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(find("chromedriver")))


def _firefox(stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.localDomains", INSECURE_HOST)
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver")))


def _webkit(stack):
    folder = Path(stack.enter_context(TemporaryDirectory()))
    program = _with_own_hosts(find("WebKitWebDriver"), folder)
    display = stack.enter_context(_display())
    env = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
    env |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(program, env=env)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def _with_own_hosts(program, folder):
    """WebKit has no setting that maps a name, and nss_wrapper breaks on its threaded look-ups."""
    (folder / "hosts").write_text(f"127.0.0.1 {INSECURE_HOST} localhost\n")
    (folder / "nsswitch.conf").write_text("hosts: files\n")
    mounts = "; ".join(f'mount --bind "{file}" /etc/{file.name}' for file in folder.iterdir())
    apart = f"{find('unshare')} --map-root-user --mount"
    script = folder / "driver"
    script.write_text(
        f"""#!/bin/sh\nexec {apart} sh -ec '{mounts}; exec "$@"' - {program} "$@"\n"""
    )
    script.chmod(0o755)
    return str(script)


@contextmanager
def _display():
    words = [find("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
