import pytest

from sawbones import events
from tests.rules.moments import give, owed, told


@pytest.fixture
def party(table):
    return table.add("Bran", hp=40).add("Wren", hp=12).add("Ogre", hp=30, monster=True)


def test_the_table_is_offered_what_it_can_do_as_a_whole(table):
    always = {"add", "end-fight"}
    assert set(table.status.options) == always | {"wait"}
    assert set(table.add("Bran", hp=40).status.options) == always | {"wait", "long-rest"}
    assert set(table.hit("Bran", 2).status.options) == always
    assert set(table.end_fight().status.options) == always | {"wait", "long-rest", "call-rest"}
    assert set(table.leave("Bran").status.options) == always | {"wait"}


def test_a_fall_leads_from_one_debt_to_the_next(party):
    assert owed(party.hit("Wren", 12)) == [("end-fight", "Wren")]
    assert owed(party.end_fight()) == [("examine", "Wren")]
    assert owed(party.examine("Wren", dice=[20])) == [("choose", "Wren")]
    assert owed(party.choose("Wren", "reroll", dice=[1])) == [("aid", "Wren")]
    assert owed(party.aid("Wren", dice=[1, 14, 1])) == [("tend", "Wren")]
    assert owed(party.tend("Wren", dice=[1])) == []


def test_the_most_pressing_debt_comes_first(party):
    give(party.add("Ash", hp=9).add("Pip", hp=4).end_fight(), "Bran", 14).spend(
        "Bran", "reroll-die"
    )
    party.call_rest()
    party.set("Wren", "state", "down").set("Ash", "state", "dying").injure("Pip", 9)
    assert [debt for debt, _ in owed(party)] == ["choose", "aid", "examine", "short-rest", "tend"]


def test_with_nobody_up_the_party_has_fallen_and_no_help_is_urged(party):
    party.add("Absent", hp=9).leave("Absent").hit("Bran", 40)
    assert not party.status.party_has_fallen
    assert told(party.hit("Wren", 12), events.PartyFell)
    assert not told(party.end_fight(), events.PartyFell)
    party.examine("Wren", dice=[1])
    assert (party.status.party_has_fallen, owed(party)) == (True, [])
    party.aid("Wren", dice=[1, 17])
    assert (party.status.party_has_fallen, owed(party)) == (False, [("examine", "Bran")])


def test_where_there_is_no_party_none_has_fallen(table):
    assert not table.add("Ogre", hp=5, monster=True).hit("Ogre", 5).status.party_has_fallen


def test_one_who_is_away_owes_only_the_tending_of_a_wound_that_drains(party):
    assert owed(give(party, "Wren", 14).leave("Wren")) == []
    assert owed(party.leave("Wren", resting=True, dice=[1])) == [("tend", "Wren")]
    assert owed(party.injure("Wren", 9)) == []


def test_a_wound_that_drains_while_away_by_house_rule_is_owed_its_tending(party):
    party.house_rules("away_timers_run = true")
    assert owed(give(party, "Wren", 14).leave("Wren")) == [("tend", "Wren")]


def test_nothing_is_owed_in_a_fight_for_monsters_the_dead_or_a_body_left_behind(party):
    assert owed(party.kill("Bran").drop("Wren").leave("Wren").hit("Ogre", 99)) == []
