"""What each command needs of its target. Refusals and offers both come from this one table."""

from collections.abc import Callable

from msgspec import Struct

from sawbones.errors import Refused
from sawbones.model import commands as c
from sawbones.model.character import Character, State
from sawbones.model.party import Party
from sawbones.model.pending import RestPicks
from sawbones.model.time import moment
from sawbones.rules.actions import supplies
from sawbones.rules.stats import short_rests_left


class Need(Struct, frozen=True):
    is_met: Callable[[Party, Character], object]
    refusal: Callable[[Party, Character], Refused]


def _need(is_met: Callable[[Party, Character], object], reason: str, *fix: str) -> Need:
    def refusal(party: Party, who: Character) -> Refused:
        return Refused(reason.format(who.name), *(word.format(who.name) for word in fix))

    return Need(is_met, refusal)


def _not_up(party: Party, who: Character) -> Refused:
    if who.state is State.DEAD and who.monster:
        return Refused(f"{who.name} is dead already. Pick another target, or revive it.")
    if who.state is State.DEAD:
        return Refused(f"{who.name} is dead, unless the GM revives them.", "revive", who.name)
    if who.monster:
        return Refused(f"{who.name} is down. Heal it first.", "heal", who.name, "1")
    if party.in_fight:
        reason = f"{who.name} is {who.state}. Nobody can help until the fight is over."
        return Refused(reason, "end-fight")
    if who.state is State.DOWN:
        reason = f"{who.name} is down, and nobody knows the fate yet. Examine the body first."
        return Refused(reason, "examine", who.name)
    return Refused(f"{who.name} is dying. Give aid or healing first.", "aid", who.name)


def _not_down(party: Party, who: Character) -> Refused:
    if who.is_up:
        return Refused(f"{who.name} is up, and needs neither a death check nor aid.")
    return _not_up(party, who)


def _no_rest_left(party: Party, who: Character) -> Refused:
    waits = [used.minutes_left for used in who.cooldowns if used.what.startswith("rest-")]
    if not waits:
        return Refused("These house rules have no short rests. Take a long rest.")
    back = moment(party.minutes + min(waits))
    return Refused(f"{who.name} has no short rest left. The next is back on {back}.")


def _can_be_healed(party: Party, who: Character) -> bool:
    if who.is_up or who.monster or party.rules.magic_wakes_the_down:
        return True
    return who.state is State.DYING and not party.in_fight


def _is_free(party: Party, who: Character) -> bool:
    return who.pending is None


def _choice_owed(party: Party, who: Character) -> Refused:
    if isinstance(who.pending, RestPicks) and party.in_fight:
        reason = f"{who.name} has rest benefits to pick. End the fight first, or give them up."
        return Refused(reason, "choose", who.name, "done")
    return Refused(f"{who.name} owes a choice. Answer it first.", "choose", who.name)


ALIVE = Need(lambda party, who: who.is_alive, _not_up)
UP = Need(lambda party, who: who.is_up, _not_up)
DOWN = Need(lambda party, who: who.state is State.DOWN, _not_down)
DYING = Need(lambda party, who: who.state is State.DYING, _not_down)
FALLEN = _need(lambda party, who: not who.is_up, "{} is up already. Heal or set HP instead.")
HEALABLE = Need(_can_be_healed, _not_up)
FREE = Need(_is_free, _choice_owed)
OWES = _need(lambda party, who: who.pending, "{} owes no choice. It may have been answered.")
PC = _need(lambda party, who: not who.monster, "{} is a monster, and that is for PCs only.")
HERE = _need(lambda party, who: not who.away, "{} is away. Rejoin first.", "rejoin", "{}")
AWAY = _need(lambda party, who: who.away, "{} is with the party already.")
PEACE = _need(lambda party, who: not party.in_fight, "A fight is on. End it first.", "end-fight")
INJURED = _need(lambda party, who: who.injuries, "{} has no injury.")
UNTENDED = _need(
    lambda party, who: who.has_untended_wound,
    "{} has no untended Pestilent Wound, and tending helps nothing else.",
)
FOUGHT = _need(
    lambda party, who: who.has_fought or not party.rules.short_rest_needs_fight,
    "{} has had no meaningful fight since the last rest. If there was one, end it.",
    "end-fight",
)
REST_LEFT = Need(lambda party, who: short_rests_left(who, party.rules), _no_rest_left)
SUPPLIED = _need(
    lambda party, who: any(supply.left for supply in supplies(who).values()),
    "{} has nothing left to spend. A rest can bring something back.",
)
CALLED = _need(lambda party, who: who.called_to_rest, "{} has not been called to rest.")

NEEDS: dict[type[c.Command], tuple[Need, ...]] = {
    c.Hit: (ALIVE,),
    c.Heal: (ALIVE, FREE, HEALABLE),
    c.Examine: (PC, FREE, DOWN, HERE, PEACE),
    c.Aid: (FREE, DYING, HERE, PEACE),
    c.Choose: (OWES,),
    c.Check: (FREE, UP),
    c.Save: (FREE, UP),
    c.Attempt: (FREE, UP),
    c.Spend: (FREE, UP, SUPPLIED),
    c.Drain: (ALIVE, FREE),
    c.Injure: (PC, ALIVE, FREE),
    c.Afflict: (PC, ALIVE, FREE),
    c.Annotate: (INJURED, FREE),
    c.Cure: (ALIVE, FREE, INJURED),
    c.Tend: (ALIVE, FREE, UNTENDED),
    c.ShortRest: (PC, PEACE, FREE, UP, HERE, REST_LEFT, FOUGHT),
    c.SkipRest: (CALLED, FREE),
    c.LongRest: (PC, PEACE, FREE, UP, HERE),
    c.LevelUp: (PC, FREE, UP),
    c.Leave: (PC, ALIVE),
    c.Rejoin: (AWAY, FREE),
    c.Kill: (ALIVE,),
    c.Revive: (FALLEN, FREE),
    c.Set: (),
    c.Edit: (),
    c.Remove: (),
}


def allows(party: Party, character: Character, command: type[c.Command]) -> bool:
    return _unmet(party, character, NEEDS[command]) is None


def require(party: Party, character: Character, command: type[c.Command]) -> None:
    if need := _unmet(party, character, NEEDS[command]):
        raise need.refusal(party, character)


def what_stops_time(party: Party) -> Refused | None:
    if party.in_fight:
        return Refused("Time stands still in a fight. End it first.", "end-fight")
    for character in party.characters:
        if character.in_party and (need := _unmet(party, character, (FREE, UP))):
            refusal = need.refusal(party, character)
            return Refused(f"Time cannot pass yet: {refusal.reason}", *refusal.fix)
    return None


def _unmet(party: Party, character: Character, needs: tuple[Need, ...]) -> Need | None:
    for need in needs:
        if not need.is_met(party, character):
            return need
    return None
