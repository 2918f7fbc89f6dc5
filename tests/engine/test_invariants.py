import pytest
from msgspec.structs import replace

from sawbones import BadInput, State, limits
from sawbones.engine.invariants import check_characters
from sawbones.exchange.validation import check_party
from sawbones.model import pending
from sawbones.model.character import Ability, LongRest
from tests.rules.moments import DAY, give

DEATH_CHECK = pending.RerollOffer(9, pending.Test("death check", "con", 10, 0, 10), 1)
FAILED_SAVE = pending.RerollOffer(9, pending.Test("Luck save", None, 11, 0, 11), 1)
PICKS = pending.RestPicks(9, 1, ())


@pytest.fixture
def party(table):
    table.add("Bran", hp=3, abilities={"Rage": 1}).add("Ogre", hp=9, monster=True, hidden=True)
    return give(table, "Bran", 14, 7).long_rest(days=0, dice=[1]).party


def with_bran(party, **changes):
    bran, ogre = party.characters
    return replace(party, characters=(replace(bran, **changes), ogre))


@pytest.mark.parametrize(
    ("sound", "unsound"),
    [
        ({"name": "Bran Oak"}, {"name": "Bran  Oak"}),
        ({"hp": 1}, {"hp": 2}),
        ({"hp": 0, "state": State.DOWN}, {"hp": 0}),
        ({"hp": 0, "state": State.DYING}, {"state": State.DYING}),
        (
            {"hp": 0, "base_hp": 2, "state": State.DEAD},
            {"hp": 0, "base_hp": 2, "state": State.DOWN},
        ),
        ({"luck": 11}, {"luck": 12}),
        ({"rerolls": 1}, {"rerolls": 2}),
        ({"abilities": (Ability("Rage", 1, 1),)}, {"abilities": (Ability("Rage", 2, 1),)}),
        ({"injuries_suffered": 2}, {"injuries_suffered": 1}),
        ({"long_rest": LongRest(1, "inn")}, {"long_rest": LongRest(0, "inn")}),
        ({"long_rest": LongRest(1, "inn", DAY - 1)}, {"long_rest": LongRest(1, "inn", DAY)}),
        ({"hidden": False}, {"hidden": True}),
        ({"hp": 0, "state": State.DOWN, "pending": DEATH_CHECK}, {"pending": DEATH_CHECK}),
        ({"pending": FAILED_SAVE}, {"pending": DEATH_CHECK}),
        ({"pending": PICKS}, {"hp": 0, "state": State.DOWN, "pending": PICKS}),
    ],
)
def test_values_that_play_could_not_produce_are_found(party, sound, unsound):
    check_party(with_bran(party, **sound))
    with pytest.raises(BadInput, match="do not fit together"):
        check_party(with_bran(party, **unsound))


def test_the_dead_owe_no_choice(table, party):
    owing = table.injure("Bran", 9).party
    with pytest.raises(BadInput, match="do not fit together"):
        check_party(with_bran(owing, hp=0, state=State.DEAD))


def test_injuries_have_ids_of_their_own_and_only_wounds_drain(party):
    wound, scar = party.characters[0].injuries
    for injuries in [
        (scar, scar),
        (replace(wound, minutes_to_drain=None),),
        (replace(scar, minutes_to_drain=5),),
    ]:
        with pytest.raises(BadInput, match="do not fit together"):
            check_party(with_bran(party, injuries=injuries))


def test_only_those_asked_about_are_checked(party):
    broken = with_bran(party, luck=50)
    check_characters(broken, {2})
    with pytest.raises(BadInput, match="Bran"):
        check_characters(broken, {1})


def test_ids_rise_from_1_to_the_last_one_given(party):
    for broken in [
        with_bran(party, id=0),
        with_bran(party, id=2),
        replace(party, characters=party.characters[::-1]),
        replace(party, last_id=1),
    ]:
        with pytest.raises(BadInput, match="ids"):
            check_party(broken)


def test_no_two_share_a_name(party):
    with pytest.raises(BadInput, match="share a name"):
        check_party(with_bran(party, name="OGRE"))


def test_the_roster_keeps_to_its_limit(party, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 2)
    check_party(party)
    monkeypatch.setattr(limits, "CHARACTERS", 1)
    with pytest.raises(BadInput, match="too many"):
        check_party(party)


def test_the_rules_are_checked_too(party):
    with pytest.raises(BadInput):
        check_party(replace(party, rules=replace(party.rules, injuries=party.rules.injuries[1:])))
