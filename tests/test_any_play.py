"""Random play on a real campaign file, and what must hold however it goes."""

from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import get_args

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from sawbones import BadInput, Campaign, Refused, commands, events
from sawbones.dice.sources import Dice
from sawbones.engine.dispatch import apply
from sawbones.engine.invariants import check_characters
from sawbones.exchange.validation import check_party
from sawbones.model.terms import ATTRIBUTES, DAY, MEANS, Action, Situation
from sawbones.rules.long_rest import drop_idle_rest
from sawbones.rules.play import Play
from sawbones.rulesets.loading import packaged

HOUSE_RULES = [
    "",
    packaged("gritty"),
    packaged("gentle"),
    "away_timers_run = true\nlong_rest_shares_roll = false\nlong_rest_lapses_hours = 5",
    "rerolls_per_roll = 2\nshort_rest_needs_fight = false\nattribute_floor = 0\nwaking_hp = 9",
    "[injuries.wound]\nevery_hours = 7\n[injuries.ribs]\nneeds_rest = false",
]
FIELDS = [
    *("hp", "max-hp", "luck", "max-luck", "rerolls", "max-rerolls", "level", "con", "drained-con"),
    *("Rage", "max-Rage", "spell-1", "max-spell-2", "hidden", "hireling", "may-rest"),
    *("loses-action", "short-rests", "bonus-checks", "long-rest-days", "injury-1", "injury-2"),
]
# Left to even odds, the party would be dead or gone before anything befell it.
WEIGHTS = {"hit": 6, "injure": 5, "short-rest": 8, "end-fight": 6, "wait": 4, "long-rest": 4}
WEIGHTS |= {"rejoin": 8, "revive": 4, "kill": 0.3, "remove": 0.3, "leave": 0.7, "add": 0.5}
WEIGHTS |= {"call-rest": 8, "skip-rest": 100, "attempt": 2}

# The play proves little unless all of this has happened in it.
DEPTHS = [
    *(events.Dropped, events.FoundDying, events.Woke, events.Died, events.PartyFell),
    *(events.Injured, events.InjuryEnded, events.WoundDrained, events.Tended),
    *(events.ShortRested, events.Regained, events.Recovered, events.FailureAccepted),
    *(events.LongRestFinished, events.LongRestExtended, events.LongRestPaused),
    *(events.Helped, events.Reminder, events.Promoted, events.Counted),
    *(Refused, "sixty days", "sixty days cut short"),
]

# Hypothesis picks the steps and a seed for each; the seed picks among what is offered by then.
seeds = st.integers(0, 2**32)


def newcomer(chance, kind):
    return commands.Add(
        kind.title(),
        hp=chance.randint(4, 40),
        level=chance.randint(1, 4),
        con=chance.randint(8, 18),
        will=chance.randint(6, 18),
        abilities={"Rage": 2},
        spells={1: 2},
        hireling=kind == "hireling",
        monster=kind == "monster",
        hidden=kind == "monster" and chance.random() < 0.5,
        more=True,
        when_staggered="Roars",
    )


def offered_move(verb, who, chance):
    """The command, filled in with nothing but what the character's status offers."""
    pick, coin = chance.choice, lambda: chance.random() < 0.3
    attribute = pick(list(ATTRIBUTES))
    fields = {}
    match verb:
        case "add":
            return newcomer(chance, pick(["hero", "hireling", "monster"]))
        case "end-fight":
            return commands.EndFight(trivial=coin())
        case "call-rest":
            return commands.CallRest()
        case "long-rest":
            return commands.LongRest(inn=coin(), days=pick([None, None, 0, 1, 9]))
        case "wait":
            return commands.Wait(pick([0, 1, "2d12"]), pick(["minutes", "hours", "days"]))
        case "hit":
            fields = {"amount": pick([0, "d6", "2d8", who.hp]), "hazard": who.away or coin()}
            fields |= {"nonphysical": coin(), "spare": coin(), "half": [who.name] * coin()}
        case "heal":
            fields = {"amount": "d8-1"}
        case "choose":
            *more, last = who.pending.options
            fields = {"options": pick([*more, *more, last]), "choice": who.pending.id}
        case "check":
            fields = {"attribute": attribute, "situation": pick(get_args(Situation))}
            fields |= {"skilled": not coin(), "advantage": coin(), "disadvantage": coin()}
        case "save":
            fields = {"attribute": pick([None, attribute])}
        case "attempt":
            fields = {"action": pick(get_args(Action))}
        case "spend":
            left = {name: uses.left for name, uses in who.abilities.items()}
            left |= {"luck": who.luck, "reroll-die": who.rerolls}
            fields = {"what": pick([name for name in left if left[name]])}
        case "drain":
            fields = {"attribute": pick([attribute, "luck"]), "amount": "d6"}
        case "injure":
            fields = {"row": pick([None, None, None, 14, 14, 1, 6])}
        case "afflict":
            fields = {"title": "Fever", "days": pick([None, "d4"]), "elapsed": coin()}
            fields |= {"days": None} if who.kind == "monster" else {}
        case "annotate":
            fields = {"note": "deep", "injury": pick(who.injuries).id}
        case "cure":
            injury = pick(who.injuries)
            fields = {"means": pick(injury.cures), "injury": injury.id}
        case "short-rest":
            fields = {"checks": pick(who.short_rests), "bonus": chance.randint(0, who.bonus_checks)}
        case "level-up":
            fields = {"hp": 3}
        case "set":
            fields = {"field": "max-hp", "value": chance.randint(1, 40)}
        case "edit":
            fields = {"values": {"con": chance.randint(3, 18), "max-rerolls": 3, "rerolls": 2}}
    return commands.COMMANDS[verb](who.name, **fields)


def any_move(names, chance):
    """A command chosen with no regard for what is offered."""
    pick, name = chance.choice, chance.choice([*names, "Nobody"])
    several = chance.sample(names, min(2, len(names))) or name
    return pick(
        [
            commands.Set(name, pick(FIELDS), pick([0, 1, 2, 30])),
            commands.Set(name, pick(FIELDS), pick([0, 1])),
            commands.Set(name, "state", pick(["down", "dying"])),
            commands.Hit(several, "2d6"),
            commands.Heal(several, "d4"),
            commands.Leave(several, resting=True, inn=pick([False, True])),
            commands.LongRest(name, days=pick([None, 2])),
            commands.CallRest(roll=True),
            commands.Rejoin(pick([name, "party"]), rested=True),
            commands.Save("party", "dex", modifier=pick([0, -9])),
            commands.NoDamage(),
            commands.Check("party", "str", skilled=True),
            commands.Hit("party", "d6", half=name),
            commands.Set(pick(["party", "monsters"]), pick(["hp", "hidden"]), pick(["-1", "no"])),
            commands.Heal(name, "d8", by=pick(names or [name]), spend="spell-1"),
            commands.Add("Rat", "d4", count="d2", when_staggered="Flees", encounter="Nest"),
            commands.Encounter("Nest", hidden=pick([False, True])),
            pick(
                [
                    commands.Encounters("Nest", remove=True),
                    commands.EditEncounter("Nest", [commands.Add("Bat", 2)]),
                ]
            ),
            commands.Choose(name, chance.sample(["hp", "reroll", "Rage", "done", "magical"], 2)),
            commands.Cure(name, pick(list(MEANS))),
            commands.Import([commands.Recruit(newcomer(chance, "hero"), {"hp": pick([0, 3])})]),
            commands.HouseRules(pick(HOUSE_RULES)),
            pick([commands.Examine, commands.Aid, commands.Tend, commands.ShortRest])(name),
        ]
    )


def offers(status):
    return [(verb, None) for verb in status.options] + [
        (verb, who) for who in status.characters for verb in who.options
    ]


def apart_from_last_id(party):
    """The last id given never goes back, so that no newcomer inherits one."""
    return replace(party, last_id=0)


def apart_from_idle_rests(party):
    """Downtime drops a rest that would give nothing, which single days would still be in."""
    play = Play(party, Dice())
    return replace(party, characters=tuple(drop_idle_rest(play, c) for c in party.characters))


class Night(RuleBasedStateMachine):
    def __init__(self, seen):
        super().__init__()
        self.seen = seen
        self.folder = TemporaryDirectory()
        self.campaign = Campaign.create(Path(self.folder.name, "night.sawbones"))

    def teardown(self):
        self.campaign.close()
        self.folder.cleanup()

    def play(self, command, chance):
        before = self.campaign.party(encounters=True)
        result = self.campaign.do(command, dice=Dice(chance=chance))
        self.seen.update([type(command), *map(type, result.events)])
        after = self.campaign.party(encounters=True)
        check_party(after)
        assert all(0 <= who.hp <= who.max_hp for who in result.status.characters)
        if chance.random() < 0.3:
            self.campaign.do(commands.Undo())
            assert apart_from_last_id(self.campaign.party(encounters=True)) == apart_from_last_id(
                before
            )
            self.campaign.do(commands.Redo())
            assert self.campaign.party(encounters=True) == after

    @initialize(seed=seeds, rules=st.sampled_from(HOUSE_RULES))
    def gather(self, seed, rules):
        chance = Random(seed)
        self.play(commands.HouseRules(rules), chance)
        for kind in ("hero", "hero", "hireling", "monster"):
            self.play(newcomer(chance, kind), chance)

    @rule(seed=seeds)
    def play_on(self, seed):
        chance = Random(seed)
        for _ in range(10):
            status = self.campaign.status()
            if status.owed and chance.random() < 0.5:
                debt = chance.choice(status.owed)
                verb, who = debt.command, status[debt.name]
            else:
                moves = offers(status)
                [(verb, who)] = chance.choices(moves, [WEIGHTS.get(verb, 1) for verb, _ in moves])
            self.play(offered_move(verb, who, chance), chance)

    @rule(seed=seeds)
    def a_refusal_changes_nothing(self, seed):
        chance = Random(seed)
        for _ in range(6):
            before = self.campaign.party(), self.campaign.log(limit=3)
            command = any_move([who.name for who in before[0].characters], chance)
            try:
                self.play(command, chance)
            except (Refused, BadInput):
                assert (self.campaign.party(), self.campaign.log(limit=3)) == before
                self.seen[Refused] += 1

    @rule(back=st.integers(1, 4))
    def an_older_entry_is_taken_back_and_restored_or_refused(self, back):
        before, entry = self.campaign.party(), self.campaign.log(limit=back)[0]
        try:
            undone = self.campaign.do(commands.Undo(entry.id))
        except Refused:
            assert self.campaign.party() == before
        else:
            assert all(0 <= who.hp <= who.max_hp for who in undone.status.characters)
            check_party(self.campaign.party())
            self.campaign.do(commands.Redo())
            assert self.campaign.party() == before
            self.seen.update([commands.Undo, commands.Redo])

    @rule()
    def reopening_the_file_changes_nothing(self):
        before = self.campaign.party(), self.campaign.status(), self.campaign.log(limit=5)
        self.campaign.close()
        self.campaign = Campaign.open(self.campaign.path)
        assert (self.campaign.party(), self.campaign.status(), self.campaign.log(limit=5)) == before

    @rule(seed=seeds)
    def sixty_days_in_one_step_equal_sixty_single_days(self, seed):
        start, options = self.campaign.party(), self.campaign.status().options
        if "wait" in options and seed % 3 == 0:
            for who in [c for c in start.characters if c.in_party][:1]:
                start, _ = apply(start, commands.Injure(who.name, 14), Dice([1]))
        for days in (lambda n: commands.Wait(n, "days"), lambda n: commands.LongRest(days=n)):
            if days(1).verb() not in options:
                continue
            at_once, _ = apply(start, days(60), Dice(chance=Random(seed)))
            one_by_one, dice, happened = start, Dice(chance=Random(seed)), []
            while one_by_one.minutes < start.minutes + 60 * DAY and events.Died not in happened:
                one_by_one, told = apply(one_by_one, days(1), dice)
                happened += map(type, told)
            assert apart_from_idle_rests(at_once) == apart_from_idle_rests(one_by_one)
            check_party(at_once)
            self.seen["sixty days cut short" if events.Died in happened else "sixty days"] += 1

    @invariant()
    def all_that_is_offered_is_accepted(self):
        party, status = self.campaign.party(encounters=True), self.campaign.status()
        chance = Random(party.last_id + party.minutes)
        offered = offers(status) + [(debt.command, status[debt.name]) for debt in status.owed]
        moves = [offered_move(verb, who, chance) for verb, who in offered]
        for who in status.characters:
            if who.pending:
                moves += [commands.Choose(who.name, option) for option in who.pending.options]
            if "short-rest" in who.options:
                moves += [commands.ShortRest(who.name, checks) for checks in who.short_rests]
            if "cure" in who.options:
                moves += [commands.Cure(who.name, m, i.id) for i in who.injuries for m in i.cures]
        dice = Dice(chance=chance)
        for move in moves:
            after, _ = apply(party, move, dice)
            check_characters(after, [who.id for who in after.characters])


def test_any_play_keeps_the_books_straight():
    seen = Counter()
    run_state_machine_as_test(
        lambda: Night(seen), settings=settings(max_examples=18, stateful_step_count=40)
    )
    assert {*commands.COMMANDS.values(), *DEPTHS} - set(seen) == set()
