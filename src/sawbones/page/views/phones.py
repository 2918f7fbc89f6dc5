"""The dialogs that seat the players."""

import segno

from sawbones.page.views.asked import Asked
from sawbones.page.views.screens import draw


def phones(asked: Asked) -> str:
    keys, party = asked.snapshot.keys, asked.party
    links = [f"{url}/#join={keys.player}" for url in getattr(asked.host, "lan_urls", ())]
    held = [[c.name for c in party.characters if c.id in ids] for ids in keys.phones.values()]
    return draw(
        "dialogs/phones.html",
        asked.snapshot,
        asked.actor,
        links=links,
        local_link=f"/#join={keys.player}",
        code=segno.make(links[0]).svg_inline(omitsize=True, light="#fff") if links else "",
        phones=list(filter(None, held)),
    )


def claim(asked: Asked) -> str:
    return draw("dialogs/claim.html", asked.snapshot, asked.actor)
