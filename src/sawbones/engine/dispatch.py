"""The way into the rules: a party, a command and dice give a new party and what happened."""

from collections.abc import Callable

from sawbones.dice.sources import Dice, DiceSource
from sawbones.engine import overrides, roster
from sawbones.engine.options import has_fallen
from sawbones.engine.targets import targets_of
from sawbones.errors import BadInput
from sawbones.model import commands as c
from sawbones.model.events import DiceLeftOver, Died, Event, PartyFell, RulesChanged, Woke
from sawbones.model.names import listed
from sawbones.model.party import Party
from sawbones.rules import (
    actions,
    checks,
    choices,
    cures,
    damage,
    death,
    downtime,
    injuries,
    short_rest,
)
from sawbones.rules.play import Play
from sawbones.rules.preconditions import require


def _change_rules(play: Play, command: c.HouseRules) -> None:
    # No other command needs the TOML parser, which would slow every start.
    from sawbones.rulesets.changes import differences
    from sawbones.rulesets.loading import house_rules

    rules = house_rules(command.toml)
    play.tell(RulesChanged(tuple(differences(rules, play.rules))))
    play.rules = rules


_RULES: dict[type[c.Command], Callable[..., None]] = {
    c.Add: roster.add,
    c.Import: roster.import_roster,
    c.LevelUp: roster.level_up,
    c.Leave: roster.leave,
    c.Rejoin: roster.rejoin,
    c.Remove: roster.remove,
    c.Set: overrides.set_value,
    c.Edit: overrides.edit,
    c.Hit: damage.hit,
    c.Heal: damage.heal,
    c.EndFight: damage.end_fight,
    c.Examine: death.examine,
    c.Aid: death.aid,
    c.Kill: death.kill,
    c.Revive: death.revive,
    c.Choose: choices.choose,
    c.Injure: injuries.injure,
    c.Afflict: injuries.afflict,
    c.Annotate: cures.annotate,
    c.Cure: cures.cure,
    c.Tend: cures.tend,
    c.Drain: actions.drain,
    c.Spend: actions.spend,
    c.Attempt: actions.attempt,
    c.Check: checks.check,
    c.Save: checks.save,
    c.ShortRest: short_rest.short_rest,
    c.CallRest: short_rest.call_rest,
    c.SkipRest: short_rest.skip_rest,
    c.LongRest: downtime.long_rest,
    c.Wait: downtime.wait,
    c.HouseRules: _change_rules,
}


def apply(party: Party, command: c.Command, dice: DiceSource) -> tuple[Party, list[Event]]:
    """Plays one command, or raises a `SawbonesError`. The party handed in is never changed."""
    if type(command) not in _RULES:
        raise BadInput(f"{command.verb()} works on a campaign's log, so give it to a Campaign.")
    targets = targets_of(party, command)
    for target in targets:
        require(party, target, type(command))
    play = Play(party, dice)
    _RULES[type(command)](play, command, *targets)
    after = play.party()
    if has_fallen(after) and not has_fallen(party):
        play.tell(PartyFell())
    if isinstance(dice, Dice) and dice.unused:
        if not (after.minutes > party.minutes and _a_death_cut_it_short(play.events)):
            refuse_surplus(dice.unused)
        play.tell(DiceLeftOver(dice.unused))
    return after, play.events


def _a_death_cut_it_short(events: list[Event]) -> bool:
    # Aid that woke its patient ran to the end, whoever died.
    kinds = set(map(type, events))
    return Died in kinds and Woke not in kinds


def refuse_surplus(faces: tuple[int, ...]) -> None:
    if faces:
        surplus = listed(map(str, faces))
        raise BadInput(f"Typed dice are left over ({surplus}): this needs fewer, or none.")
