"""The campaigns that are timed: a new one, one of ten years, and one with 200 monsters."""

from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random

from msgspec.structs import replace

from sawbones import Campaign, SawbonesError, Status, sample
from sawbones.exchange.backup import backup, restore
from sawbones.model import commands as c
from sawbones.model.terms import DAY
from sawbones.store.journal import Journal
from sawbones.store.opening import create_file

TEN_YEARS_OF_ENTRIES = 50_000


def build(folder: Path) -> dict[str, Path]:
    files = {}
    for name, entries, monsters in [
        ("new", 60, 6),
        ("ten years", TEN_YEARS_OF_ENTRIES, 6),
        ("200 monsters", 60, 200),
    ]:
        with Campaign.in_memory(seed=2027) as campaign:
            _play(campaign, entries)
            _make_ready(campaign, monsters)
            files[name] = folder / f"{name}.sawbones"
            restore(backup(campaign), files[name]).close()
    return files


def _play(campaign: Campaign, entries: int) -> None:
    """Fights, falls and rests, at a pace that fills ten years of game time."""
    chance = Random(1)
    for command in sample.PARTY:
        result = campaign.do(command)
    while result.entry.id < entries:
        is_behind = result.status.minutes < result.entry.id * 3650 * DAY / TEN_YEARS_OF_ENTRIES
        with suppress(SawbonesError):
            result = campaign.do(_next_move(result.status, chance, rest=is_behind))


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


def _make_ready(campaign: Campaign, monsters: int) -> None:
    """Everyone is up and owes nothing. Scars stay, but nothing that would change the dice."""
    campaign.do(c.EndFight())
    for character in campaign.status().in_full():
        name = character.name
        if character.kind == "monster":
            campaign.do(c.Remove(name))
            continue
        while choice := campaign.status()[name].pending:
            campaign.do(c.Choose(name, choice.options[-1]))
        if campaign.status()[name].state != "up":
            campaign.do(c.Revive(name))
        for injury in campaign.status()[name].injuries:
            if injury.minutes_to_drain:
                campaign.do(c.Cure(name, "fiat", injury.id))
        values = {"hp": character.base_hp, "short-rests": "3,2,1", "luck": character.max_luck}
        campaign.do(c.Edit(name, values))
    campaign.do(c.Add("Goblin", 7, monster=True, count=monsters))


def without_its_past(file: Path) -> Path:
    """A new campaign with the same party, scars and all, and only the last two pages of the log."""
    with Campaign.open(file) as campaign, campaign.transaction() as database:
        latest = list(islice(Journal(database).newest_first(), 40))[::-1]
        party = campaign.party()
    log = (replace(record, id=number) for number, record in enumerate(latest, 1))
    create_file(fresh := file.with_stem("fresh"), party, log=log).close()
    return fresh
