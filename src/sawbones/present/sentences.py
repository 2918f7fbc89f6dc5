"""One sentence for each kind of event, as the GM reads it."""

from sawbones.model import events as e
from sawbones.model.names import counted, listed
from sawbones.model.terms import MEANS, PLACES, supply_name
from sawbones.model.time import duration, moment
from sawbones.present import dice_words, injury_words, words
from sawbones.present.dice_words import aside
from sawbones.present.words import change

_DEATHS = {
    "damage": "{} dies.",
    "death check": "{} is All Dead.",
    "wound": "{} dies, with no maximum HP left.",
    "fiat": "{} is dead, by the GM's word.",
}
_OUTCOMES = {
    "goes ahead": "{}'s {} goes ahead.",
    "forfeit": "{}'s {} is lost to the pain of that hit. The next action is free again.",
    "lost": "{}'s {} is lost.",
    "missed": "{}'s {} misses outright.",
    "prone": "{}'s {} ends in a fall: prone.",
    "setback": "{}'s {} goes wrong: the GM makes up a mishap.",
}
_FLAGS = {
    "hidden": ("{} is now in the players' view.", "{} is now hidden from the players."),
    "hireling": ("{} is no longer a hireling.", "{} is now a hireling."),
    "may-rest": ("{} needs a fight before a short rest.", "{} has now earned a short rest."),
    "loses-action": ("{} no longer loses the next action.", "{} loses the next action."),
}
_ACTIONS = {"act": "action", "move-twice": "second move", "use-item": "use of the item"}


def sentence(event: e.AnyEvent) -> str:
    if isinstance(event, e.RosterEvent):
        return _of_roster(event)
    if isinstance(event, e.FightEvent):
        return _of_harm(event)
    return _of_injuries(event) if isinstance(event, e.InjuryEvent) else _of_rest(event)


def gist(event: e.AnyEvent) -> str:
    """For what a recap tells of, the sentence without its dice and asides."""
    match event:
        case e.Dropped():
            return f"{event.who} is down!"
        case e.Injured():
            return _injured(event, with_dice=False)
        case e.Revived() | e.InjuryEnded():
            return sentence(event)
        case _:
            return ""


def _of_roster(event: e.RosterEvent) -> str:
    who = event.who
    match event:
        case e.Joined():
            hp = f"{event.hp} of {event.max_hp}" if event.hp < event.max_hp else event.hp
            pools = f"Luck {event.luck}, {counted(event.rerolls, 'Reroll die', 'Reroll dice')}"
            return f"{who} joins: level {event.level}, {hp} HP{aside(event.hp_roll)}, {pools}."
        case e.Removed():
            return f"{who} is off the roster."
        case e.Counted():
            return f"{event.count} × {event.name}{aside(event.roll)}."
        case e.Prepared():
            verb = "now has" if event.replaces else "gains"
            return f"The prepared encounter {event.title} {verb} {words.monsters(event.monsters)}."
        case e.EncounterDropped():
            return f"The prepared encounter {event.title} is removed."
        case e.Promoted():
            dice = counted(event.rerolls, "Reroll die", "Reroll dice")
            return f"{who} is a hireling no more, but a PC with {dice}."
        case e.ValueSet():
            fall = f" HP falls to fit: {change(event.hp)}." if event.hp else ""
            return _value_set(event) + fall
        case e.LevelGained():
            raised = {"Luck": event.luck, "Reroll die": event.rerolls}
            gains = "".join(f", +{gain} {pool}" for pool, gain in raised.items() if gain)
            return f"{who} reaches level {event.level}: +{event.hp} HP{aside(event.roll)}{gains}."
        case e.Left():
            return (
                f"{who} is left resting {PLACES[event.resting]}."
                if event.resting
                else f"{who} is away."
            )
        case e.Rejoined():
            rested = f", after {duration(event.minutes_rested)} of rest" * bool(
                event.minutes_rested
            )
            return f"{who} is back with the party{rested}."
        case e.RulesChanged():
            return f"The rules change. {'; '.join(event.differences) or 'Nothing differs'}."
        case e.DiceLeftOver():
            return f"Typed dice that were not needed: {', '.join(map(str, event.faces))}."


def _value_set(event: e.ValueSet) -> str:
    who, kind, after = event.who, event.what.kind, event.after
    if kind in _FLAGS:
        return _FLAGS[kind][bool(after)].format(who)
    match kind:
        case "name":
            return f"{event.before} is now called {after}."
        case "gm-note":
            return f"The GM's note on {who}: {after or 'none'}"
        case "when-staggered":
            return f"The reminder for when {who} is Staggered: {after or 'none'}"
        case "state":
            return f"{who} is now {after}, by the GM's word."
        case _:
            return f"{who}'s {event.what.label}: {_shown(event.before)} → {_shown(after)}."


def _shown(value: e.Setting) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or "none"
    return "never" if value is None else str(value)


def _of_harm(event: e.FightEvent) -> str:
    who = event.who
    match event:
        case e.FightOpened(calls_off_rest=True):
            return "A fight begins, and the short rest is called off."
        case e.FightOpened():
            return "A fight begins."
        case e.FightEnded():
            return "The fight is over" + (", too trivial to earn a rest." if event.trivial else ".")
        case e.Damaged() if event.hp.before == 0:
            return f"{who} is at 0 HP already, so the damage does nothing."
        case e.Damaged():
            half = f", half of {event.roll.total}" * event.halved
            taken = f"{event.damage} damage{' from a hazard' * event.hazard}{half}"
            return f"{who} takes {taken}{aside(event.roll)}: {change(event.hp)}."
        case e.Healed():
            wakes = " and wakes" if event.hp.before == 0 else ""
            healed = f"{event.roll.total}{aside(event.roll)}"
            return f"{who} is healed for {healed}{wakes}: {change(event.hp)}."
        case e.Staggered():
            return "Now Staggered!" if event.now else "No longer Staggered."
        case e.Reminder():
            return f"{who} is Staggered: {event.text}"
        case e.Helped():
            whom = listed("themselves" if name == who else name for name in event.names)
            return f"{who} {event.how} {whom}."
        case e.Dropped():
            return f"{who} is down! The fate is unknown until the body is examined."
        case e.PartyFell():
            return "The whole party has fallen."
        case e.Died():
            return _DEATHS[event.cause].format(who)
        case e.FoundDying():
            return f"{who} is only Mostly Dead: dying, but aid or healing will do it."
        case e.Woke():
            after = f"{counted(event.roll.total, 'minute')}{aside(event.roll)}"
            return f"{who} comes round after {after}, with {event.hp} HP."
        case e.Revived():
            return f"{who} is up again with {event.hp} HP, by the GM's word."
        case e.Tested():
            return _tested(event)
        case e.FailureAccepted():
            failed = dice_words.test_name(event.test.kind, event.test.attribute)
            return f"{who} accepts the failed {failed}."
        case e.SavesDismissed():
            return "No damage follows the saves."
        case e.Spent():
            return f"{who} spends {_one(event.what)}: {change(event.left)}."
        case e.Regained():
            return f"{who} regains {_one(event.what)}: {change(event.left)}."
        case e.AttributeDrained():
            lost = f"{event.roll.total} {event.attribute.title()}{aside(event.roll)}"
            return f"{who} loses {lost}: {change(event.score)}."
        case e.MissRolled():
            rolled = dice_words.dice(event.roll)
            return f"{who}'s {event.injury} misses on {event.chance} or less; {rolled}."
        case e.Attempted():
            return _OUTCOMES[event.outcome].format(who, _ACTIONS.get(event.action, event.action))
        case e.NextActionLost():
            return f"{who} loses the next action."


def _one(supply: str) -> str:
    name = supply_name(supply)
    return "1 Luck" if supply == "luck" else f"a use of {name}" if name == supply else f"a {name}"


def _tested(event: e.Tested) -> str:
    what = dice_words.test_name(event.test.kind, event.test.attribute)
    if event.rerolls_left is not None:
        what += f", rerolled ({counted(event.rerolls_left, 'die', 'dice')} left),"
    if event.asked_by:
        what += f" for {event.asked_by}"
    why = f" ({listed(event.hampered_by)})" if event.hampered_by else ""
    if event.edge == "cancelled":
        what += f", with advantage and disadvantage{why} cancelled,"
    elif event.edge:
        what += f" at {event.edge}{why}"
    rolled = f"{event.rolls[0].notation}: {dice_words.faces(*event.rolls)}"
    kept = f", keeps {event.kept}" if len(event.rolls) > 1 else ""
    verdict = "Success" if event.success else "Failure"
    told = f"{event.who}'s {what} needs {dice_words.test_needs(event.test)}; {rolled}{kept}."
    others = "".join(f" {name} would hamper a check for {s}." for name, s in event.might_hamper)
    return f"{told} {verdict}.{others}"


def _of_injuries(event: e.InjuryEvent) -> str:
    who = event.who
    match event:
        case e.RowChosen(roll=None):
            return f"The GM picks {event.name} for {who}."
        case e.RowChosen():
            return f"{who} rolls on the injury table{aside(event.roll)}: {event.name}."
        case e.Injured():
            return _injured(event)
        case e.InjuryAvoided():
            why = {
                "none left": "there is none left to lose",
                "no item": "there is no such item",
                "magic": f"the magic holds{aside(event.roll)}",
            }[event.why]
            return f"{event.name} has no effect on {who}: {why}."
        case e.InjuryEnded():
            by = {str(means): name for means, name in MEANS.items()}
            maximum = f" Maximum HP is {event.max_hp} again." if event.max_hp else ""
            return f"{who} is rid of {event.name}, by {by.get(event.by, event.by)}.{maximum}"
        case e.Annotated():
            return f"A note on {who}'s {event.name}: {event.note or 'none'}"
        case e.WoundDrained():
            maximum = f"{event.max_hp.before} → {event.max_hp.after}"
            drained = f"{event.roll.total}{aside(event.roll)}"
            return f"{who}'s {event.name} drains {drained}: maximum {maximum}, HP {event.hp}."
        case e.Tended():
            days = f"{counted(event.roll.total, 'day')}{aside(event.roll)}"
            return f"{who} is tended. The cure takes {days}, until {moment(event.cured_at)}."


def _injured(event: e.Injured, *, with_dice: bool = True) -> str:
    injury = event.injury
    note = f", {injury.note}" if injury.note else ""
    text = f"{event.who} suffers {injury_words.injury_title(injury)}{note}"
    if not injury.is_wound:
        text += f": {injury_words.injury_mends(injury, event.ending)}"
    rolled = [f"{roll.reason} {dice_words.dice(roll)}" for roll in event.rolls if roll.faces]
    if rolled and with_dice:
        text += f" ({'; '.join(rolled)})"
    return f"{text}. {injury_words.row_effect(injury.terms)}".strip()


def _of_rest(event: e.RestEvent) -> str:
    who = event.who
    match event:
        case e.RestCalled():
            first = f" {listed(event.owing)} must answer a choice first." if event.owing else ""
            return f"A short rest is called for {listed(event.names)}.{first}"
        case e.RestSkipped():
            return f"{who} sits this rest out."
        case e.ShortRested():
            return _short_rested(event)
        case e.Recovered():
            return _recovered(event)
        case e.PicksClosed(unused=0):
            return f"{who}'s short rest is over."
        case e.PicksClosed():
            why = "given up" if event.forfeited else "unused, with nothing to recover"
            return f"{who}'s short rest is over: {counted(event.unused, 'pick')} {why}."
        case e.LongRestBegun():
            length = f"{counted(event.days, 'day')}{aside(event.roll)}"
            return f"A long rest {PLACES[event.place]} begins for {listed(event.names)}: {length}."
        case e.LongRestExtended():
            return (
                f"The fight lengthens {who}'s long rest: {counted(event.days_left, 'day')} to go."
            )
        case e.LongRestResumed():
            return (
                f"The long rest begun {PLACES[event.place]} goes on for {listed(event.names)}."
                f" Its length is not rolled again: {counted(event.days_left, 'day')} to go."
            )
        case e.LongRestPaused():
            return f"{who}'s long rest has {counted(event.days_left, 'day')} to go."
        case e.LongRestFinished():
            gained = long_rest_gains(event)
            return f"{who} finishes a long rest" + (f": {listed(gained)}." if gained else ".")
        case e.LongRestGivenUp():
            return f"{who}'s long rest is given up, after too long without resting."
        case e.TimePassed():
            passed = f"{duration(event.passed)}{aside(event.roll)}"
            if event.cut_short:
                return f"Time stops at this death, after {passed}. It is {moment(event.minutes)}."
            return f"After {passed}, it is {moment(event.minutes)}."
        case e.NothingMended():
            return (
                f"That was ordinary time, so {listed(event.names)} mended nothing that needs rest."
                " A long rest would."
            )


def _short_rested(event: e.ShortRested) -> str:
    bonus = f" with {counted(event.bonus, 'bonus check')}" if event.bonus else ""
    rolled = (
        f"{event.rolls[0].notation}: {dice_words.faces(*event.rolls)}"
        if event.rolls
        else "rolled at the table"
    )
    return (
        f"{event.who} takes the {words.rest_name(event.checks)}{bonus}."
        f" Will checks need {event.target} or less; {rolled}."
        f" {counted(event.successes, 'success', 'successes')}."
        f" That rest is back on {moment(event.back_at)}."
    )


def _recovered(event: e.Recovered) -> str:
    parts = [f"{words.share(event.share)} of {event.lost} lost"]
    if event.roll:
        parts.append(f"+{event.roll.total}{aside(event.roll)}")
    if event.con_bonus:
        parts.append(f"+{event.con_bonus} Con")
    healed = event.hp.after - event.hp.before
    return f"{event.who} recovers {healed} HP ({', '.join(parts)}): {change(event.hp)}."


def long_rest_gains(event: e.LongRestFinished) -> list[str]:
    gains = {
        "abilities restored": event.abilities,
        "Reroll dice restored": event.rerolls,
        "attributes restored": event.attributes,
        f"Luck {change(event.luck)}": event.luck.after > event.luck.before,
    }
    return [gain for gain, gained in gains.items() if gained]
