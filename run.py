"""Runs Sawbones from this checkout, setting up what it needs in a folder of its own.

python3 run.py demo     or any other Sawbones command
python3 run.py test     the tests; further words go to pytest
python3 run.py lint     ruff, mypy and the import contract
python3 run.py bench    the benchmarks
"""

from __future__ import annotations

import compileall
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent


def environment(needs: str) -> Path:
    """The Python of a virtual environment with `requirements/NEEDS.txt` and Sawbones in it."""
    folder = ROOT / ".venv" / f"{needs}-{sys.version_info.major}.{sys.version_info.minor}"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    requirements, stamp = ROOT / "requirements" / f"{needs}.txt", folder / "installed"
    wanted = os.fsencode(ROOT) + requirements.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    if not (stamp.exists() and stamp.read_bytes() == wanted):
        print("Setting up. This needs the internet, and happens once.", file=sys.stderr)
        venv.create(folder, with_pip=True, clear=True, symlinks=os.name != "nt")
        install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.call([*install, "-r", requirements, "-e", ROOT], stdout=sys.stderr):
            sys.exit("Setting up failed, as pip says above. Check the connection, and try again.")
        stamp.write_bytes(wanted)
        # As pip does for an ordinary install. Python may have been told not to cache bytecode.
        compileall.compile_dir(ROOT / "src", quiet=2)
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


def main(words: list[str]) -> int:
    task, *rest = words or ["--help"]
    if task in ("test", "bench"):
        python = environment("dev" if task == "test" else "bench")
        get_chromium(python)
        module = (
            ["pytest", "-n", "auto", "--maxprocesses", "4"] if task == "test" else ["benchmarks"]
        )
        return subprocess.call([python, "-m", *module, *rest], cwd=ROOT)
    if task == "lint":
        tools = environment("dev").parent
        checks = ("ruff check", "ruff format --check", "mypy --strict src", "lint-imports")
        commands = (check.split() for check in checks)
        return max(subprocess.call([tools / tool, *args], cwd=ROOT) for tool, *args in commands)
    python = environment("run")
    os.environ["SAWBONES_PROGRAM"] = f"{'py' if os.name == 'nt' else 'python3'} {sys.argv[0]}"
    command = [str(python), "-m", "sawbones", task, *rest]
    if os.name != "nt":
        os.execv(python, command)
    return subprocess.call(command)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Sawbones needs Python 3.11 or newer. Get it from python.org.")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
