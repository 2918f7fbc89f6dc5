"""The party as the GM sees it."""

from collections.abc import Iterator
from typing import cast

from sawbones.engine.options import Debt, has_fallen, options, owed, party_options
from sawbones.engine.warnings import Risk, risks
from sawbones.model.character import Character
from sawbones.model.commands import Command, Tend
from sawbones.model.injury import Ending, Injury
from sawbones.model.names import counted
from sawbones.model.party import Party
from sawbones.model.pending import GearQuestion, RerollOffer, RestPicks
from sawbones.model.terms import ATTRIBUTES, DAY
from sawbones.model.time import duration
from sawbones.present import dice_words, injury_words, words
from sawbones.present.views import (
    Blast,
    Caution,
    CharacterStatus,
    Choice,
    Condition,
    Deadline,
    InjuryStatus,
    Owed,
    Status,
    Uses,
)
from sawbones.rules import stats
from sawbones.rules.checks import may_reroll_save
from sawbones.rules.choices import answers
from sawbones.rules.clock import drains_ahead, minutes_to_lapse, timers_run
from sawbones.rules.preconditions import picks_wait

_RISKS: dict[Risk, str] = {
    "wound": "{name}'s {wound} is untended, and drains as time passes.",
    "tended-wound": "{name}'s {wound} is tended, but drains until it heals.",
    "lapse": "This gives up {name}'s unfinished long rest.",
    "wasted-rest": "{name} has nothing to recover, so this rest would be wasted.",
    "passed": "{name} passed the save, and is not marked for half.",
    "save-open": "{name} may still reroll the save.",
    "no-rest": "{name} needs a long rest to mend, and ordinary time is none.",
}


def status(party: Party) -> Status:
    return Status(
        minutes=party.minutes,
        in_fight=party.in_fight,
        characters=[character_status(party, character) for character in party.characters],
        party_has_fallen=has_fallen(party),
        next_deadline=next_deadline(party),
        owed=[_owed(party, debt, character) for debt, character in owed(party)],
        options=party_options(party),
        blast=_blast(party),
    )


def character_status(party: Party, character: Character) -> CharacterStatus:
    rules, staggered = party.rules, stats.is_staggered(character, party.rules)
    return CharacterStatus(
        name=character.name,
        kind="monster" if character.monster else "pc",
        state=character.state,
        staggered=staggered,
        condition=_condition(character, staggered=staggered),
        hp=character.hp,
        max_hp=stats.max_hp(character),
        base_hp=character.base_hp,
        level=character.level,
        attributes={name: stats.attribute(character, name, rules) for name in ATTRIBUTES},
        base_attributes={name: getattr(character.base_attributes, name) for name in ATTRIBUTES},
        luck=character.luck,
        max_luck=character.max_luck,
        rerolls=character.rerolls,
        max_rerolls=character.max_rerolls,
        abilities={a.name: Uses(a.left, a.max) for a in character.abilities},
        short_rests=[] if character.monster else stats.short_rests_left(character, rules),
        bonus_checks=0 if character.monster else stats.bonus_checks_left(character, rules),
        coming_back={
            used.kind + (f"-{used.number}" if used.number else ""): used.minutes_left
            for used in reversed(character.cooldowns)
        },
        returning=list(
            dict.fromkeys(
                f"The {words.rationed(used)} is back in {duration(used.minutes_left)}."
                for used in character.cooldowns
            )
        ),
        long_rest_days_left=character.long_rest.days_left if character.long_rest else None,
        injuries=[
            _injury(injury, stats.ending(character, injury, rules)) for injury in character.injuries
        ],
        pending=_choice(party, character),
        loses_next_action=character.loses_next_action,
        hireling=character.hireling,
        away=character.away,
        left_resting=character.left_resting,
        options=options(party, character),
        hidden=character.hidden,
        gm_note=character.gm_note,
        when_staggered=character.when_staggered,
        missed_minutes=character.minutes_missed,
    )


def _condition(character: Character, *, staggered: bool) -> Condition:
    if not character.is_up:
        return cast(Condition, character.state.value)
    return "staggered" if staggered else "hurt" if stats.lost_hp(character) else "unhurt"


def _injury(injury: Injury, ending: Ending) -> InjuryStatus:
    return InjuryStatus(
        id=injury.id,
        row=injury.terms.number,
        name=injury.name,
        lost=injury.lost,
        title=injury_words.injury_title(injury),
        effect=injury_words.injury_effect(injury),
        mends=injury_words.injury_mends(injury, ending),
        note=injury.note,
        cures=injury.cures,
        rest_days_left=injury.rest_days_left,
        minutes_left=injury.minutes_left,
        minutes_to_drain=injury.minutes_to_drain,
        ending=ending,
    )


def _choice(party: Party, character: Character) -> Choice | None:
    if (pending := character.pending) is None:
        return None
    offered, question = answers(party, character), _question(party, character)
    match pending:
        case RerollOffer():
            return Choice(1, offered, pending.id, pending.test.kind, question)
        case GearQuestion():
            return Choice(1, offered, pending.id, "gear", question)
        case RestPicks():
            waits = picks_wait(character, in_fight=party.in_fight)
            return Choice(pending.picks, offered, pending.id, "rest", question, waits)


def _question(party: Party, character: Character) -> str:
    name = character.name
    match character.pending:
        case RerollOffer(test=test, at_stake=row):
            what = dice_words.test_name(test.kind, test.attribute) + (
                f" for {row.name}" if row else ""
            )
            return f"{name} failed the {what}. Spend a Reroll die ({character.rerolls} left)?"
        case GearQuestion(row=row):
            return f"{name}: {row.name}. {row.question}"
        case RestPicks() if party.in_fight:
            return f"{name}'s picks from the short rest wait until the fight is over."
        case RestPicks(picks=picks) if picks:
            return f"{name} has {counted(picks, 'benefit')} of the short rest to pick."
        case _:
            return f"{name} has no success. Spend a Reroll die ({character.rerolls} left)?"


def _owed(party: Party, debt: Debt, character: Character) -> Owed:
    magic = party.rules.magic_wakes_the_down
    match debt:
        case "choose":
            return Owed(character.name, debt, _question(party, character))
        case "end-fight" if magic:
            text = " has fallen. Only healing magic can help until the fight is over."
        case "end-fight":
            text = " has fallen. Nobody can help until the fight is over."
        case "examine":
            text = f" is down. Someone must turn the body over{', or heal them' * magic}."
        case "aid":
            text = " is dying, and needs aid or healing."
        case "short-rest":
            text = " is called to a short rest."
        case "tend":
            text = f"'s {_wound(character)} is untended."
    return Owed(character.name, debt, character.name + text)


def _wound(character: Character) -> str:
    wounds = [injury for injury in character.injuries if injury.is_wound]
    return max(wounds, key=lambda wound: wound.is_untended).name if wounds else ""


def _blast(party: Party) -> Blast | None:
    savers = [character for character in party.characters if character.saved is not None]
    if not savers:
        return None
    waiting = [c.name for c in savers if may_reroll_save(c)]
    return Blast([c.name for c in savers], [c.name for c in savers if c.saved], waiting)


def warnings(party: Party, command: Command) -> list[Caution]:
    return [
        Caution(
            risk,
            who.name,
            _RISKS[risk].format(name=who.name, wound=_wound(who)),
            Tend(who.name) if risk == "wound" else None,
        )
        for risk, who in risks(party, command)
    ]


def next_deadline(party: Party) -> Deadline | None:
    return min(_deadlines(party), key=_urgency, default=None)


def _urgency(deadline: Deadline) -> tuple[bool, int]:
    # A drain is never hidden behind a rest that happens to come back sooner.
    return not deadline.harmful, deadline.minutes_left


def _deadlines(party: Party) -> Iterator[Deadline]:
    for character in party.characters:
        if timers_run(character, party.rules):
            for minutes, what, harmful in _timers(party, character):
                text = f"{character.name}'s {what} in {duration(minutes)}"
                yield Deadline(minutes, text, harmful)


def _timers(party: Party, character: Character) -> Iterator[tuple[int, str, bool]]:
    for injury in character.injuries:
        if drains := drains_ahead(injury, 31 * DAY):
            yield drains[0], "wound drains", True
        if injury.minutes_left is not None:
            yield injury.minutes_left, f"{injury.name} ends", False
    if character.long_rest and not character.left_resting:
        yield minutes_to_lapse(character.long_rest, party.rules), "long rest lapses", False
    for used in character.cooldowns:
        yield used.minutes_left, f"{words.rationed(used)} is back", False
