"""The party that the demo plays with."""

from sawbones.model.commands import Add

PARTY = (
    Add("Bran", 40, level=4, str=15, con=13, will=12, abilities={"Adaptable": 4}),
    Add("Wren", 24, level=3, dex=16, con=9, perc=14, will=11, abilities={"Tricks": 3}),
    Add("Isolde", 17, level=3, str=8, int=16, will=15, cha=13, spells={1: 3, 2: 1}),
    Add("Ulf", 46, level=4, str=17, con=16, int=8, will=9, abilities={"Rage": 4}),
    Add("Pip", 9, dex=12, con=11, hireling=True),
)
MONSTERS = (
    Add("Goblin", 7, monster=True, count=4),
    Add("Ogre", 34, level=4, monster=True),
    Add("Lurker", 22, level=3, monster=True, hidden=True),
)
ENCOUNTERS = (
    Add("Ghoul", "2d8", count="1d4+1", encounter="The crypt"),
    Add("Wight", 30, level=4, when_staggered="It shrieks for more ghouls.", encounter="The crypt"),
    Add("Wolf", "2d8+2", count="2d4", encounter="Wolves on the road"),
)
