"""`run.py lint`: every check, or with `python` or `web` only those."""

import subprocess
import sys
from pathlib import Path

from tasks.environment import ROOT, program, run, set_up_once

Command = list[str | Path]


def eslint() -> Command:
    node, npm = (program(name, "Get Node.js 20.19 or newer.") for name in ("node", "npm"))
    modules = ROOT / "node_modules"
    pins = (ROOT / "package-lock.json").read_bytes()
    set_up_once(modules, pins, lambda: run(npm, "ci", "--ignore-scripts", "--loglevel=error"))
    return [node, modules / "eslint/bin/eslint.js", "--max-warnings=0"]


def python_checks() -> list[Command]:
    tools = Path(sys.executable).parent
    checks = ("ruff check", "ruff format --check", "mypy", "lint-imports --no-logo")
    return [[tools / tool, *words] for tool, *words in map(str.split, checks)]


if __name__ == "__main__":
    kinds = {"python": python_checks, "web": lambda: [eslint()]}
    if not set(sys.argv[1:]) <= set(kinds):
        sys.exit(f"Lint everything, or one of: {', '.join(kinds)}.")
    checks = [check for kind in sys.argv[1:] or kinds for check in kinds[kind]()]
    sys.exit(max(subprocess.call(check, cwd=ROOT) != 0 for check in checks))
