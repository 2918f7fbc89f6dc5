"""Sets scenes and reads the state behind a page, whether a server or the browser hosts it."""

import msgspec
from msgspec.structs import replace

from sawbones import Campaign
from sawbones.model.commands import command_from


class Game:
    """A host gives `campaign()`, whose changes reach the page, and `open(context)`."""

    def campaign(self):
        raise NotImplementedError

    def open(self, context):
        raise NotImplementedError

    def do(self, command, dice=(), **fields):
        with self.campaign() as campaign:
            result = campaign.do(command_from({"command": command, **fields}), dice=dice)
        return msgspec.to_builtins(result.entry)

    def settings(self, own_dice=(), **switches):
        with self.campaign() as campaign, campaign.transaction(write=True) as database:
            ids = frozenset(c.id for c in campaign.party().characters if c.name in own_dice)
            database.write("settings", replace(campaign.settings(), own_dice=ids, **switches))

    def status(self):
        with self.campaign() as campaign:
            return msgspec.json.decode(msgspec.json.encode(campaign.status()))

    def log(self, limit=20):
        with self.campaign() as campaign:
            return msgspec.json.decode(msgspec.json.encode(campaign.log(limit=limit)))

    def __getitem__(self, name):
        return next(c for c in self.status()["characters"] if c["name"] == name)


class ServedGame(Game):
    def __init__(self, server):
        self.server, self.url = server, server.url

    def campaign(self):
        return Campaign.open(self.server.file)

    def open(self, context):
        page = context.new_page()
        page.goto(self.server.links["gm_link"])
        return page
