import pytest

from sawbones import BadInput, events
from tests.rules.moments import owed, refused, rows, the


@pytest.fixture
def failed_save(table):
    return table.add("Bran", hp=9, luck=11, rerolls=2).save("Bran", dice=[12])


def test_the_player_is_asked_before_a_failure_takes_effect(failed_save):
    choice = failed_save["Bran"].pending
    assert (choice.picks, choice.options) == (1, ["reroll", "accept"])
    assert owed(failed_save) == [("choose", "Bran")]


def test_accepting_a_failure_costs_nothing(failed_save):
    bran = failed_save.choose("Bran", "accept")["Bran"]
    assert (bran.pending, bran.rerolls, bran.luck) == (None, 2, 11)
    assert the(failed_save, events.FailureAccepted).who == "Bran"


@pytest.mark.parametrize(("die", "luck"), [(11, 10), (12, 11)])
def test_a_roll_is_rerolled_once_and_a_save_so_won_costs_luck(failed_save, die, luck):
    bran = failed_save.choose("Bran", "reroll", dice=[die])["Bran"]
    assert (bran.pending, bran.rerolls, bran.luck) == (None, 1, luck)
    assert the(failed_save, events.Tested).rerolls_left == 1


def test_a_reroll_is_one_die_keeps_the_skill_and_costs_no_luck(table):
    table.add("Bran", hp=9).check("Bran", "dex", skilled=True, disadvantage=True, dice=[1, 20])
    table.choose("Bran", "reroll", dice=[11])
    assert the(table, events.Tested).success
    assert table["Bran"].luck == 11


def test_with_an_empty_pool_nobody_is_asked(table):
    table.add("Bran", hp=9, rerolls=0).save("Bran", dice=[20])
    assert table["Bran"].pending is None


def test_a_pool_emptied_meanwhile_leaves_only_accepting(failed_save):
    assert failed_save.set("Bran", "rerolls", 0)["Bran"].pending.options == ["accept"]


def test_a_table_roll_is_never_rerolled(table):
    table.add("Bran", hp=9, rerolls=3).injure("Bran", dice=[7])
    assert (rows(table, "Bran"), table["Bran"].pending) == ([7], None)


@pytest.mark.parametrize("typed", ["ACCEPT", "acc"])
def test_an_option_is_known_by_its_start_in_any_case(failed_save, typed):
    assert failed_save.choose("Bran", typed)["Bran"].pending is None


def test_a_wrong_answer_is_told_the_right_ones(failed_save):
    with refused(match="reroll or accept"):
        failed_save.choose("Bran", "magical")
    with pytest.raises(BadInput, match="reroll or accept"):
        failed_save.choose("Bran", "flee")


def test_answers_past_the_end_of_a_choice_are_refused_whole(failed_save):
    with refused(match="fewer"):
        failed_save.choose("Bran", ["accept", "accept"])
    assert failed_save["Bran"].pending


def test_a_late_answer_cannot_settle_a_newer_choice(failed_save):
    first = failed_save["Bran"].pending.id
    failed_save.choose("Bran", "accept", choice=first).save("Bran", dice=[20])
    with refused(match="answered already"):
        failed_save.choose("Bran", "accept", choice=first)


def test_there_is_nothing_to_choose_when_nothing_is_owed(table):
    with refused(match="owes no choice"):
        table.add("Bran", hp=9).choose("Bran", "accept")


def test_done_is_no_answer_about_gear_even_in_a_fight(table):
    table.add("Bran", hp=9).hit("Bran", 1).injure("Bran", 9)
    with refused(match="mundane, magical or none"):
        table.choose("Bran", "done")


def test_an_option_can_be_given_as_it_is_shown(table):
    table.add("Mira", 9, spells={1: 1}).spend("Mira", "spell-1").end_fight()
    table.short_rest("Mira", dice=[1, 1, 1]).choose("Mira", "Level 1 spell")
    assert table["Mira"].abilities["spell-1"].left == 1
