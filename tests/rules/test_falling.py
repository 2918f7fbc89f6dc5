import pytest

from sawbones import State
from tests.rules.moments import rows


@pytest.fixture
def bran(table):
    return table.add("Bran", hp=40).hit("Bran", 10).end_fight()


def test_picks_lapse_if_the_character_drops(bran):
    bran.short_rest("Bran", dice=[1, 1, 1]).hit("Bran", 1, hazard=True)
    assert bran["Bran"].pending.picks == 3
    assert bran.hit("Bran", 99)["Bran"].pending is None
    assert "3 picks given up" in bran.text


def test_the_reroll_of_a_plain_save_lapses_with_a_drop(bran):
    assert bran.save("Bran", dice=[20]).hit("Bran", 99)["Bran"].pending is None


@pytest.mark.parametrize(("row", "dice", "answer"), [(1, [20], "accept"), (9, [], "mundane")])
def test_no_injury_is_dodged_by_dropping(bran, row, dice, answer):
    bran.injure("Bran", row, dice=dice).hit("Bran", 99).choose("Bran", answer)
    assert (rows(bran, "Bran"), bran["Bran"].state) == ([row], State.DOWN)


def test_the_dead_owe_nothing_and_are_in_no_rest(bran):
    dead = bran.long_rest(days=0, dice=[3]).injure("Bran", 9).kill("Bran")["Bran"]
    assert (dead.hp, dead.pending, dead.long_rest_days_left) == (0, None, None)


@pytest.mark.parametrize(
    "fall",
    [
        lambda table: table.hit("Bran", 99, hazard=True),
        lambda table: table.kill("Bran"),
        lambda table: table.set("Bran", "state", "down"),
    ],
    ids=["drop", "kill", "set state"],
)
def test_a_call_to_rest_does_not_outlast_a_fall(bran, fall):
    assert fall(bran.call_rest()).revive("Bran").status.owed == []
