import pytest

from sawbones import BadInput, events
from tests.rules.moments import DAY, HOUR, owed, refused, span, the, told


@pytest.fixture
def bran(table):
    """A fighter on 6 of 40 HP, who has used an ability and has just ended a fight."""
    table.add("Bran", hp=40, level=4, con=13, will=12, abilities={"Adaptable": 4})
    return table.spend("Bran", "Adaptable").hit("Bran", 34).end_fight()


def choice(table):
    pending = table["Bran"].pending
    return pending and (pending.picks, pending.options)


def rest_in_vain(table, **how):
    return table.end_fight().short_rest("Bran", successes=0, **how).choose("Bran", "done")


def test_the_fighter_of_the_chapters_example(bran):
    bran.short_rest("Bran", checks=3, bonus=1, dice=[12, 13, 2, 20])
    assert choice(bran) == (2, ["hp", "Adaptable", "reroll", "done"])
    fighter = bran.choose("Bran", ["hp", "Adaptable"])["Bran"]
    assert (fighter.hp, fighter.staggered, fighter.abilities["Adaptable"].left) == (24, False, 4)
    assert (fighter.short_rests, fighter.bonus_checks, fighter.pending) == ([2, 1], 0, None)
    recovered = the(bran, events.Recovered)
    assert (recovered.lost, recovered.con_bonus, span(recovered.hp)) == (34, 1, (6, 24, 40))
    assert span(the(bran, events.Regained).left) == (3, 4, 4)
    assert bran.status.minutes == 0


@pytest.mark.parametrize(
    ("con", "hp", "after"), [(10, 7, 23), (5, 7, 23), (17, 7, 26), (17, 38, 40), (13, 39, 40)]
)
def test_hit_points_are_half_of_those_lost_rounded_down_plus_the_con_bonus(bran, con, hp, after):
    bran.edit("Bran", {"con": con, "hp": hp}).short_rest("Bran", checks=1, dice=[1])
    assert bran.choose("Bran", "hp")["Bran"].hp == after


def test_hit_points_are_picked_once_in_a_rest(bran):
    bran.spend("Bran", "Adaptable").short_rest("Bran", dice=[1, 1, 1])
    bran.choose("Bran", ["hp", "Adaptable"])
    assert choice(bran) == (1, ["Adaptable", "done"])
    with refused(match="Adaptable or done"):
        bran.choose("Bran", "hp")


def test_abilities_and_reroll_dice_can_be_picked_again_and_again(bran):
    bran.edit("Bran", {"Adaptable": 0, "rerolls": 0}).short_rest("Bran", bonus=1, dice=[1] * 4)
    rested = bran.choose("Bran", ["Adaptable", "reroll-die"] * 2)["Bran"]
    assert (rested.abilities["Adaptable"].left, rested.rerolls, rested.hp) == (2, 2, 6)
    assert set(rested.coming_back) == {"rest-3", "bonus"}


@pytest.mark.parametrize("values", [{"hp": 40}, {"hp": 39, "con": 10}])
def test_hit_points_are_not_offered_when_none_would_come(bran, values):
    bran.edit("Bran", values).short_rest("Bran", dice=[1, 1, 1])
    assert choice(bran) == (3, ["Adaptable", "done"])


def test_luck_is_no_benefit_of_a_short_rest(bran):
    bran.spend("Bran", "luck").short_rest("Bran", dice=[1, 1, 1])
    assert choice(bran) == (3, ["hp", "Adaptable", "done"])


def test_the_choice_closes_when_no_benefit_is_left(bran):
    bran.short_rest("Bran", dice=[1, 1, 1]).choose("Bran", ["hp", "Adaptable"])
    assert choice(bran) is None
    assert the(bran, events.PicksClosed) == events.PicksClosed(1, False, who="Bran")


def test_the_choice_closes_with_the_last_pick_though_a_failure_is_left(bran):
    assert choice(bran.short_rest("Bran", dice=[1, 20, 20]).choose("Bran", "hp")) is None


def test_done_gives_up_the_picks_that_are_left(bran):
    bran.short_rest("Bran", dice=[1, 1, 1]).choose("Bran", "done")
    assert (choice(bran), bran["Bran"].hp) == (None, 6)
    assert the(bran, events.PicksClosed) == events.PicksClosed(3, True, who="Bran")


def test_done_after_the_last_pick_is_harmless(bran):
    bran.short_rest("Bran", checks=1, dice=[1]).choose("Bran", ["hp", "done"])
    assert bran["Bran"].hp == 24


def test_a_rest_with_no_success_and_no_reroll_die_asks_nothing(bran):
    bran.set("Bran", "rerolls", 0).short_rest("Bran", dice=[13, 14, 20])
    assert (choice(bran), bran["Bran"].short_rests) == (None, [2, 1])


def test_each_failed_check_can_be_rerolled_once(bran):
    bran.short_rest("Bran", checks=2, dice=[20, 20])
    assert choice(bran) == (0, ["reroll", "done"])
    bran.choose("Bran", "reroll", dice=[13])
    assert choice(bran) == (0, ["reroll", "done"])
    bran.choose("Bran", "reroll", dice=[12])
    assert choice(bran) == (1, ["hp", "Adaptable", "reroll-die", "done"])
    assert bran["Bran"].rerolls == 2


def test_reroll_is_never_read_as_the_start_of_reroll_die(bran):
    bran.spend("Bran", "reroll-die").short_rest("Bran", dice=[1, 1, 1])
    with refused(match="reroll is not open"):
        bran.choose("Bran", "reroll")


def test_each_pick_is_a_choice_of_its_own_so_a_double_tap_takes_one(bran):
    first = bran.set("Bran", "Adaptable", 0).short_rest("Bran", dice=[1, 1, 1])["Bran"].pending.id
    bran.choose("Bran", "Adaptable", choice=first)
    with refused(match="answered already"):
        bran.choose("Bran", "Adaptable", choice=first)


def test_no_benefit_is_picked_in_a_fight(bran):
    bran.short_rest("Bran", dice=[1, 1, 20]).hit("Bran", 1)
    assert choice(bran) == (2, ["done"])
    with refused("end-fight"):
        bran.choose("Bran", "hp")
    assert bran["Bran"].pending.waits
    assert "wait until the fight is over" in bran["Bran"].pending.question
    assert bran.attempt("Bran", "attack").end_fight().choose("Bran", "hp")["Bran"].hp == 23


def test_picks_outlast_a_question_that_comes_up_in_the_fight(bran):
    bran.short_rest("Bran", dice=[1, 1, 20]).hit("Bran", 1).save("Bran", dice=[20])
    assert bran["Bran"].pending.kind == "Luck save"
    assert bran.choose("Bran", "accept").end_fight()["Bran"].pending.picks == 2


def test_the_will_checks_use_the_current_will(bran):
    bran.drain("Bran", "will", 2).short_rest("Bran", dice=[10, 11, 12])
    assert bran["Bran"].pending.picks == 1


def test_a_spell_level_is_recovered_once_in_24_hours(bran):
    bran.edit("Bran", {"max-spell-1": 3, "max-spell-2": 1, "spell-1": 0, "spell-2": 0})
    rest_in_vain(bran, checks=1).wait(1, "hours").end_fight()
    bran.short_rest("Bran", dice=[1, 1, 1]).choose("Bran", "spell-1")
    assert choice(bran) == (2, ["hp", "Adaptable", "spell-2", "done"])
    assert bran["Bran"].abilities["spell-1"].left == 1
    bran.choose("Bran", "done").wait(DAY - 1, "minutes").end_fight().short_rest("Bran", 1, dice=[1])
    assert "spell-1" not in bran["Bran"].pending.options
    bran.choose("Bran", "done").wait(1, "minutes").end_fight().short_rest("Bran", 2, dice=[1, 1])
    assert "spell-1" in bran["Bran"].pending.options


def test_the_largest_rest_left_is_taken_unless_another_is_named(bran):
    assert rest_in_vain(bran, checks=2)["Bran"].short_rests == [3, 1]
    assert rest_in_vain(bran)["Bran"].short_rests == [1]
    assert bran["Bran"].bonus_checks == 1


def test_a_rest_that_is_used_cannot_be_named_again(bran):
    rest_in_vain(bran, checks=3).end_fight()
    with refused(match="2 or 1"):
        bran.short_rest("Bran", checks=3)


def test_there_is_no_fourth_rest_and_the_refusal_says_when_the_next_is_back(bran):
    bran.set("Bran", "bonus-checks", 0)
    for _ in range(3):
        rest_in_vain(bran.wait(70, "minutes"))
    with refused(match="day 2 at 01:10"):
        bran.end_fight().short_rest("Bran")


def test_each_rest_and_bonus_check_is_back_24_hours_after_its_use(bran):
    rest_in_vain(bran.set("Bran", "con", 17), bonus=2).wait(5, "hours")
    bran.end_fight().short_rest("Bran", bonus=1, dice=[1, 1, 1])
    assert the(bran, events.ShortRested).back_at == DAY + 5 * HOUR
    bran.choose("Bran", "done")
    for minutes, rests, bonus in [
        (19 * HOUR - 1, [1], 0),
        (1, [3, 1], 2),
        (5 * HOUR, [3, 2, 1], 3),
    ]:
        rester = bran.wait(minutes, "minutes")["Bran"]
        assert (rester.short_rests, rester.bonus_checks) == (rests, bonus)


def test_bonus_checks_left_are_the_con_bonus_less_those_used(bran):
    rest_in_vain(bran, bonus=1).end_fight()
    with refused(match="bonus checks left: 0"):
        bran.short_rest("Bran", bonus=1)
    assert bran.set("Bran", "con", 17)["Bran"].bonus_checks == 2
    assert bran.set("Bran", "con", 10)["Bran"].bonus_checks == 0


def test_successes_rolled_at_the_table_cannot_outnumber_the_checks(bran):
    with pytest.raises(BadInput, match="0 to 4"):
        bran.short_rest("Bran", bonus=1, successes=5)
    assert bran.short_rest("Bran", bonus=1, successes=4)["Bran"].pending.picks == 4


@pytest.mark.parametrize(
    "since",
    [
        lambda table: table.short_rest("Bran", successes=3).choose("Bran", "done"),
        lambda table: table.long_rest(dice=[1, 1]),
        lambda table: table.long_rest(dice=[1, 1]).hit("Bran", 1).end_fight(trivial=True),
        lambda table: table.long_rest(dice=[1, 1]).hit("Bran", 1, hazard=True),
        lambda table: table.long_rest(dice=[1, 1]).leave("Bran").end_fight().rejoin("Bran"),
        lambda table: table.long_rest(dice=[1, 1]).kill("Bran").end_fight().revive("Bran"),
    ],
    ids=["short rest", "long rest", "trivial", "hazard", "away", "dead"],
)
def test_a_rest_needs_a_meaningful_fight_since_the_last(bran, since):
    since(bran)
    with refused("end-fight", match="meaningful fight"):
        bran.short_rest("Bran")


def test_a_trivial_fight_or_an_unfinished_long_rest_takes_no_earned_rest_away(bran):
    bran.end_fight(trivial=True).long_rest(days=1, dice=[3])
    assert "short-rest" in bran["Bran"].options


def test_rests_are_per_character_and_the_unhit_took_part_too(bran):
    rest_in_vain(bran.add("Wren", hp=12))
    assert bran["Wren"].short_rests == [3, 2, 1]
    bran.short_rest("Wren", dice=[1, 1, 20])
    assert (bran["Wren"].short_rests, bran["Wren"].pending) == ([2, 1], None)


def test_rolling_with_no_call_takes_in_all_who_would_gain(bran):
    bran.add("Wren", hp=12).hit("Wren", 4).end_fight().call_rest(roll=True, dice=[1] * 6)
    assert (bran["Bran"].short_rests, bran["Wren"].short_rests) == ([2, 1], [2, 1])


def test_a_rest_is_not_called_for_nothing_nor_owed_while_a_choice_is(table):
    assert "call-rest" not in table.add("Wren", hp=12).end_fight().status.options
    table.hit("Wren", 4, hazard=True).call_rest().injure("Wren", 9)
    assert owed(table) == [("choose", "Wren")]


def test_whoever_owes_a_choice_is_called_too_and_rests_after_answering(bran):
    bran.add("Wren", hp=12).hit("Wren", 4).end_fight().injure("Wren", 9).call_rest()
    assert bran.result.entry.text == (
        "A short rest is called for Bran and Wren. Wren must answer a choice first."
    )
    assert owed(bran) == [("choose", "Wren"), ("short-rest", "Bran")]
    assert owed(bran.choose("Wren", "none")) == [("short-rest", "Bran"), ("short-rest", "Wren")]


@pytest.mark.parametrize("roll", [False, True])
def test_a_rest_is_called_when_only_one_who_owes_a_choice_would_gain(table, roll):
    table.add("Unhurt", hp=5).add("Wren", hp=12).hit("Wren", 4).end_fight().injure("Wren", 9)
    assert "call-rest" in table.status.options
    assert owed(table.call_rest(roll=roll).choose("Wren", "none")) == [("short-rest", "Wren")]


def test_rolling_for_everyone_calls_whoever_owes_a_choice(bran):
    bran.add("Wren", hp=12).hit("Wren", 4).end_fight().injure("Wren", 9)
    bran.call_rest(roll=True, dice=[1, 1, 1])
    assert (the(bran, events.RestCalled).owing, bran["Bran"].short_rests) == (("Wren",), [2, 1])
    assert ("short-rest", "Wren") in owed(bran.choose("Wren", "none"))


def test_rolling_after_a_call_leaves_out_whoever_sat_it_out(bran):
    bran.add("Wren", hp=12).hit("Wren", 4).end_fight().call_rest().skip_rest("Bran")
    bran.call_rest(roll=True, dice=[1, 1, 1])
    assert (bran["Bran"].short_rests, bran["Wren"].short_rests) == ([3, 2, 1], [2, 1])


def test_a_called_rest_is_owed_by_all_who_would_gain_until_taken_or_skipped(bran):
    bran.add("Wren", hp=12).add("Unhurt", hp=5).hit("Wren", 4).end_fight()
    bran.add("Newcomer", hp=5).hit("Newcomer", 2, hazard=True).call_rest()
    assert the(bran, events.RestCalled).names == ("Bran", "Wren")
    assert owed(bran) == [("short-rest", "Bran"), ("short-rest", "Wren")]
    bran.skip_rest("Wren").short_rest("Bran", successes=1).choose("Bran", "hp").end_fight()
    assert (owed(bran), bran["Wren"].short_rests) == ([], [3, 2, 1])


@pytest.mark.parametrize(
    "then",
    [
        lambda table: table.hit("Bran", 1).end_fight(),
        lambda table: table.wait(1, "minutes"),
        lambda table: table.leave("Bran").rejoin("Bran"),
    ],
    ids=["fight", "wait", "leave"],
)
def test_a_call_to_rest_ends_when_the_party_moves_on(bran, then):
    assert owed(bran.call_rest().wait(0, "minutes")) == [("short-rest", "Bran")]
    assert owed(then(bran)) == []


def test_a_rolled_call_spends_no_rest_of_those_with_nothing_to_gain(bran):
    bran.add("Wren", hp=12).end_fight().call_rest().call_rest(roll=True, dice=[1, 1, 20])
    assert [rest.who for rest in told(bran, events.ShortRested)] == ["Bran"]
    assert owed(bran) == [("choose", "Bran")]


def test_a_call_that_nobody_can_answer_or_gain_by_is_refused(table):
    with refused(match="Nobody can"):
        table.add("Wren", hp=12).call_rest()
    with refused(match="keep the rests"):
        table.end_fight().call_rest(roll=True)


def test_open_picks_hold_up_other_commands(bran):
    with refused("choose", "Bran"):
        bran.short_rest("Bran", successes=1).heal("Bran", 1)


def test_only_spells_are_rationed(bran):
    bran.edit("Bran", {"max-spell-1": 2, "spell-1": 0, "max-bonus": 2, "bonus": 0})
    bran.short_rest("Bran", bonus=1, successes=3).choose("Bran", ["bonus", "Adaptable", "spell-1"])
    assert set(bran["Bran"].coming_back) == {"rest-3", "bonus", "spell-1"}
