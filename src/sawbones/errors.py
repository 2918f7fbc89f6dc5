"""Every way in which Sawbones says no. Whichever is raised, nothing has changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar, Protocol


class Remedy(Protocol):
    """One of `sawbones.commands`."""

    label: ClassVar[str]

    def words(self) -> tuple[str, ...]: ...


class SawbonesError(Exception):
    """The family. `remedy` is a command that clears the way, if there is one.

    `fix` is what to type at a terminal: the remedy's words, or others that only a terminal has.
    """

    def __init__(self, reason: str, *fix: str, remedy: Remedy | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.remedy = remedy
        self.fix = remedy.words() if remedy else fix


class BadInput(SawbonesError):
    """A name, a number or a file makes no sense, or is past a limit."""


class UnknownName(BadInput):
    """Nothing goes by the name that was typed."""

    def __init__(self, reason: str, typed: str) -> None:
        super().__init__(reason)
        self.typed = typed


class Refused(SawbonesError):
    """The rules forbid this move right now."""


class Forbidden(SawbonesError):
    """This player may not do that."""


class StorageError(SawbonesError):
    """The campaign file cannot be read or written."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Bad input that is found inside says where it stands."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from None


def quoted(text: object) -> str:
    """Echo what a user gave: short, on one line, and with no control characters."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")
