"""What the rules point out, so that a screen can say it before or beside a move."""

import pytest

from sawbones import BadInput, commands, events
from sawbones.model.fields import fields_of
from tests.rules.moments import the, told


def warned(table, kind, command):
    return [caution.name for caution in table.campaign.warnings(command) if caution.kind == kind]


@pytest.mark.parametrize(
    ("command", "lapsing"),
    [
        (commands.Wait(1439, "minutes"), []),
        (commands.Wait(24, "hours"), ["Bran", "Wren"]),
        (commands.LongRest(), []),
        (commands.LongRest("Bran"), ["Wren"]),
        (commands.Hit("Bran", 1), []),
    ],
)
def test_rests_that_a_move_would_give_up_are_known_beforehand(table, command, lapsing):
    table.add("Bran", 9).add("Wren", 9).add("Ash", 9).long_rest(days=0, dice=[4])
    table.leave("Ash").add("Pip", 9)
    assert warned(table, "lapse", command) == lapsing


def test_a_rest_already_begun_goes_on_where_it_began(table):
    assert not told(table.add("Bran", 9).long_rest(days=0, dice=[4]), events.LongRestResumed)
    resumed = the(table.add("Wren", 9).long_rest(inn=True, dice=[1]), events.LongRestResumed)
    assert (resumed.names, resumed.place) == (("Bran",), "camp")


@pytest.mark.parametrize(
    ("attribute", "situation", "might_hamper"),
    [
        ("perc", None, (("Ear Injury", "hearing"),)),
        ("dex", None, (("Ear Injury", "balance"),)),
        ("perc", "sight", ()),
        ("str", None, ()),
        ("cha", None, ()),
    ],
)
def test_a_plain_check_names_what_a_situation_would_bring_in(
    table, attribute, situation, might_hamper
):
    table.add("Bran", 9).injure("Bran", 4, dice=[1]).injure("Bran", 7)
    table.check("Bran", attribute, situation, ignore_injury=True, dice=[1])
    assert the(table, events.Tested).might_hamper == might_hamper


def test_a_characters_own_fields_are_listed(table):
    table.add("Bran", 9, abilities={"Rage": 1}).injure("Bran", 7)
    assert {"hp", "Rage", "max-Rage", "injury-1"} <= {
        f.key for f in fields_of(table.party.characters[0])
    }


def test_no_drain_is_warned_of_where_no_time_will_pass(table):
    table.add("Bran", 40).injure("Bran", "wound", dice=[1]).wait(1439, "minutes")
    assert warned(table, "wound", commands.Wait(1, "minutes"))
    assert not warned(table, "wound", commands.Hit("Bran", 1))
    assert not warned(table.hit("Bran", 1), "wound", commands.Wait(1, "minutes"))


@pytest.mark.parametrize(("value", "way_on"), [("-41", "not -1"), ("41", "raise the maximum")])
def test_a_refused_set_points_the_right_way(table, value, way_on):
    with pytest.raises(BadInput, match=way_on):
        table.add("Bran", 40).set("Bran", "hp", value)


def test_a_drain_set_to_nothing_leaves_nothing_for_a_rest_to_restore(table):
    table.add("Bran", 40).drain("Bran", "con", 2).set("Bran", "drained-con", 0)
    assert table.party.characters[0].drained == ()


def test_a_warning_comes_with_its_words_and_its_remedy(table):
    table.house_rules('[injuries.wound]\nname = "Rot"').add("Bran", 40).injure("Bran", 14, dice=[1])
    (wound,) = table.campaign.warnings(commands.LongRest())
    assert wound.text == "Bran's Rot is untended, and drains as time passes."
    table.campaign.do(wound.remedy, dice=[3])
    assert warned(table, "tended-wound", commands.LongRest()) == ["Bran"]


def test_a_wasted_rest_and_time_that_mends_nothing_are_warned_of(table):
    table.add("Bran", 40).add("Wren", 9).hit("Wren", 2).end_fight()
    assert warned(table, "wasted-rest", commands.ShortRest("Bran")) == ["Bran"]
    assert warned(table, "wasted-rest", commands.ShortRest("Wren")) == []
    assert warned(table, "no-rest", commands.Wait(8, "hours")) == ["Wren"]
    assert warned(table, "no-rest", commands.Wait(10, "minutes")) == []
    assert "Wren mended nothing that needs rest. A long rest would." in table.wait(2, "days").text


def test_catching_up_warns_of_a_wound_that_would_drain_in_that_time(table):
    table.add("Bran", 40).injure("Bran", 14, dice=[1]).leave("Bran").wait(2, "days")
    assert warned(table, "wound", commands.Rejoin("Bran", rested=True)) == ["Bran"]
    assert warned(table, "wound", commands.Rejoin("Bran")) == []
