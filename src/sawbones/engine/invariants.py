"""What is true of every party that the rules can produce."""

from collections.abc import Collection

from sawbones.errors import BadInput, quoted
from sawbones.model.character import Character, State
from sawbones.model.names import valid_name
from sawbones.model.party import Party
from sawbones.model.pending import RerollOffer, RestPicks
from sawbones.model.terms import DAY
from sawbones.rules.stats import max_hp


def check_characters(party: Party, ids: Collection[int]) -> None:
    for character in party.characters:
        if character.id in ids and not _is_consistent(character):
            raise BadInput(f"The values of {quoted(character.name)} do not fit together.")


def _is_consistent(c: Character) -> bool:
    rest, pending = c.long_rest, c.pending
    awaits_fate = isinstance(pending, RerollOffer) and pending.test.kind == "death check"
    return (
        valid_name(c.name) == c.name
        and c.hp <= max_hp(c)
        and (c.hp > 0) == c.is_up
        and (max_hp(c) > 0 or not c.is_alive)
        and c.luck <= c.max_luck
        and c.rerolls <= c.max_rerolls
        and all(ability.left <= ability.max for ability in c.abilities)
        and len({injury.id for injury in c.injuries}) == len(c.injuries)
        and all(injury.id <= c.injuries_suffered for injury in c.injuries)
        and all(i.is_wound == (i.minutes_to_drain is not None) for i in c.injuries)
        and (rest is None or (rest.days_left > 0 and rest.minutes_rested < DAY))
        and (c.monster or not c.hidden)
        and (c.is_alive or pending is None)
        and (c.state is State.DOWN or not awaits_fate)
        and (c.is_up or not isinstance(pending, RestPicks))
        and (c.picks_set_aside is None or (c.is_up and pending is not None))
    )
