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


def checks(kind: str) -> list[Command]:
    if kind == "web":
        return [eslint()]
    tools = Path(sys.executable).parent
    lines = ("ruff check", "ruff format --check", "mypy", "lint-imports --no-logo")
    return [[tools / tool, *words] for tool, *words in map(str.split, lines)]


if __name__ == "__main__":
    kinds = ["python", "web"]
    if not set(sys.argv[1:]) <= set(kinds):
        sys.exit(f"Lint everything, or one of: {', '.join(kinds)}.")
    commands = [command for kind in sys.argv[1:] or kinds for command in checks(kind)]
    sys.exit(max(subprocess.call(command, cwd=ROOT) != 0 for command in commands))
