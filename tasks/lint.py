"""`run.py lint`: every check, or with `python` or `web` only that language's."""

import subprocess
import sys
from pathlib import Path

from tasks.environment import ROOT, program, run, set_up_once


def python_checks() -> list[list[str | Path]]:
    tools = Path(sys.executable).parent
    checks = ("ruff check", "ruff format --check", "mypy", "lint-imports --no-logo")
    return [[tools / tool, *words] for tool, *words in map(str.split, checks)]


def web_checks() -> list[list[str | Path]]:
    node, npm = (program(name, "Get Node.js 20.19 or newer.") for name in ("node", "npm"))
    modules = ROOT / "node_modules"
    pins = (ROOT / "package-lock.json").read_bytes()
    set_up_once(modules, pins, lambda: run(npm, "ci", "--ignore-scripts", "--loglevel=error"))
    return [[node, modules / "eslint/bin/eslint.js", "--max-warnings=0"]]


if __name__ == "__main__":
    languages = {"python": python_checks, "web": web_checks}
    if not set(sys.argv[1:]) <= set(languages):
        sys.exit(f"Lint everything, or one of: {', '.join(languages)}.")
    checks = [check for name in sys.argv[1:] or languages for check in languages[name]()]
    sys.exit(any([subprocess.call(check, cwd=ROOT) for check in checks]))  # noqa: C419
