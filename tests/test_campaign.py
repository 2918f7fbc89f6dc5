"""The Python API, as a bot's author would use it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from sawbones import (
    Actor,
    BadInput,
    Campaign,
    DieNeeded,
    Refused,
    Roll,
    SawbonesError,
    StorageError,
    events,
)
from sawbones.commands import Add, Hit, ShortRest, Undo
from sawbones.engine.dispatch import apply


@pytest.fixture
def campaign():
    with Campaign.in_memory(seed=1) as campaign:
        campaign.do(Add("Bran", 400))
        yield campaign


class AlwaysSeven:
    def roll(self, amount, purpose):
        return Roll(purpose.reason, str(amount), (7,), 7)


def test_results_are_data(campaign):
    result = campaign.do(Hit("Bran", "2d6"), dice=[3, 4])
    (damaged,) = (event for event in result.events if isinstance(event, events.Damaged))
    assert (damaged.who, damaged.roll.faces, damaged.hp.after) == ("Bran", (3, 4), 393)
    assert result.status == campaign.status()
    assert campaign.log()[-1] == result.entry


def test_dice_can_come_from_a_source_of_ones_own(campaign):
    assert campaign.do(Hit("Bran", "1d20"), dice=AlwaysSeven()).status["Bran"].hp == 393


def test_a_needed_die_is_one_of_the_family(campaign):
    with pytest.raises(SawbonesError) as raised:
        campaign.do(Hit("Bran", "1d4+1d8"), dice=[2], ask=True)
    assert isinstance(raised.value, DieNeeded)
    assert (raised.value.sides, raised.value.purpose.reason) == (8, "damage")


def test_the_rules_work_with_no_campaign_and_change_nothing_handed_in(campaign):
    before = campaign.party()
    after, _ = apply(before, Hit("Bran", "1d20"), AlwaysSeven())
    assert (before.characters[0].hp, after.characters[0].hp) == (400, 393)
    with pytest.raises(BadInput, match="Campaign"):
        apply(before, Undo(), AlwaysSeven())


@pytest.mark.parametrize(
    "command",
    [
        Add("Ash", -1),
        Add("Ash", "nine"),
        Add(None, 9),
        Hit([], 1),
        Hit("Bran", 1.5),
        Hit("Bran", object()),
        "hit",
    ],
)
def test_what_a_caller_builds_is_checked(campaign, command):
    with pytest.raises(BadInput):
        campaign.do(command)
    assert len(campaign.log()) == 1


def test_threads_share_a_campaign(campaign):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(campaign.do, [Hit("Bran", 1)] * 200))
    assert campaign.status()["Bran"].hp == 200


def test_a_missing_or_closed_campaign_says_so(campaign, tmp_path):
    with pytest.raises(StorageError, match="no campaign file"):
        Campaign.open(tmp_path / "missing.sawbones")
    assert list(tmp_path.iterdir()) == []
    campaign.close()
    with pytest.raises(StorageError, match="closed"):
        campaign.status()


def test_rules_or_dice_of_the_wrong_kind_are_named(tmp_path):
    with pytest.raises(BadInput, match="'gritty' is no ruleset"):
        Campaign.create(tmp_path / "ours.sawbones", "gritty")
    assert not (tmp_path / "ours.sawbones").exists()
    with Campaign.in_memory() as campaign, pytest.raises(BadInput, match="a list of whole"):
        campaign.do(Add("Bran", 9), dice=3)


def test_a_request_id_counts_once_and_stands_for_one_command_of_one_sender(campaign):
    phone = Actor(characters=frozenset({1}), key="phone")
    first = campaign.do(Hit("Bran", "1d6"), dice=[2], actor=phone, request_id="a")
    again = campaign.do(Hit("Bran", "1d6"), dice=[2], actor=phone, request_id="a")
    assert again.entry == first.entry == campaign.answered("a", phone)
    assert campaign.answered("a") is None
    for amount, die, actor in [
        ("1d8", 2, phone),
        ("1d6", 3, phone),
        ("1d6", 2, Actor(gm=True)),
        ("1d6", 2, Actor(characters=phone.characters, key="another")),
    ]:
        with pytest.raises(Refused, match="id of its own"):
            campaign.do(Hit("Bran", amount), dice=[die], actor=actor, request_id="a")
    assert campaign.status()["Bran"].hp == 398


def test_a_refusal_has_its_remedy_as_a_command(campaign):
    campaign.do(Hit("Bran", 1))
    with pytest.raises(Refused) as refusal:
        campaign.do(ShortRest("Bran"))
    assert not campaign.do(refusal.value.remedy).status.in_fight


def test_a_request_id_goes_with_any_command(campaign):
    add = Add("Mira", 9, spells={1: 2}, abilities={"Sense": 1})
    assert campaign.do(add, request_id="a").entry == campaign.do(add, request_id="a").entry
