"""An archive from dist/, unpacked and started as on a computer that has no Python."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from importlib.metadata import version

from tasks import wine
from tasks.app import THIS_SYSTEM
from tasks.environment import DIST

PROGRAMS = {
    "linux": "sawbones",
    "macos": "Sawbones.app/Contents/MacOS/Sawbones",
    "windows": "Sawbones.exe",
}


class Download:
    def __init__(self, system, into):
        archives = list(DIST.glob(f"sawbones-{version('sawbones')}-{system}-*"))
        assert archives, f"Build the download for {system} first, with `run.py build`."
        only_data = {} if system == "windows" else {"filter": "data"}
        shutil.unpack_archive(archives[0], into, **only_data)
        self.folder = into / "Sawbones"
        self.words, self.variables = [self.folder / PROGRAMS[system]], {}
        if system != THIS_SYSTEM:
            wine.add_missing_library()
            shutil.copy(self.folder / "_internal/ucrtbase.dll", self.folder)
            self.words.insert(0, wine.wine())
            # Wine's own scripts need this system's path. The program is given Windows' instead.
            self.variables = wine.environment() | {"PATH": "/usr/bin:/bin", "BROWSER": ""}


class Computer:
    """Has a home for campaigns, and a browser that only notes the links that it is sent."""

    def __init__(self, words, folder, variables=None):
        self.words, self.folder, self._links = words, folder, folder / "links.txt"
        self._links.touch()
        self._seen = 0
        programs = folder / "programs"
        programs.mkdir()
        if os.name == "nt":
            browser = programs / "browser.bat"
            browser.write_text(f'@echo %*>> "{self._links}"\n')
        else:
            # A real browser would break on the libraries that the app carries.
            browser = programs / "xdg-open"
            browser.write_text(f'#!/bin/sh\necho "$LD_LIBRARY_PATH$1" >> "{self._links}"\n')
            browser.chmod(0o755)
        kept = ("HOME", "LANG", "SYSTEMROOT", "TEMP", "TMP", "USERPROFILE")
        self.env = {name: os.environ[name] for name in kept if name in os.environ}
        self.env |= {"SAWBONES_HOME": str(folder / "home"), "BROWSER": str(browser)}
        self.env |= variables or {}
        self.env["PATH"] = os.pathsep.join(filter(None, [str(programs), self.env.get("PATH")]))

    def run(self, *words):
        done = subprocess.run(
            [*self.words, *words], cwd=self.folder, env=self.env, input=b"", capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode()

    @contextmanager
    def start(self):
        """A double click. Gives the process, and the link that it opened."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(self.words, cwd=self.folder, env=self.env, **pipes) as process:
            try:
                yield process, self._next_link(process)
            finally:
                process.kill()

    def _next_link(self, process):
        deadline = time.monotonic() + 120
        while len(links := self._links.read_text().split("\n")[:-1]) == self._seen:
            assert not process.poll(), process.stderr.read().decode(errors="replace")
            assert time.monotonic() < deadline, "No page was opened."
            time.sleep(0.002)
        self._seen += 1
        return links[self._seen - 1].strip()
