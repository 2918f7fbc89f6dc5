"""One example of each command: as it is typed, as a struct, and what must come before it."""

from dataclasses import dataclass

from sawbones.model import commands as c


@dataclass(frozen=True)
class Move:
    typed: str
    command: c.Command
    after: tuple[c.Command, ...] = ()


_DOWN = (c.Set("Wren", "state", "down"),)
_HURT = (c.Hit(["Bran", "Wren", "Ulf"], 11), c.EndFight())
_ILL = (c.Afflict("Bran", "Fever", days=3),)

MOVES = (
    Move("hit Bran Goblin-2 2d6+3", c.Hit(["Bran", "Goblin-2"], "2d6+3")),
    Move("heal Bran 1d8", c.Heal("Bran", "1d8"), _HURT),
    Move("attempt Bran attack", c.Attempt("Bran", "attack")),
    Move("check Bran perc --for sight", c.Check("Bran", "perc", "sight")),
    Move("save Bran dex", c.Save("Bran", "dex")),
    Move("spend Bran luck", c.Spend("Bran", "luck")),
    Move("drain Bran str 1d4", c.Drain("Bran", "str", "1d4")),
    Move("end-fight", c.EndFight(), _HURT[:1]),
    Move("examine Wren", c.Examine("Wren"), _DOWN),
    Move("aid Wren", c.Aid("Wren"), (c.Set("Wren", "state", "dying"),)),
    Move("choose Bran hp", c.Choose("Bran", "hp"), (*_HURT, c.ShortRest("Bran", successes=2))),
    Move("kill Wren", c.Kill("Wren")),
    Move("revive Wren", c.Revive("Wren"), _DOWN),
    Move("injure Bran 14", c.Injure("Bran", 14)),
    Move("afflict Bran Fever --days 3", _ILL[0]),
    Move("cure Bran fiat Fever", c.Cure("Bran", "fiat", "Fever"), _ILL),
    Move("tend Bran", c.Tend("Bran"), (c.Injure("Bran", 14),)),
    Move("annotate Bran raging", c.Annotate("Bran", "raging"), _ILL),
    Move("short-rest Bran", c.ShortRest("Bran"), _HURT),
    Move("call-rest --roll", c.CallRest(roll=True), _HURT),
    Move("skip-rest Bran", c.SkipRest("Bran"), (*_HURT, c.CallRest())),
    Move("long-rest", c.LongRest(), _HURT),
    Move("wait 3 days", c.Wait(3, "days")),
    Move("add Orc --hp 9 --monster --count 4", c.Add("Orc", 9, monster=True, count=4)),
    Move("set Bran hp 12", c.Set("Bran", "hp", 12)),
    Move("level-up Bran --hp 7", c.LevelUp("Bran", 7)),
    Move("leave Bran --resting", c.Leave("Bran", resting=True)),
    Move("rejoin Bran", c.Rejoin("Bran"), (c.Leave("Bran"),)),
    Move("remove Goblin-1", c.Remove("Goblin-1")),
    Move("undo", c.Undo(), _HURT[:1]),
    Move("redo", c.Redo(), (*_HURT[:1], c.Undo())),
)

assert {move.command.verb() for move in MOVES} == {v for v, k in c.COMMANDS.items() if k.example}
