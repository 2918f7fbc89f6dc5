"""Medians of interleaved runs, and the report that they go into."""

from collections.abc import Callable, Iterable, Mapping
from statistics import median
from time import perf_counter

missed: list[str] = []


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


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


def slash(times: Iterable[float]) -> str:
    return " / ".join(ms(taken).removesuffix(" ms") for taken in times)
