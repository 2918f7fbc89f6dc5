"""The commands of an ordinary night: as they are typed, as structs, and what must come first."""

from dataclasses import dataclass

from sawbones.model import commands as c


@dataclass(frozen=True)
class Move:
    typed: str
    command: c.Command
    after: tuple[c.Command, ...] = ()


_HURT = (c.Hit(["Bran", "Wren", "Ulf"], 11), c.EndFight())

MOVES = (
    Move("hit Bran Goblin-2 2d6+3", c.Hit(["Bran", "Goblin-2"], "2d6+3")),
    Move("hit goblins 1d4 --half Goblin-1", c.Hit("goblins", "1d4", half="Goblin-1")),
    Move("add Orc --monster --hp 1d8 --count 7", c.Add("Orc", "1d8", monster=True, count=7)),
    Move("encounter Crypt", c.Encounter("Crypt")),
    Move("save party dex", c.Save("party", "dex")),
    Move("set goblins hidden yes", c.Set("goblins", "hidden", "yes")),
    Move(
        "heal Bran 1d8 --by Isolde --spend spell-1",
        c.Heal("Bran", "1d8", by="Isolde", spend="spell-1"),
        _HURT,
    ),
    Move("end-fight", c.EndFight(), _HURT[:1]),
    Move("undo", c.Undo(), _HURT[:1]),
    Move("examine Wren", c.Examine("Wren"), (c.Set("Wren", "state", "down"),)),
    Move("aid Wren", c.Aid("Wren"), (c.Set("Wren", "state", "dying"),)),
    Move("injure Bran 14", c.Injure("Bran", 14)),
    Move("short-rest Bran", c.ShortRest("Bran"), _HURT),
    Move("choose Bran hp", c.Choose("Bran", "hp"), (*_HURT, c.ShortRest("Bran", successes=2))),
    Move("long-rest", c.LongRest(), _HURT),
    Move("promote Tam", c.Promote("Tam")),
    Move(
        "rejoin Bran --rested",
        c.Rejoin("Bran", rested=True),
        (*_HURT, c.Leave("Bran"), c.Wait(2, "weeks")),
    ),
    Move("wait 2 months", c.Wait(2, "months")),
)
