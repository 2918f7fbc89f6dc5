import pytest

from sawbones import BadInput, events
from tests.rules.moments import give, refused, span, the

ACTIONS = ["attack", "act", "charge", "jump", "move-twice", "use-item"]


@pytest.fixture
def bran(table):
    return table.add(
        "Bran", hp=40, dex=12, int=7, abilities={"Adaptable": 2, "Rage": 1}, spells={2: 1}
    )


def outcome(table, action, *dice):
    return the(table.attempt("Bran", action, dice=dice), events.Attempted).outcome


@pytest.mark.parametrize("action", ACTIONS)
def test_the_unhurt_act_with_no_roll(bran, action):
    assert outcome(bran.hit("Bran", 1), action) == "goes ahead"


@pytest.mark.parametrize(
    ("row", "actions", "target", "failure"),
    [
        (1, ["attack"], None, None),
        (11, ["use-item"], 7, "setback"),
        (15, ["charge", "jump", "move-twice"], 12, "prone"),
    ],
)
def test_an_injury_spoils_only_its_own_actions(bran, row, actions, target, failure):
    give(bran, "Bran", row, row)
    for action in ACTIONS:
        if action not in actions:
            assert outcome(bran, action) == "goes ahead"
        elif target:
            assert outcome(bran, action, target) == "goes ahead"
            assert outcome(bran, action, target + 1) == failure
    assert bran["Bran"].pending is None


@pytest.mark.parametrize(
    ("die", "result"), [(33, "missed"), (34, "goes ahead"), (100, "goes ahead")]
)
def test_a_hurt_eye_misses_on_33_or_less_and_two_roll_once(bran, die, result):
    assert outcome(give(bran, "Bran", 1, 1), "attack", die) == result
    assert the(bran, events.MissRolled).chance == 33


def test_a_bad_leg_hampers_the_check_for_a_sprained_ankle(bran):
    assert outcome(give(bran, "Bran", 3, 15), "jump", 1, 20) == "prone"


@pytest.mark.parametrize("better", ["con", "will"])
@pytest.mark.parametrize("action", ACTIONS)
def test_internal_bleeding_can_cost_any_action_in_a_fight(bran, better, action):
    give(bran.set("Bran", better, 14), "Bran", 5, 5).hit("Bran", 1)
    assert outcome(bran, action, 14) == "goes ahead"
    assert outcome(bran, action, 15) == "lost"
    assert not bran["Bran"].loses_next_action


def test_internal_bleeding_asks_for_nothing_outside_a_fight(bran):
    assert outcome(give(bran, "Bran", 5), "attack") == "goes ahead"


def test_bleeding_is_rolled_first_and_a_lost_action_rolls_no_more(bran):
    give(bran, "Bran", 1, 5).hit("Bran", 1)
    assert outcome(bran, "attack", 10, 33) == "missed"
    assert outcome(bran, "attack", 11) == "lost"


def test_the_action_lost_to_broken_ribs_is_forfeit_with_no_roll(bran):
    give(bran, "Bran", 5, 6).hit("Bran", 1, dice=[20])
    assert outcome(bran, "attack") == "forfeit"
    assert outcome(bran, "attack", 1) == "goes ahead"


@pytest.mark.parametrize(
    ("what", "left"),
    [
        ("adapt", (1, 1, 1, 1, 11)),
        ("spell-2", (2, 1, 0, 1, 11)),
        ("reroll-die", (2, 1, 1, 0, 11)),
        ("luck", (2, 1, 1, 1, 10)),
    ],
)
def test_spending_uses_up_one_of_one_thing(bran, what, left):
    spender = bran.spend("Bran", what)["Bran"]
    uses = [ability.left for ability in spender.abilities.values()]
    assert (*uses, spender.rerolls, spender.luck) == left


def test_what_is_used_up_cannot_be_spent(bran):
    bran.spend("Bran", "Adaptable").spend("Bran", "Adaptable")
    assert span(the(bran, events.Spent).left) == (1, 0, 2)
    with refused(match="no Adaptable left"):
        bran.spend("Bran", "Adaptable")


def test_an_unknown_ability_is_told_the_known_ones(bran):
    with pytest.raises(BadInput, match="Adaptable, Rage, spell-2"):
        bran.spend("Bran", "Fireball")


def test_a_drain_rolls_its_amount_and_shows_the_score(bran):
    bran.drain("Bran", "dex", 1).drain("Bran", "dex", "1d4", dice=[3])
    assert span(the(bran, events.AttributeDrained).score) == (11, 8, 12)
    assert bran["Bran"].attributes["dex"] == 8
