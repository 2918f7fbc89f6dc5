"""Short rests: the Will checks, the rationing, and the three benefits."""

from msgspec.structs import replace

from sawbones.errors import BadInput, Refused
from sawbones.frame.registry import allows, rule
from sawbones.model import commands
from sawbones.model.character import Character, Cooldown
from sawbones.model.events import (
    Change,
    PicksClosed,
    Recovered,
    RestCalled,
    RestSkipped,
    ShortRested,
)
from sawbones.model.names import listed
from sawbones.model.party import Party
from sawbones.model.pending import RestPicks, Test
from sawbones.model.ruleset import Ruleset
from sawbones.model.terms import DAY, DONE, HOUR, HP, REROLL, REROLL_DIE, spell_level
from sawbones.rules import stats
from sawbones.rules.actions import regain
from sawbones.rules.checks import attribute_test, reroll, roll_die, succeeds
from sawbones.rules.play import Play
from sawbones.rules.preconditions import CALLED, FOUGHT, FREE, HERE, PC, PEACE, REST_LEFT, UP


def will_test(character: Character, rules: Ruleset) -> Test:
    """A short rest's checks are plain Will checks."""
    return attribute_test(character, "will", rules)


def short_rest_healing(lost: int, con_bonus: int, rules: Ruleset) -> int:
    """Half of the lost hit points, plus the Con bonus."""
    return stats.hp_recovered(lost, rules.short_rest_heals, con_bonus, rules)


@rule(commands.ShortRest, PC, PEACE, FREE, UP, HERE, REST_LEFT, FOUGHT, players="own")
def short_rest(play: Play, command: commands.ShortRest, character: Character) -> None:
    """After a meaningful fight, each of the rest's Will checks that succeeds earns one benefit."""
    checks = _chosen_rest(play, command, character)
    test, total = will_test(character, play.rules), checks + command.bonus
    if command.successes is None:
        rolls = tuple(roll_die(play, character, test) for _ in range(total))
        successes = sum(succeeds(roll, test) for roll in rolls)
    elif command.successes <= total:
        rolls, successes = (), command.successes
    else:
        raise BadInput(f"That rest has {total} checks, so give 0 to {total} successes.")
    wait = minutes_until_back(play.rules, play.minutes)
    used = (Cooldown("rest", wait, checks), *[Cooldown("bonus", wait)] * command.bonus)
    character = play.change(
        character,
        ShortRested(checks, command.bonus, test.target, rolls, successes, play.minutes + wait),
        cooldowns=character.cooldowns + used,
        has_fought=False,
        called_to_rest=False,
    )
    tries = play.rules.rerolls_per_roll
    failures = (tries,) * (total - successes) if tries else ()
    offer_picks(play, character, RestPicks(play.new_id(), successes, failures))


def _chosen_rest(play: Play, command: commands.ShortRest, character: Character) -> int:
    left = stats.short_rests_left(character, play.rules)
    if command.checks is not None and command.checks not in left:
        raise Refused(
            f"{character.name} has no {command.checks}-check rest now."
            f" Take the one with {listed(map(str, dict.fromkeys(left)), 'or')}."
        )
    if command.bonus > (bonus_left := stats.bonus_checks_left(character, play.rules)):
        raise Refused(f"{character.name}'s bonus checks left: {bonus_left}. Ask for no more.")
    return command.checks or left[0]


def minutes_until_back(rules: Ruleset, now: int) -> int:
    """What is rationed comes back 24 hours after it was used."""
    if rules.rests_return == "dawn":
        return (rules.dawn_hour * HOUR - now) % DAY or DAY
    return rules.rests_return_hours * HOUR


def benefits(character: Character, rules: Ruleset, *, hp_taken: bool = False) -> list[str]:
    """Hit points once a rest, a use of an ability, or a Reroll die; each spell level once a day."""
    heals = short_rest_healing(stats.lost_hp(character), stats.con_bonus(character, rules), rules)
    abilities = [
        ability.name
        for ability in character.abilities
        if ability.left < ability.max
        and spell_level(ability.name) not in stats.used_up(character, "spell")
    ]
    return (
        ([HP] if heals and not hp_taken else [])
        + abilities
        + ([REROLL_DIE] if character.rerolls < character.max_rerolls else [])
    )


def pick_options(character: Character, rest: RestPicks, rules: Ruleset) -> list[str]:
    offered = benefits(character, rules, hp_taken=rest.hp_taken) if rest.picks else []
    return offered + ([REROLL] if rest.failures and character.rerolls else []) + [DONE]


def offer_picks(play: Play, character: Character, rest: RestPicks) -> None:
    """Keeps the choice open for as long as anything can come of it."""
    can_pick = rest.picks or REROLL in pick_options(character, rest, play.rules)
    if can_pick and benefits(character, play.rules, hp_taken=rest.hp_taken):
        play.update(character, pending=rest)
    else:
        play.change(character, PicksClosed(rest.picks, forfeited=False), pending=None)


def answer_picks(play: Play, character: Character, rest: RestPicks, option: str) -> None:
    """The player takes a benefit, rerolls a failed check, or gives up what is left."""
    rest = replace(rest, id=play.new_id())
    if option == DONE:
        play.tell(PicksClosed(rest.picks, forfeited=True), character)
    elif option == REROLL:
        character, success = reroll(play, character, will_test(character, play.rules))
        offer_picks(play, character, rest.after_reroll(success=success))
    else:
        character = _take_benefit(play, character, option)
        rest = replace(rest, picks=rest.picks - 1, hp_taken=rest.hp_taken or option == HP)
        if rest.picks:
            offer_picks(play, character, rest)


def _take_benefit(play: Play, character: Character, benefit: str) -> Character:
    if benefit == HP:
        lost, bonus = stats.lost_hp(character), stats.con_bonus(character, play.rules)
        hp = character.hp + short_rest_healing(lost, bonus, play.rules)
        change = Change(character.hp, hp, stats.max_hp(character))
        recovered = Recovered(lost, play.rules.short_rest_heals, None, bonus, change)
        return play.change(character, recovered, hp=hp)
    if level := spell_level(benefit):
        cooldown = Cooldown("spell", minutes_until_back(play.rules, play.minutes), level)
        character = play.update(character, cooldowns=(*character.cooldowns, cooldown))
    return regain(play, character, benefit)


def would_gain_by_rest(party: Party) -> list[Character]:
    return [c for c in party.characters if _can_rest(party, c) and benefits(c, party.rules)]


def _can_rest(party: Party, character: Character) -> bool:
    """Now, or as soon as they have answered the choice that they owe."""
    free = replace(character, pending=None) if character.pending else character
    return allows(party, free, commands.ShortRest)


@rule(commands.CallRest)
def call_rest(play: Play, command: commands.CallRest) -> None:
    """The GM can call a rest for all who would gain by one, or roll their largest at once."""
    party = play.party()
    if not (gaining := would_gain_by_rest(party)):
        raise Refused(
            "Nobody who can rest has anything to recover, so keep the rests for later."
            if any(_can_rest(party, character) for character in party.characters)
            else "Nobody can take a short rest now. One needs to be up, with a rest left and a"
            " meaningful fight ended since the last."
        )
    if not command.roll:
        _call(play, gaining)
        return
    # Once a rest has been called, whoever sat it out is left in peace.
    resting = [c for c in gaining if c.called_to_rest] or gaining
    for character in resting:
        if not character.pending:
            short_rest(play, commands.ShortRest(character.name), character)
    if owing := [c for c in resting if c.pending]:
        _call(play, owing)


def _call(play: Play, called: list[Character]) -> None:
    for character in called:
        play.update(character, called_to_rest=True)
    play.tell(RestCalled(tuple(c.name for c in called), tuple(c.name for c in called if c.pending)))


@rule(commands.SkipRest, CALLED, FREE, players="own")
def skip_rest(play: Play, command: commands.SkipRest, character: Character) -> None:
    """Nobody has to take a rest that was called."""
    play.change(character, RestSkipped(), called_to_rest=False)
