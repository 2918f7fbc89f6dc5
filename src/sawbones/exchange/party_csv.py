"""The living party as a CSV file that `import` reads back."""

import csv
import io

from sawbones.exchange.cells import guarded
from sawbones.model.party import Party
from sawbones.model.terms import ATTRIBUTES
from sawbones.present.status import status
from sawbones.present.views import CharacterStatus

TEMPLATE = (
    b"Name,Level,HP,Max HP,Str,Dex,Con,Int,Perc,Will,Cha,Luck,Rerolls,Abilities,Spells,Hireling\r\n"
    b"Bran,4,,40,15,10,13,10,10,12,10,,,Adaptable:4,,\r\n"
    b"Isolde,3,9,14,8,12,10,16,11,15,13,,,,level 1: 3; level 2: 1,\r\n"
)
MONSTER_TEMPLATE = (
    b"Monster,HP,Count,Encounter,When Staggered\r\n"
    b"Goblin,1d8,2d6,Goblin camp,\r\n"
    b"Ogre,34,1,Goblin camp,Flies into a rage\r\n"
    b"Bog Wight,3d8,,,\r\n"
)


def party_csv(party: Party) -> bytes:
    living = [c for c in status(party).in_full() if c.kind == "pc" and c.state != "dead"]
    lowered = [a for a in ATTRIBUTES if any(c.attributes[a] < c.base_attributes[a] for c in living)]
    text = io.StringIO()
    writer = csv.writer(text)
    pools = ["HP", "Max HP", "Luck", "Max Luck", "Rerolls", "Max Rerolls"]
    scores = [a.title() for a in ATTRIBUTES] + [f"Max {a.title()}" for a in lowered]
    writer.writerow(["Name", "Level", *pools, *scores, "Abilities", "Hireling", "When Staggered"])
    for c in living:
        writer.writerow(
            [
                guarded(c.name),
                *(c.level, c.hp, c.base_hp, c.luck, c.max_luck, c.rerolls, c.max_rerolls),
                *(max(1, score) for score in c.attributes.values()),
                *(c.base_attributes[a] for a in lowered),
                guarded(_abilities(c)),
                "yes" if c.hireling else "no",
                guarded(c.when_staggered),
            ]
        )
    # Without the byte order mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def _abilities(character: CharacterStatus) -> str:
    return " ".join(f"{name}: {u.left} of {u.max};" for name, u in character.abilities.items())
