"""Picks the task, and runs it in the environment that it needs."""

import os
import subprocess
import sys

from tasks.environment import ROOT, get_chromium, python_with

BUILDS = ("app", "windows", "site")


def main(words: list[str]) -> int:
    match words:
        case ["test", "--windows", *rest]:
            return _module("dev", "tasks.wine", "-m", "pytest", *rest)
        case ["test", "--lowest", *rest]:
            return _test("lowest", rest)
        case ["test", *rest]:
            return _test("dev", rest)
        case ["bench", *rest]:
            get_chromium(python_with("bench"))
            return _module("bench", "benchmarks", *rest)
        case ["lint", *rest]:
            return _module("dev", "tasks.lint", *rest)
        case ["build", what, *rest] if what in BUILDS:
            return _module("build", f"tasks.{what}", *rest)
        case ["build", *_]:
            sys.exit(f"Say what to build: {', '.join(BUILDS)}.")
        case _:
            return _sawbones(words or ["--help"])


def _test(needs: str, words: list[str]) -> int:
    get_chromium(python_with(needs))
    return _module(needs, "pytest", "-n", "auto", "--maxprocesses", "4", *words)


def _module(needs: str, *words: str) -> int:
    return subprocess.call([python_with(needs), "-m", *words], cwd=ROOT)


def _sawbones(words: list[str]) -> int:
    os.environ["SAWBONES_PROGRAM"] = f"{'py' if os.name == 'nt' else 'python3'} {sys.argv[0]}"
    command = [str(python_with("run")), "-m", "sawbones", *words]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)
