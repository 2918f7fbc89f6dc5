"""The checkout's folders, and the tools that tasks set up inside it."""

import compileall
import os
import shutil
import sqlite3
import subprocess
import sys
import venv
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DIST = ROOT / "dist"
TOOLS = ROOT / ".venv"
_LONGEST_SET_UP_SECONDS = 3600


class StepFailed(SystemExit):
    pass


def run(*words: str | Path, cwd: Path = ROOT, env: Mapping[str, str] | None = None) -> None:
    """Runs a step of a task, and ends the task if it fails. `env` adds to the environment."""
    if subprocess.call(words, cwd=cwd, env={**os.environ, **(env or {})}, stdout=sys.stderr):
        raise StepFailed(f"{Path(words[0]).name} failed, as it says above.")


def program(name: str, way_to_get_it: str) -> str:
    return shutil.which(name) or sys.exit(f"This needs {name}. {way_to_get_it}")


def set_up_once(folder: Path, inputs: bytes, set_up: Callable[[], None]) -> None:
    """Fills `folder` anew, unless it was last filled to the end from the same inputs.

    Of several processes that need it at once, one fills it and the others wait.
    """
    stamp, wanted = folder / "installed", os.fsencode(folder) + inputs
    with _lock(TOOLS / f"{folder.name}.lock"):
        if stamp.exists() and stamp.read_bytes() == wanted:
            return
        print("Setting up. This needs the internet, and happens once.", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        try:
            set_up()
        except StepFailed:
            sys.exit("Setting up failed, as it says above. Check the connection, and try again.")
        stamp.write_bytes(wanted)


@contextmanager
def _lock(file: Path) -> Iterator[None]:
    """Nothing is installed yet, and SQLite's is the one lock that Python has on every system."""
    file.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(file, timeout=_LONGEST_SET_UP_SECONDS)) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield


def requirements(needs: str) -> Path:
    return ROOT / "requirements" / f"{needs}.txt"


def pins(needs: str) -> bytes:
    return requirements(needs).read_bytes() + (ROOT / "pyproject.toml").read_bytes()


def python_with(needs: str) -> Path:
    """The Python of a virtual environment with `requirements/NEEDS.txt` and Sawbones in it."""
    folder = TOOLS / f"{needs}-{sys.version_info.major}.{sys.version_info.minor}"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def install() -> None:
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        pip = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
        run(python, *pip, "-r", requirements(needs), "-e", ROOT)
        # As pip does for an ordinary install. Python may have been told not to cache bytecode.
        compileall.compile_dir(ROOT / "src", quiet=2)

    set_up_once(folder, os.fsencode(sys.base_prefix) + pins(needs), install)
    return python


def get_chromium(python: Path) -> None:
    """If this fails, the tests that need a browser say that they were skipped."""
    if subprocess.call([python, "-m", "tests.browser"], cwd=ROOT) == 0:
        return
    print("Getting Chromium for the page's tests.", file=sys.stderr)
    if shutil.which("apt-get") and os.geteuid() == 0:
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for words in (["update"], ["install", "-y", "chromium", "fonts-noto-core"]):
            subprocess.call(["apt-get", "-qq", *words], env=quietly, stdout=subprocess.DEVNULL)
    else:
        subprocess.call([python, "-m", "playwright", "install", "chromium"])
