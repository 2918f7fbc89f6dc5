"""Lets a second start find the table that is running, without asking anything of a port.

The running table holds a lock, which the system lifts however the process ends. While it is held,
the link beside it is that table's own, so the GM's token never goes to whoever took the port since.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Self

_LONGEST_START_SECONDS = 60


class RunningTable:
    """Enter it before starting a server. Other starts then wait until this one is published.

    In a folder that cannot be written to, each start is on its own.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "running"
        self._link = self._folder / "link.txt"
        self._starting, self._running = ExitStack(), ExitStack()
        self._is_first = False
        self.other_link: str | None = None
        """The GM's link to a table that was running already."""

    def __enter__(self) -> Self:
        with suppress(OSError, sqlite3.Error), ExitStack() as starting:
            # Other accounts on the machine must not read the link.
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            starting.enter_context(_lock(self._folder / "starting.lock", _LONGEST_START_SECONDS))
            try:
                self._running.enter_context(_lock(self._folder / "running.lock", 0))
            except sqlite3.OperationalError:
                self.other_link = self._link.read_text(encoding="utf-8") or None
            else:
                self._link.write_bytes(b"")
                self._starting, self._is_first = starting.pop_all(), True
        return self

    def publish(self, gm_link: str) -> None:
        with self._starting, suppress(OSError):
            if self._is_first:
                self._link.write_text(gm_link, encoding="utf-8")

    def withdraw(self) -> None:
        """To be called before the port is given up."""
        self._running.close()

    def __exit__(self, *exception: object) -> None:
        self._running.close()
        self._starting.close()


@contextmanager
def _lock(file: Path, wait: float) -> Iterator[None]:
    """SQLite's locks work alike on every system."""
    with closing(sqlite3.connect(file, timeout=wait, isolation_level=None)) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield
