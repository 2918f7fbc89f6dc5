"""The dialogs that seat the players, and the list from which a phone picks its characters."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from sawbones.access import Actor
from sawbones.model.character import Character
from sawbones.page import seats
from sawbones.page.sharing import Sharing
from sawbones.page.snapshot import Snapshot
from sawbones.page.views.asked import Asked
from sawbones.page.views.drawing import draw


class _Choice(Struct, frozen=True):
    name: str
    level: int
    is_hireling: bool
    held_by: Literal["nobody", "this phone", "another"]
    asking_as: int | None
    """This phone's number, while it waits for the GM."""


class _Seat(Struct, frozen=True):
    name: str
    is_held: bool
    shares_with: list[str]
    other_phones: list[str]
    """Each by its first character."""


def phones(asked: Asked) -> str:
    keys, party = asked.snapshot.keys, asked.party
    sharing: Sharing = asked.host.server.sharing()
    held = seats.phones(keys, party)
    pcs = [c.name for c in party.characters if not c.monster and (c.is_alive or keys.holder(c.id))]
    fragment = f"#join={keys.player}"
    link = sharing.players_url and f"{sharing.players_url}/{fragment}"
    return draw(
        "dialogs/phones.html",
        sharing=sharing,
        link=link,
        code=link and _qr_code(link),
        local_link=fragment,
        asking=seats.asking(keys, party),
        seats=[_seat(name, held) for name in pcs],
    )


def claim(asked: Asked) -> str:
    return draw("dialogs/claim.html", choices=_choices(asked.snapshot, asked.actor))


def claims(snapshot: Snapshot, actor: Actor) -> str:
    return draw("picker.html", choices=_choices(snapshot, actor))


def _seat(name: str, phones: list[tuple[str, ...]]) -> _Seat:
    own = next((names for names in phones if name in names), ())
    others = [names[0] for names in phones if names != own]
    return _Seat(name, bool(own), [other for other in own if other != name], others)


def _choices(snapshot: Snapshot, actor: Actor) -> list[_Choice]:
    keys, party = snapshot.keys, snapshot.party(actor)
    waiting = (each for each in seats.asking(keys, party) if each.phone == actor.key)
    numbers = {name: each.number for each in waiting for name in each.names}

    def choice(c: Character) -> _Choice:
        if c.id in actor.characters:
            return _Choice(c.name, c.level, c.hireling, "this phone", None)
        held_by: Literal["another", "nobody"] = "another" if keys.holder(c.id) else "nobody"
        return _Choice(c.name, c.level, c.hireling, held_by, numbers.get(c.name))

    pcs = (c for c in party.characters if not c.monster)
    return [choice(c) for c in pcs if c.is_alive or c.id in actor.characters]


@lru_cache(maxsize=4)
def _qr_code(link: str) -> str:
    import segno

    return segno.make(link).svg_inline(omitsize=True, light="#fff")
