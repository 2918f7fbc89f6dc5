"""What a page and the handler say to each other: one JSON object to a message."""

from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from sawbones import limits
from sawbones.errors import BadInput

Positive = Annotated[int, Meta(ge=1, lt=2**31)]
Id = Annotated[str, Meta(min_length=1, max_length=100)]


class _Message(Struct, frozen=True, kw_only=True):
    """Its tag is the `type` that the page sends."""


class Hello(_Message, frozen=True, tag="hello"):
    """Comes first, since any site may open a socket and only a token proves anything."""

    token: str = ""


class Chunk(_Message, frozen=True, tag="chunk"):
    """The next part of a file, for the request that follows."""

    data: bytes


class Watch(_Message, frozen=True, tag="watch"):
    """Names the dialog to keep up to date: none once it has closed, and again on a new line."""

    dialog: str = ""


class Request(_Message, frozen=True):
    """A message that gets an answer with its id."""

    id: Id


class Intent(Request, frozen=True, tag="intent"):
    """A change. It keeps its id however often it is sent, and counts once."""

    data: dict[str, Any] = {}
    to: str = ""
    """An action's name. Without one, `data` is a command."""
    at: float | None = None
    """When it was last asked for, by the handler's clock."""
    dice: Annotated[tuple[int, ...], Meta(max_length=limits.TYPED_DICE)] = ()
    roll_rest: bool = False


class Recheck(Request, frozen=True, tag="recheck"):
    """Asks whether a command still waits for its die. It never plays it."""

    intent: Intent


class Withdraw(Request, frozen=True, tag="withdraw"):
    """Cancels the intent with this id. If that has counted already, its answer comes instead."""


class Open(Request, frozen=True, tag="open"):
    dialog: str


class Preview(Request, frozen=True, tag="preview"):
    """Shows what the uploaded file would do."""

    preview: str


class Fetch(Request, frozen=True, tag="fetch"):
    file: str


class Odds(Request, frozen=True, tag="odds"):
    slots: list[str]


Message = Hello | Chunk | Watch | Intent | Recheck | Withdraw | Open | Preview | Fetch | Odds


class Die(Struct, frozen=True):
    sides: int
    prompt: str


class Offer(Struct, frozen=True):
    """A command that would clear the way."""

    label: str
    command: Any


class File(Struct, frozen=True):
    media_type: str
    content: bytes


class Answer(Struct, frozen=True, omit_defaults=True):
    id: str
    lines: tuple[str, ...] = ()
    entry: int | None = None
    refusal: str = ""
    offer: Offer | None = None
    is_stale: bool = False
    """It came too late to be played unasked."""
    is_withdrawn: bool = False
    die: Die | None = None
    html: str = ""
    file: File | None = None
    odds: dict[str, str] | None = None


class Update(Struct, omit_defaults=True):
    """An answer, if one is due, with all that has changed on the screen. Empty, it is a beat."""

    now: float
    answer: Answer | None = None
    parts: dict[str, str | None] = {}
    """HTML by element id, and None for a part that has gone."""
    opened: tuple[str, int] | None = None
    """With a campaign's first screen: its title, and the entry up to which nothing is news."""
    dialog: tuple[str, str | None] | None = None
    """The open dialog's path and new HTML, or None if its subject has gone."""
    banner: str | UnsetType = UNSET
    problem: str | UnsetType = UNSET
    is_locked: bool = False


_DECODER: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


def decode(text: str) -> Message:
    try:
        return _DECODER.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise BadInput("Sawbones could not read what this page sent. Reload the page.") from None


def encode(update: Update) -> str:
    return msgspec.json.encode(update).decode()
