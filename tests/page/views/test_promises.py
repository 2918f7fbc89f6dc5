"""What a screen promises is what happens, however the play goes."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from sawbones import Refused, commands, events
from sawbones.dice.sources import Dice
from sawbones.engine.dispatch import apply
from sawbones.exchange.sheet import sheets
from sawbones.model.terms import DAY, HOUR
from sawbones.page.views.timeline import timeline
from sawbones.rulesets.loading import packaged
from tests.page.views.seeing import Seen, dialog, screen
from tests.table import Table

RULES = ["", packaged("gritty"), packaged("gentle")]
NAMES = ["Ash", "Bo", "Cy"]
SPAN = r"(?:([\d,]+) days?)? ?(?:(\d+) h)? ?(?:(\d+) min)?"


def settle(table, chance):
    while waiting := [c for c in table.status.in_full() if c.pending]:
        table.choose(waiting[0].name, chance.choice(waiting[0].pending.options))


def some_history(table, chance):
    for name in NAMES:
        table.add(name, 400, con=14)
    for _ in range(chance.randint(4, 9)):
        name, inn = chance.choice(NAMES), chance.random() < 0.5
        move = chance.choice(
            [
                *[commands.Injure(name, chance.choice([None, None, "Muscle Tear", 14]))] * 5,
                commands.Afflict(name, "Fever", days="d6", elapsed=inn),
                commands.Tend(name),
                commands.Wait("d20", "hours"),
                *[commands.LongRest(inn=inn, days=chance.randint(0, 2))] * 2,
                commands.Leave(name, resting=True, inn=inn),
            ]
        )
        with suppress(Refused):
            table.campaign.do(move)
        settle(table, chance)


def minutes_said(words):
    """How long these words say that an injury has left, and the unit that they round up to."""
    if found := re.search(
        r"([\d,]+) days? of rest to mend|with this long rest, in (\d+) day", words
    ):
        return int((found[1] or found[2]).replace(",", "")) * DAY, DAY
    days, hours, minutes = (
        int(n or 0) for n in re.search(f"(?:asses|heals) in {SPAN}", words).groups()
    )
    return days * DAY + hours * HOUR + minutes, 1


def play_on(party, name, seed, days):
    """When each of this character's injuries ends if they rest, and when each long rest does."""
    who = next(c for c in party.characters if c.name == name)
    # Another's death would stop the clock, so only one who is in no danger keeps them company.
    party, _ = apply(replace(party, characters=(who,)), commands.Add("Watch", 1), Dice())
    if not who.left_resting:
        inn = bool(who.long_rest and who.long_rest.place == "inn")
        party, _ = apply(
            party, commands.Leave(name, resting=True, inn=inn), Dice(chance=Random(seed))
        )
    _, happened = apply(party, commands.Wait(days, "days"), Dice(chance=Random(seed)))
    own = [event for event in happened if event.who == name]
    ends = [(e.name, e.minutes - party.minutes) for e in own if isinstance(e, events.InjuryEnded)]
    rests = [e.minutes - party.minutes for e in own if isinstance(e, events.LongRestFinished)]
    return ends, rests, any(isinstance(e, events.Died) for e in own)


@pytest.mark.parametrize("rules", RULES, ids=["book", "gritty", "gentle"])
def test_each_injury_ends_when_its_timeline_card_and_sheet_said(rules):
    kept = Counter()
    for seed in range(25):
        with Table(rules, loose=True, seed=seed) as table:
            some_history(table, Random(seed))
            bars = timeline(table.party, table.status).bars
            drawn = screen(table, part="timeline").text
            for c in table.status.in_full():
                own = [b for b in bars if b.who == c.name and b.kind != "long-rest" and b.minutes]
                if not own:
                    continue
                card = dialog(table, f"character?name={c.name}").text.lower()
                sheet = Seen(sheets(table.party, [c.name])).text.lower()
                days = max(bar.minutes for bar in own) // DAY + 1
                ends, rests, died = play_on(table.party, c.name, seed, days)
                for injury in (i for i in c.injuries if i.ending.minutes and not died):
                    bar = next(b for b in own if (b.what, b.when) == (injury.name, injury.mends))
                    assert all(bar.when.lower() in text for text in (drawn.lower(), card, sheet))
                    said, unit = minutes_said(bar.when)
                    assert said - unit < bar.minutes <= said
                    by_rest = rests[:1] if "or a finished long rest" in bar.when else []
                    end = (injury.name, min([bar.minutes, *by_rest]))
                    assert end in ends, (seed, bar)
                    ends.remove(end)
                    kept[injury.ending.by] += 1
    assert kept.keys() >= {"rest", "time"}
    assert rules or kept.keys() >= {"long-rest", "tending"}


def test_each_death_check_shown_was_rolled_with_that_result():
    shown = Counter()
    for seed in range(12):
        chance, rolled = Random(seed), {}
        with Table(loose=True, seed=seed) as table:
            for name in NAMES:
                table.add(name, 5, con=chance.randint(6, 14), level=2)
            for _ in range(30):
                with suppress(Refused):
                    result = table.campaign.do(some_move(table, chance))
                    rolled[result.entry.id] = result.events
                for stage in screen(table, part="stages").html.split("</dialog>")[:-1]:
                    shown[check_stage(table, Seen(stage), rolled)] += 1
    assert shown.keys() == {"waiting", "dying", "dead", "no check"}


def some_move(table, chance):
    c = chance.choice(table.status.in_full())
    if chance.random() < 0.15:
        return chance.choice([commands.Undo(), commands.Kill(c.name)])
    if c.pending:
        return commands.Choose(c.name, chance.choice(c.pending.options))
    return {
        "up": commands.Hit(c.name, 9, hazard=True),
        "down": commands.Examine(c.name),
        "dying": chance.choice([commands.Heal(c.name, 1), commands.Kill(c.name)]),
        "dead": commands.Revive(c.name),
    }[c.state]


def check_stage(table, stage, rolled):
    (attributes,) = stage.each("dialog")
    entry, verdict = int(attributes["data-entry"]), attributes["data-verdict"]
    name = attributes["aria-label"].partition(":")[0]
    standing = [e.id for e in table.campaign.log(limit=None) if not e.undone and e.id <= entry]
    assert standing[-1] == entry
    died = any(isinstance(e, events.Died) and e.who == name for e in rolled[entry])
    assert died == (verdict == "dead")
    if "Rolled" not in stage.hints:
        assert died
        assert not any(isinstance(e, events.Tested | events.FailureAccepted) for e in rolled[entry])
        return "no check"
    check = [
        event
        for id_ in standing
        for event in rolled.get(id_, ())
        if isinstance(event, events.Tested) and event.who == name
    ][-1]
    assert check.test.kind == "death check"
    assert f"Rolled {check.kept}" in stage.hints
    assert f"needs {check.test.target} or less" in stage.text
    assert (check.kept <= check.test.target) == (verdict == "dying")
    assert verdict != "waiting" or table[name].pending.kind == "death check"
    return verdict
