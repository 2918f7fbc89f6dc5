"""What a page can see and change of the server around it. A page with no server has none of it."""

from typing import Annotated, Protocol

from msgspec import Meta, Struct


class Sharing(Struct, frozen=True):
    """How players can reach the table."""

    local_url: str
    lan: bool = False
    """Whether phones on this network can join."""
    addresses: dict[str, str] = {}
    """Where they can join, with each network adapter's name. The first is the one to show."""
    url: str = ""
    """The address of a tunnel or proxy, or nothing."""
    players_url: str = ""
    """Where the players' link leads. Nothing, if only this machine can reach the table."""
    reached: bool = False
    """Whether a phone has got through at that address."""


class ChangeSharing(Struct, frozen=True, forbid_unknown_fields=True):
    lan: bool | None = None
    address: Annotated[str, Meta(max_length=40)] | None = None
    url: Annotated[str, Meta(max_length=500)] | None = None


class ServerControls(Protocol):
    """For the GM alone."""

    def sharing(self) -> Sharing: ...

    def share(self, change: ChangeSharing) -> None:
        """Takes effect at once, and is remembered for the next start."""

    def quit(self) -> None:
        """Stops the server, once the answers that are under way have been sent."""
