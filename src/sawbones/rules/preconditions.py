"""When a character can act, rest or be helped, and when time can pass."""

from sawbones.errors import Refused
from sawbones.frame.precondition import Precondition, first_unmet, unless
from sawbones.model import commands as c
from sawbones.model.character import Character, State
from sawbones.model.party import Party
from sawbones.model.pending import RestPicks
from sawbones.model.time import moment
from sawbones.rules.stats import short_rests_left, supplies


def _not_up(party: Party, who: Character) -> Refused:
    if who.state is State.DEAD and who.monster:
        return Refused(f"{who.name} is dead already. Pick another target, or revive it.")
    if who.state is State.DEAD:
        reason = f"{who.name} is dead, unless the GM revives them."
        return Refused(reason, remedy=c.Revive(who.name))
    if who.monster:
        return Refused(f"{who.name} is down. Heal it first.", remedy=c.Heal(who.name, 1))
    if party.in_fight:
        reason = f"{who.name} is {who.state}. Nobody can help until the fight is over."
        return Refused(reason, remedy=c.EndFight())
    if who.state is State.DOWN:
        reason = f"{who.name} is down, and nobody knows the fate yet. Examine the body first."
        return Refused(reason, remedy=c.Examine(who.name))
    return Refused(f"{who.name} is dying. Give aid or healing first.", remedy=c.Aid(who.name))


def _not_down(party: Party, who: Character) -> Refused:
    if who.is_up:
        return Refused(f"{who.name} is up, and needs neither a death check nor aid.")
    return _not_up(party, who)


def _no_rest_left(party: Party, who: Character) -> Refused:
    waits = [used.minutes_left for used in who.cooldowns if used.kind == "rest"]
    if not waits:
        return Refused("These house rules have no short rests. Take a long rest.")
    back = moment(party.minutes + min(waits))
    return Refused(f"{who.name} has no short rest left. The next is back on {back}.")


def _can_be_healed(party: Party, who: Character) -> bool:
    """Healing wakes the dying once the fight is over, and does nothing for the down."""
    if who.is_up or who.monster or party.rules.magic_wakes_the_down:
        return True
    return who.state is State.DYING and not party.in_fight


def picks_wait(who: Character, *, in_fight: bool) -> bool:
    """Nobody picks a rest's benefits in a fight, and meanwhile the picks hold nothing up."""
    return in_fight and isinstance(who.pending, RestPicks)


ALIVE = Precondition(lambda party, who: who.is_alive, _not_up)
UP = Precondition(lambda party, who: who.is_up, _not_up)
DOWN = Precondition(lambda party, who: who.state is State.DOWN, _not_down)
DYING = Precondition(lambda party, who: who.state is State.DYING, _not_down)
FALLEN = unless(lambda party, who: not who.is_up, "{} is up already. Heal them instead.")
HEALABLE = Precondition(_can_be_healed, _not_up)
FREE = Precondition(
    lambda party, who: who.pending is None or picks_wait(who, in_fight=party.in_fight),
    lambda party, who: Refused(f"{who.name} owes a choice. Answer it first.", "choose", who.name),
)
OWES = unless(lambda party, who: who.pending, "{} owes no choice. It may have been answered.")
PC = unless(lambda party, who: not who.monster, "{} is a monster, and that is for PCs only.")
HIRELING = unless(lambda party, who: who.hireling, "{} is no hireling.")
HERE = unless(lambda party, who: not who.away, "{} is away. Rejoin first.", c.Rejoin)
AWAY = unless(lambda party, who: who.away, "{} is with the party already.")
PEACE = unless(
    lambda party, who: not party.in_fight, "A fight is on. End it first.", lambda _: c.EndFight()
)
INJURED = unless(lambda party, who: who.injuries, "{} has no injury.")
UNTENDED = unless(
    lambda party, who: who.has_untended_wound,
    "{} has no festering wound that is untended, and tending helps nothing else.",
)
FOUGHT = unless(
    lambda party, who: who.has_fought or not party.rules.short_rest_needs_fight,
    "{} has had no meaningful fight since the last rest. If there was one, end it.",
    lambda _: c.EndFight(),
)
REST_LEFT = Precondition(lambda party, who: short_rests_left(who, party.rules), _no_rest_left)
SUPPLIED = unless(
    lambda party, who: any(supply.left for supply in supplies(who).values()),
    "{} has nothing left to spend. A rest can bring something back.",
)
CALLED = unless(lambda party, who: who.called_to_rest, "{} has not been called to rest.")


def what_stops_time(party: Party) -> Refused | None:
    """Time waits for the fight to end, and for all present to be up and owe no choice."""
    if party.in_fight:
        return Refused("Time stands still in a fight. End it first.", remedy=c.EndFight())
    for character in party.characters:
        if character.in_party and (unmet := first_unmet(party, character, (FREE, UP))):
            why = unmet.refusal(party, character)
            return Refused(f"Time cannot pass yet: {why.reason}", *why.fix, remedy=why.remedy)
    return None
