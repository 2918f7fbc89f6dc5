"""Every way in which Sawbones says no. Whichever is raised, nothing has changed."""


class SawbonesError(Exception):
    """The family. `fix` holds the words of a command that clears the way, if there is one."""

    def __init__(self, reason: str, *fix: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.fix = fix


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


def quoted(text: object) -> str:
    """Echo what a user gave: short, on one line, and with no control characters."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")
