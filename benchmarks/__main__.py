"""Prints the figures as Markdown, and fails if a target is missed. Name parts to run only those."""

import compileall
import os
import platform
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import missed

PARTS = ("peers", "library", "everyday", "commands", "years", "screens", "site", "launch")

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part called {unknown.pop()}. Choose from: {', '.join(PARTS)}.")
print(f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores,", end=" ")
print(f"Python {platform.python_version()}")
# The peers' bytecode was compiled when they were installed, so ours must not be stale.
compileall.compile_dir(Path(__file__).parents[1] / "src", quiet=2)
with TemporaryDirectory() as folder:
    os.environ["SAWBONES_HOME"] = folder
    os.environ.pop("SAWBONES_CAMPAIGN", None)
    for part in sys.argv[1:] or PARTS:
        import_module(f"benchmarks.{part}").run(Path(folder))
sys.exit(f"\nMissed: {'; '.join(missed)}" if missed else 0)
