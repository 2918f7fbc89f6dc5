import pytest
from msgspec.structs import asdict

from sawbones import BadInput, State, events, limits
from tests.rules.moments import DAY, HOUR, give, refused, rows, the

ATTRIBUTES = ["str", "dex", "con", "int", "perc", "will", "cha"]


@pytest.fixture
def bran(table):
    table.add("Bran", hp=40, level=4, con=15, abilities={"Second Wind": 3}, spells={2: 2})
    return table.add("Ogre", hp=30, monster=True)


def uses(table):
    return {name: (each.left, each.max) for name, each in table["Bran"].abilities.items()}


def logged(table):
    event = the(table, events.ValueSet)
    return event.before, event.after


@pytest.mark.parametrize(
    ("field", "value", "was", "changes"),
    [
        ("hp", 30, 40, {"hp": 30, "condition": "hurt"}),
        ("Max HP", 50, 40, {"max_hp": 50, "base_hp": 50, "condition": "hurt"}),
        ("max_hp", 1, 40, {"hp": 1, "max_hp": 1, "base_hp": 1}),
        ("luck", 0, 12, {"luck": 0}),
        ("max-luck", 15, 12, {"max_luck": 15}),
        ("max-luck", 0, 12, {"luck": 0, "max_luck": 0}),
        ("rerolls", 1, 4, {"rerolls": 1}),
        ("max-rerolls", 6, 4, {"max_rerolls": 6}),
        ("max-rerolls", 2, 4, {"rerolls": 2, "max_rerolls": 2}),
        ("level", 0, 4, {"level": 0}),
        ("name", "BRAN", "Bran", {"name": "BRAN"}),
        ("gm-note", "owes the guild", "", {"gm_note": "owes the guild"}),
        ("hireling", True, False, {"hireling": True}),
        ("loses-action", True, False, {"loses_next_action": True}),
        ("when-staggered", "He rages", "", {"when_staggered": "He rages"}),
    ],
)
def test_set_changes_its_field_and_nothing_else(bran, field, value, was, changes):
    before, offers = asdict(bran["Bran"]), {"options": None}
    assert asdict(bran.set("Bran", field, value)["Bran"]) | offers == before | changes | offers
    assert logged(bran) == (was, value)


@pytest.mark.parametrize("attribute", ATTRIBUTES)
def test_an_attribute_is_set_as_a_base_value_and_its_drain_apart(bran, attribute):
    bran.set("Bran", attribute, 1).drain("Bran", attribute, 3).set("Bran", attribute, 17)
    assert (logged(bran), bran["Bran"].attributes[attribute]) == ((1, 17), 14)
    bran.set("Bran", f"drained-{attribute}", 1)
    assert (logged(bran), bran["Bran"].attributes[attribute]) == ((3, 1), 16)
    assert bran.set("Bran", f"drained-{attribute}", 0)["Bran"].attributes[attribute] == 17


def test_setting_one_drain_leaves_the_others(bran):
    bran.drain("Bran", "dex", 2).set("Bran", "drained-str", 4)
    assert (logged(bran), bran["Bran"].attributes["dex"]) == ((0, 4), 8)


def test_an_attribute_goes_by_its_full_name_unless_an_ability_has_it(bran):
    bran.set("Bran", "Perception", 14).set("Bran", "max-Perception", 3).set("Bran", "Perception", 1)
    assert (bran["Bran"].attributes["perc"], uses(bran)["Perception"]) == (14, (1, 3))


def test_max_hp_is_set_beneath_a_wounds_drain_which_can_kill(bran):
    assert give(bran, "Bran", 14).set("Bran", "max-hp", 20)["Bran"].max_hp == 18
    assert the(bran.set("Bran", "max-hp", 2), events.Died).cause == "wound"
    with refused("revive", "Bran"):
        bran.set("Bran", "state", "down")


@pytest.mark.parametrize(
    ("field", "value", "was", "after"),
    [
        ("second-wind", 0, 3, {"Second Wind": (0, 3), "spell-2": (2, 2)}),
        ("spell-2", 1, 2, {"Second Wind": (3, 3), "spell-2": (1, 2)}),
        ("max-second wind", 5, 3, {"Second Wind": (3, 5), "spell-2": (2, 2)}),
        ("max-spell-2", 1, 2, {"Second Wind": (3, 3), "spell-2": (1, 1)}),
        ("max-spell-2", 0, 2, {"Second Wind": (3, 3)}),
        ("max-Rage", 2, 0, {"Second Wind": (3, 3), "spell-2": (2, 2), "Rage": (2, 2)}),
        ("Max Spell 3", 1, 0, {"Second Wind": (3, 3), "spell-2": (2, 2), "spell-3": (1, 1)}),
    ],
)
def test_abilities_are_set_added_and_dropped(bran, field, value, was, after):
    assert uses(bran.set("Bran", field, value)) == after
    assert logged(bran) == (was, value)


def test_abilities_have_a_limit(bran, monkeypatch):
    monkeypatch.setattr(limits, "ABILITIES", 3)
    bran.set("Bran", "max-Rage", 1)
    with pytest.raises(BadInput, match="Drop one"):
        bran.set("Bran", "max-Ward", 1)


@pytest.mark.parametrize(
    ("field", "value", "way_on"),
    [
        ("hp", 41, "raise the maximum"),
        ("luck", 13, "raise the maximum"),
        ("rerolls", 5, "raise the maximum"),
        ("spell-2", 3, "raise the maximum"),
        ("hp", -41, "0 to 40"),
        ("hp", "lots", "whole number"),
        ("max-hp", 0, "from 1"),
        ("con", 0, "1 to 99"),
        ("con", 100, "1 to 99"),
        ("name", "ogre", "taken"),
        ("name", " ", "letter or digit"),
        ("gm-note", "\x1b[2J", "plain text"),
        ("hidden", "yes", "monsters only"),
        ("hireling", "perhaps", "yes or no"),
        ("state", "asleep", "dying"),
        ("short-rests", "3,3", "some of 3, 2 and 1"),
        ("bonus-checks", 3, "Con bonus"),
        ("injury-1", 3, "no injury"),
        ("lukc", 3, "Did you mean luck"),
        ("spell-3", 1, "max-NAME"),
    ],
)
def test_a_value_that_cannot_be_is_refused(bran, field, value, way_on):
    with pytest.raises(BadInput, match=way_on):
        bran.set("Bran", field, value)


@pytest.mark.parametrize(("yes", "no"), [(True, False), ("YES", "no"), ("on", "off"), (1, 0)])
def test_a_monster_is_hidden_and_shown(bran, yes, no):
    assert bran.set("Ogre", "hidden", yes)["Ogre"].hidden
    assert not bran.set("Ogre", "hidden", no)["Ogre"].hidden
    assert logged(bran) == (True, False)


def test_a_monster_is_no_hireling(bran):
    with pytest.raises(BadInput, match="PCs only"):
        bran.set("Ogre", "hireling", True)


def test_the_gm_grants_a_short_rest_or_takes_it_away(bran):
    assert "short-rest" in bran.set("Bran", "may-rest", True)["Bran"].options
    assert "short-rest" not in bran.set("Bran", "may-rest", False)["Bran"].options


def test_0_hp_fells_a_pc_and_kills_a_monster_with_no_fight(bran):
    bran.set("Bran", "hp", 0).set("Ogre", "hp", 0)
    assert (bran["Bran"].state, bran["Ogre"].state) == (State.DOWN, State.DEAD)
    assert not bran.status.in_fight


def test_hp_put_the_fallen_up_with_no_roll_and_no_death_check_left_open(bran):
    bran.drop("Bran").examine("Bran", dice=[20]).set("Bran", "hp", 0)
    assert (bran["Bran"].state, bran["Bran"].pending.kind) == (State.DOWN, "death check")
    risen = bran.set("Bran", "hp", 5)["Bran"]
    assert (risen.state, risen.pending, risen.injuries) == (State.UP, None, [])


def test_no_injury_is_dodged_by_setting_hp_or_state(bran):
    bran.injure("Bran", 9).set("Bran", "state", "dying").set("Bran", "hp", 5)
    assert rows(bran.choose("Bran", "mundane"), "Bran") == [9]


def test_the_dead_need_revive_before_hp(bran):
    with refused("revive", "Bran"):
        bran.kill("Bran").set("Bran", "hp", 5)


@pytest.mark.parametrize("state", ["down", "dying"])
def test_the_gm_declares_someone_down_or_dying(bran, state):
    fallen = bran.save("Bran", dice=[20]).set("Bran", "state", state)["Bran"]
    assert (fallen.state, fallen.hp, fallen.pending) == (state, 0, None)
    assert logged(bran) == ("up", state)
    assert bran.kill("Bran").set("Bran", "state", state)["Bran"].state == state


@pytest.mark.parametrize(("state", "command"), [("dead", "kill"), ("up", "revive")])
def test_death_and_rising_have_commands_of_their_own(bran, state, command):
    with refused(command, "Bran"):
        bran.set("Bran", "state", state)


def test_a_monster_can_be_down_but_never_dying(bran):
    with refused(match="never dying"):
        bran.set("Ogre", "state", "dying")
    assert bran.set("Ogre", "state", "down")["Ogre"].state is State.DOWN


@pytest.mark.parametrize("nothing", ["None", 0])
def test_a_used_rest_keeps_its_time_when_others_are_set(bran, nothing):
    bran.end_fight().short_rest("Bran", bonus=1, successes=0).wait(4, "hours")
    bran.set("Bran", "short-rests", nothing)
    assert logged(bran) == ((2, 1), ())
    back = {"rest-3": 20 * HOUR, "bonus": 20 * HOUR, "rest-2": DAY, "rest-1": DAY}
    assert bran["Bran"].coming_back == back
    bran.set("Bran", "short-rests", "1 2, 3").set("Bran", "bonus-checks", 2)
    assert bran["Bran"].coming_back == {}


def test_the_days_left_of_a_long_rest_are_set_while_it_runs(bran):
    with refused("long-rest", "--days", "0"):
        bran.set("Bran", "long-rest-days", 1)
    bran.long_rest(days=0, dice=[6])
    with pytest.raises(BadInput, match="from 1"):
        bran.set("Bran", "long-rest-days", 0)
    assert logged(bran.set("Bran", "long-rest-days", 1)) == (6, 1)
    assert bran.long_rest().status.minutes == DAY


@pytest.mark.parametrize(
    ("row", "was", "clocks"),
    [
        (5, 3, (2, None)),
        (7, None, (2, None)),
        (8, 3, (None, 2 * DAY)),
        (14, None, (None, 2 * DAY)),
    ],
)
def test_an_injurys_days_are_set_on_its_own_clock(bran, row, was, clocks):
    give(bran, "Bran", 17, row).wait(1, "hours").set("Bran", "injury-2", 2)
    injury = bran["Bran"].injuries[1]
    assert ((injury.rest_days_left, injury.minutes_left), logged(bran)) == (clocks, (was, 2))
    assert logged(bran.set("Bran", "injury-2", 1)) == (2, 1)
    with pytest.raises(BadInput, match="from 1"):
        bran.set("Bran", "injury-2", 0)


def test_picks_close_when_the_gm_leaves_nothing_to_recover(bran):
    bran.hit("Bran", 9).end_fight().short_rest("Bran", successes=2).set("Bran", "hp", 20)
    assert bran["Bran"].pending.picks == 2
    assert bran.set("Bran", "hp", 40)["Bran"].pending is None


def test_an_edit_raises_maximums_first_and_is_whole_or_nothing(bran):
    bran.edit("Bran", {"name": "Brand", "hp": 55, "max-hp": 60})
    assert (bran["Brand"].hp, bran["Brand"].max_hp) == (55, 60)
    with pytest.raises(BadInput, match="Luck must be"):
        bran.edit("Brand", {"hp": 1, "luck": 50})
    assert bran["Brand"].hp == 55


def test_a_flag_that_does_not_apply_can_still_be_set_to_no(bran):
    assert logged(bran.edit("Bran", {"hidden": False})) == (False, False)


def test_one_dead_of_a_wound_does_not_die_again(bran):
    give(bran, "Bran", 14).set("Bran", "max-hp", 2).set("Bran", "level", 5)
    assert [type(event) for event in bran.result.events] == [events.ValueSet]


@pytest.mark.parametrize("typed", ["3,1", "three, one", "1 and 3"])
def test_short_rests_are_set_in_digits_or_words(bran, typed):
    assert logged(bran.set("Bran", "short-rests", typed)) == ((3, 2, 1), (3, 1))
    assert (bran["Bran"].short_rests, bran["Bran"].coming_back) == ([3, 1], {"rest-2": DAY})
    assert bran.set("Bran", "bonus-checks", 0)["Bran"].returning == [
        "The two-check rest is back in 1 day.",
        "The bonus check is back in 1 day.",
    ]


@pytest.mark.parametrize(
    ("value", "hp"), [("+3", 23), ("-3", 17), (-3, 17), ("\u22123", 17), (3, 3)]
)
def test_a_sign_makes_a_value_a_change(bran, value, hp):
    assert bran.set("Bran", "hp", 20).set("Bran", "hp", value)["Bran"].hp == hp


def test_a_line_says_that_hp_fell_with_its_maximum(bran):
    told = give(bran, "Bran", 14).set("Bran", "max-hp", 30).text
    assert told == "Bran's maximum HP: 40 → 30. HP falls to fit: 38 → 28 of 28."


def test_no_line_names_a_field(bran):
    give(bran, "Bran", 15).edit("Bran", {"injury-1": 2, "spell-2": 1, "may-rest": True})
    assert bran.text.splitlines() == [
        "Bran's days for Sprained Ankle to mend: 3 → 2.",
        "Bran's uses of level 2 spell left: 2 → 1.",
        "Bran has now earned a short rest.",
    ]
    assert bran.set("Ogre", "hidden", True).text == "Ogre is now hidden from the players."
