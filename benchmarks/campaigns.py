"""The campaigns that are timed."""

from contextlib import suppress
from pathlib import Path
from random import Random

from sawbones import Campaign, SawbonesError, Status, sample
from sawbones.exchange.roster import read_roster
from sawbones.model import commands as c
from sawbones.model.terms import DAY

TEN_YEARS_OF_ENTRIES = 50_000
BESTIARY = 700


def bestiary() -> bytes:
    rows = (f"Beast {n},{n % 9 + 1}d8+2,1d4,Howls for its pack" for n in range(BESTIARY))
    return "\n".join(["Monster,HP,Count,When Staggered", *rows]).encode()


def ready(file: Path, *, goblins: int = 6, prepared: bool = False) -> Path:
    """The sample party and a hireling, with goblins on the table and a crypt prepared."""
    with Campaign.create(file, seed=2027) as campaign:
        if prepared:
            campaign.do(read_roster(bestiary(), "monsters.csv", campaign.party()).command)
        for command in (
            *sample.PARTY,
            c.Add("Tam", 6, hireling=True),
            c.Add("Goblin", 7, monster=True, count=goblins),
            c.Add("Ghoul", "2d8", count="2d4", encounter="Crypt"),
        ):
            campaign.do(command)
    return file


def play(campaign: Campaign, entries: int) -> None:
    """That many more entries of fights, falls and rests, at a pace of 5,000 a year."""
    chance = Random(1)
    for command in () if campaign.status().characters else sample.PARTY:
        campaign.do(command)
    status, latest = campaign.status(), campaign.last_entry()
    end = latest + entries
    while latest < end:
        is_behind = status.minutes < latest * 3650 * DAY / TEN_YEARS_OF_ENTRIES
        with suppress(SawbonesError):
            result = campaign.do(_next_move(status, chance, rest=is_behind))
            status, latest = result.status, result.entry.id


def _next_move(status: Status, chance: Random, *, rest: bool) -> c.Command:
    pcs = [pc for pc in status.in_full() if pc.kind == "pc"]
    pc = chance.choice(pcs)
    foes = [m.name for m in status.characters if m.kind == "monster" and m.state == "up"]
    if pc.pending:
        return c.Choose(pc.name, chance.choice(pc.pending.options))
    if pc.state == "dead":
        return c.Revive(pc.name)
    if foes:
        moves = [c.Hit(chance.choice(foes), "1d8+2")] * 3 + [c.Hit(pc.name, "1d6")] * 2
        return chance.choice([*moves, c.Attempt(pc.name, "attack"), c.Save(pc.name, "dex")])
    if status.in_fight:
        return c.EndFight()
    if due := [verb for verb in ("examine", "aid", "tend", "short-rest") if verb in pc.options]:
        return c.COMMANDS[due[0]](pc.name)
    if len(pc.injuries) > 3:
        return c.Cure(pc.name, "fiat", pc.injuries[0].id)
    if rest and chance.random() < 0.9:
        return c.LongRest(inn=True)
    return c.Add("Bandit", 9, monster=True, count=chance.randint(2, 5))
