"""How a long rest begins, and its five benefits. `clock` passes its days."""

from collections.abc import Sequence

from msgspec.structs import replace

from sawbones.dice.notation import Amount
from sawbones.model.character import Character, LongRest
from sawbones.model.events import Change, LongRestBegun, LongRestFinished, Recovered
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import Place
from sawbones.rules.cures import end_injury
from sawbones.rules.play import Play
from sawbones.rules.stats import con_bonus, ends_with_long_rest, hp_recovered, lost_hp, max_hp


def length_dice(place: Place, rules: Ruleset) -> Amount:
    """A long rest takes 1d6 days, or 1d4 somewhere safe and comfortable."""
    return rules.inn_days if place == "inn" else rules.camp_days


def rest_days(rolled: int) -> int:
    """A long rest takes at least a day, whatever a house rule's dice show."""
    return max(1, rolled)


def long_rest_healing(lost: int, rolled: int, con_bonus: int, rules: Ruleset) -> int:
    """Half of the lost hit points, plus 1d4 and the Con bonus."""
    return hp_recovered(lost, rules.long_rest_heals, rolled + con_bonus, rules)


def begin_long_rests(play: Play, characters: Sequence[Character], place: Place) -> None:
    """Those who are in none begin one, and share one roll of its length."""
    starting = [character for character in characters if character.long_rest is None]
    if not starting:
        return
    for group in [starting] if play.rules.long_rest_shares_roll else [[c] for c in starting]:
        alone = group[0] if len(group) == 1 else None
        roll = play.roll(length_dice(place, play.rules), "long rest", alone)
        rest = LongRest(rest_days(roll.total), place)
        play.tell(LongRestBegun(tuple(c.name for c in group), place, roll, rest.days_left))
        for character in group:
            play.update(character, long_rest=rest)


def finish_long_rest(play: Play, character: Character) -> Character:
    """It brings back abilities, Reroll dice, attribute points, 1 Luck, and then hit points."""
    luck = min(character.luck + play.rules.long_rest_luck, character.max_luck)
    finished = LongRestFinished(
        abilities=any(ability.left < ability.max for ability in character.abilities),
        rerolls=character.rerolls < character.max_rerolls,
        attributes=any(points for _, points in character.drained),
        luck=Change(character.luck, luck, character.max_luck),
    )
    character = play.change(
        character,
        finished,
        abilities=tuple(replace(ability, left=ability.max) for ability in character.abilities),
        rerolls=character.max_rerolls,
        drained=(),
        luck=luck,
        long_rest=None,
        has_fought=False,
        rested_away=character.away,
    )
    for injury in character.injuries:
        if ends_with_long_rest(injury, play.rules):
            character = end_injury(play, character, injury, "rest")
    return _recover_hp(play, character) if lost_hp(character) else character


def drop_idle_rest(play: Play, character: Character) -> Character:
    """Downtime leaves nobody in a further rest that would give nothing and mend nothing."""
    rules = play.rules
    would_gain = (
        lost_hp(character)
        or character.rerolls < character.max_rerolls
        or (character.luck < character.max_luck and rules.long_rest_luck)
        or any(ability.left < ability.max for ability in character.abilities)
        or any(points for _, points in character.drained)
        or any(i.rest_days_left or ends_with_long_rest(i, rules) for i in character.injuries)
    )
    return character if would_gain else play.update(character, long_rest=None)


def _recover_hp(play: Play, character: Character) -> Character:
    roll = play.roll(play.rules.long_rest_bonus_hp, "healing", character)
    lost, bonus = lost_hp(character), con_bonus(character, play.rules)
    hp = character.hp + long_rest_healing(lost, roll.total, bonus, play.rules)
    change = Change(character.hp, hp, max_hp(character))
    recovered = Recovered(lost, play.rules.long_rest_heals, roll, bonus, change)
    return play.change(character, recovered, hp=hp)
