"""A campaign that tests can play as a table would: `table.hit("Wren", 7, dice=[...])`."""

from sawbones import Campaign, commands
from sawbones.rulesets.loading import house_rules


class Table:
    """Each command is a method that takes its struct's fields, and `dice`.

    Unless `loose`, the dice given must be exactly those that the rules ask for.
    """

    def __init__(self, rules="", *, loose=False, seed=0):
        self.campaign = Campaign.in_memory(house_rules(rules) if rules else None, seed=seed)
        self.loose = loose
        self.result = None

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.campaign.close()

    def __getattr__(self, verb):
        kind = commands.COMMANDS[verb.replace("_", "-")]

        def play(*args, dice=(), **fields):
            self.result = self.campaign.do(kind(*args, **fields), dice=dice, ask=not self.loose)
            return self

        return play

    def __getitem__(self, name):
        return self.status[name]

    @property
    def status(self):
        return self.campaign.status()

    @property
    def party(self):
        return self.campaign.party()

    @property
    def text(self):
        return self.result.entry.text

    def drop(self, name):
        """Brings a character to 0 HP in a fight, and ends it."""
        return self.hit(name, self[name].hp).end_fight()
