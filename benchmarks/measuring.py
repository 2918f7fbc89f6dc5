"""Medians of interleaved runs, and the report that they go into."""

import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from statistics import median
from time import perf_counter

SAWBONES = str(Path(sys.executable).with_name("sawbones"))
# A child's peak includes its parent's at the fork, so the parent must be small.
_PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], capture_output=True, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)

missed: list[str] = []


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def process(*words: object) -> float:
    return seconds(lambda: subprocess.run(list(map(str, words)), capture_output=True, check=True))


def peak_mb(*words: object) -> float:
    peak = int(subprocess.check_output([sys.executable, "-S", "-c", _PEAK, *map(str, words)]))
    return peak / 1e6 * (1 if sys.platform == "darwin" else 1024)


def side_by_side(runs: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """Each run reports its own seconds. They take turns, so that noise falls on all alike."""
    times: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(rounds + 1):
        for name, run in runs.items():
            times[name].append(run())
    return {name: median(taken[1:]) for name, taken in times.items()}


def timed(work: Callable[[], object], rounds: int) -> float:
    return side_by_side({"": lambda: seconds(work)}, rounds)[""]


def ms(taken: float) -> str:
    return f"{taken * 1000:.{0 if taken >= 0.01 else 1 if taken >= 0.001 else 3}f} ms"


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def against(what: str, measured: str, target: str, is_met: bool) -> None:
    row(what, measured, target if is_met else f"**missed:** {target}")
    if not is_met:
        missed.append(what)


def at_most(what: str, taken: float, usual: float, ratio: float) -> None:
    measured = f"{taken / usual:.2f}× ({ms(taken)} against {ms(usual)})"
    against(what, measured, f"≤ {ratio:g}×", taken <= ratio * usual)


def slash(times: Iterable[float]) -> str:
    return " / ".join(ms(taken).removesuffix(" ms") for taken in times)
