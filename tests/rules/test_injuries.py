import pytest

from sawbones import BadInput, DieNeeded, Purpose, State, commands, events, limits
from tests.rules.moments import DAY, give, refused, rows, span, the, told


@pytest.fixture
def bran(table):
    return table.add("Bran", hp=40, con=13, luck=11, rerolls=0)


def newest(table):
    return table["Bran"].injuries[-1]


# For each result of the d20: its name, and the dice that follow when each shows its highest face.
TABLE = {
    1: ("Eye Injury", [20]),
    2: ("Arm or Hand Injury", [20, 6]),
    3: ("Leg or Foot Injury", [20, 6]),
    4: ("Ear Injury", [20]),
    5: ("Internal Bleeding", [6, 6, 6]),
    6: ("Broken Ribs", [6, 6, 6]),
    7: ("Nasty Scar", []),
    8: ("Swelling on the Brain", [6, 10]),
    12: ("Muscle Tear", [3, 4, 8]),
    13: ("Head Injury", [4, 4, 8]),
    14: ("Pestilent Wound", [10]),
    15: ("Sprained Ankle", [6]),
    16: ("System Shock", [3]),
    **{roll: ("Minor Scar", []) for roll in (17, 18, 19, 20)},
}


@pytest.mark.parametrize("roll", TABLE)
def test_each_result_asks_for_its_own_dice_in_order(bran, roll):
    name, sides = TABLE[roll]
    dice = [roll, *sides]
    for known, next_sides in enumerate([20, *sides]):
        with pytest.raises(DieNeeded) as asked:
            bran.injure("Bran", dice=dice[:known])
        assert (asked.value.sides, asked.value.purpose.who) == (next_sides, "Bran")
    bran.injure("Bran", note="from the troll", dice=dice)
    injury = newest(bran)
    assert (injury.row, injury.name, injury.note) == (min(roll, 17), name, "from the troll")
    assert (the(bran, events.RowChosen).roll.total, injury.lost) == (roll, roll <= 4)


@pytest.mark.parametrize("row", [7, "7", "nasty", "Nasty Scar", "NASTY_SCAR"])
def test_the_gm_names_a_row_and_no_d20_is_rolled(bran, row):
    assert rows(bran.injure("Bran", row), "Bran") == [7]
    assert the(bran, events.RowChosen).roll is None


def test_the_last_row_can_be_named_as_the_book_prints_it(bran):
    assert rows(bran.injure("Bran", "17+"), "Bran") == [17]


@pytest.mark.parametrize("row", [0, 21, -1])
def test_a_row_off_the_table_is_refused(bran, row):
    with pytest.raises(BadInput, match="1 to 20"):
        bran.injure("Bran", row)


def test_every_result_is_its_own_record_with_its_own_clock(bran):
    bran.injure("Bran", 15, dice=[2]).injure("Bran", 15, dice=[5])
    assert [(i.id, i.rest_days_left) for i in bran["Bran"].injuries] == [(1, 2), (2, 5)]
    give(bran.cure("Bran", "fiat", 2), "Bran", 7)
    assert [injury.id for injury in bran["Bran"].injuries] == [1, 3]


@pytest.mark.parametrize("row", [1, 2, 3, 4])
def test_a_luck_con_save_keeps_the_body_part_which_mends_in_60_days_of_rest(bran, row):
    bran.injure("Bran", row, dice=[12])
    assert (newest(bran).lost, newest(bran).rest_days_left, bran["Bran"].luck) == (False, 60, 10)


@pytest.mark.parametrize("row", [1, 4])
def test_a_failed_save_loses_the_part_for_good_and_costs_no_luck(bran, row):
    bran.injure("Bran", row, dice=[13])
    assert (newest(bran).lost, newest(bran).rest_days_left, bran["Bran"].luck) == (True, None, 11)


@pytest.mark.parametrize(
    ("row", "faces", "extent"),
    [
        (2, (1, 2, 3), "hand"),
        (2, (4, 5), "elbow"),
        (2, (6,), "arm"),
        (3, (1, 2, 3), "foot"),
        (3, (4, 5, 6), "knee"),
    ],
)
def test_a_d6_says_how_much_of_a_limb_is_lost(bran, row, faces, extent):
    for face in faces:
        bran.injure("Bran", row, dice=[20, face])
        assert extent in the(bran, events.Injured).injury.detail
        bran.cure("Bran", "regenerate")


@pytest.mark.parametrize(
    ("answer", "dice", "lost", "luck"),
    [("reroll", [11], False, 10), ("reroll", [12, 1], True, 11), ("accept", [1], True, 11)],
)
def test_the_injury_appears_only_once_its_save_is_settled(table, answer, dice, lost, luck):
    table.add("Bran", hp=40).injure("Bran", 2, note="left", dice=[12])
    assert table["Bran"].injuries == []
    table.choose("Bran", answer, dice=dice)
    assert (newest(table).lost, newest(table).note, table["Bran"].luck) == (lost, "left", luck)


@pytest.mark.parametrize(("row", "dice"), [(1, [20]), (2, [20, 1]), (3, [20, 1]), (4, [20])])
def test_nobody_has_a_third_of_a_kind_to_lose(bran, row, dice):
    bran.injure("Bran", row, dice=dice).injure("Bran", row, dice=dice).injure("Bran", row)
    assert rows(bran, "Bran") == [row, row]
    assert the(bran, events.InjuryAvoided).why == "none left"


def test_damaged_parts_and_lost_parts_of_another_kind_spare_nothing(bran):
    bran.injure("Bran", 4, dice=[20]).injure("Bran", 4, dice=[20])
    assert rows(give(bran, "Bran", 1, 1, 1), "Bran") == [4, 4, 1, 1, 1]


@pytest.mark.parametrize(
    ("row", "dice", "days"),
    [
        (5, [2, 3, 6], 11),
        (6, [1, 4, 4], 9),
        (12, [1, 1, 7], 7),
        (13, [1, 1, 5], 5),
        (15, [4], 4),
        (16, [2], 2),
    ],
)
def test_the_days_of_rest_are_rolled_at_once(bran, row, dice, days):
    bran.injure("Bran", row, dice=dice)
    assert (newest(bran).rest_days_left, newest(bran).minutes_left) == (days, None)


@pytest.mark.parametrize(
    ("face", "madness"), list(enumerate(["minor"] * 3 + ["moderate"] * 2 + ["serious"], start=1))
)
def test_swelling_on_the_brain_brings_a_madness_for_1d10_days(bran, face, madness):
    bran.injure("Bran", 8, dice=[face, 7])
    assert the(bran, events.Injured).injury.detail == madness
    assert (newest(bran).minutes_left, newest(bran).rest_days_left) == (7 * DAY, None)


@pytest.mark.parametrize(
    ("row", "name", "answers"),
    [
        (9, "Damaged Weapon", ["mundane", "magical", "none"]),
        (10, "Damaged Armour", ["mundane", "magical", "none"]),
        (11, "Damaged Magical Item", ["magical", "none"]),
    ],
)
def test_gear_rows_ask_about_the_item_and_spare_one_who_has_none(bran, row, name, answers):
    bran.injure("Bran", dice=[row])
    choice = bran["Bran"].pending
    assert (choice.picks, choice.options, bran["Bran"].injuries) == (1, answers, [])
    bran.choose("Bran", "none")
    assert (bran["Bran"].pending, bran["Bran"].injuries) == (None, [])
    assert the(bran, events.InjuryAvoided) == events.InjuryAvoided(name, "no item", who="Bran")


@pytest.mark.parametrize("row", [9, 10])
@pytest.mark.parametrize(
    ("answer", "dice", "damaged"),
    [
        ("mundane", [], True),
        ("magical", [50], False),
        ("magical", [51], True),
        ("magical", [100], True),
    ],
)
def test_a_magical_weapon_or_armour_escapes_half_the_time(bran, row, answer, dice, damaged):
    bran.injure("Bran", row, note="an heirloom").choose("Bran", answer, dice=dice)
    assert [(i.row, i.note) for i in bran["Bran"].injuries] == [(row, "an heirloom")] * damaged
    assert [event.why for event in told(bran, events.InjuryAvoided)] == ["magic"] * (not damaged)


def test_the_escape_is_a_d100_against_50(bran):
    with pytest.raises(DieNeeded) as asked:
        bran.injure("Bran", 9).choose("Bran", "magical")
    assert (asked.value.sides, asked.value.purpose) == (
        100,
        Purpose("escape", "Bran", None, 50, "Damaged Weapon"),
    )


def test_another_magical_item_has_no_escape_and_is_never_mundane(bran):
    with refused(match="magical or none"):
        bran.injure("Bran", 11).choose("Bran", "mundane")
    assert rows(bran.choose("Bran", "magical"), "Bran") == [11]


@pytest.mark.parametrize(
    ("row", "face", "attribute"),
    [
        (12, 1, "str"),
        (12, 2, "dex"),
        (12, 3, "con"),
        (13, 1, "int"),
        (13, 2, "perc"),
        (13, 3, "will"),
        (13, 4, "cha"),
    ],
)
def test_a_tear_or_a_head_injury_costs_1d4_of_a_random_attribute(bran, row, face, attribute):
    before = bran["Bran"].attributes
    bran.injure("Bran", row, dice=[face, 4, 2])
    assert bran["Bran"].attributes == before | {attribute: before[attribute] - 4}
    assert bran.cure("Bran", "minor-injury")["Bran"].attributes == before


def test_a_pestilent_wound_drains_the_maximum_at_once(bran):
    give(bran, "Bran", 7).injure("Bran", 14, dice=[6])
    assert (bran["Bran"].hp, bran["Bran"].max_hp, newest(bran).minutes_to_drain) == (34, 34, DAY)
    assert the(bran, events.WoundDrained).hp == 34
    drain = the(bran.hit("Bran", 14).injure("Bran", 14, dice=[3]), events.WoundDrained)
    assert (span(drain.max_hp), drain.hp) == ((34, 31, 40), 20)


@pytest.mark.parametrize(
    ("die", "state", "maximum"), [(5, State.UP, 1), (6, State.DEAD, 0), (10, State.DEAD, 0)]
)
def test_a_maximum_of_0_is_death_with_no_check(table, die, state, maximum):
    wren = table.add("Wren", hp=6).injure("Wren", 14, dice=[die])["Wren"]
    assert (wren.state, wren.hp, wren.max_hp, wren.pending) == (state, maximum, maximum, None)


@pytest.mark.parametrize(
    ("row", "words"), [(2, "hand"), (3, "half"), (8, "madness"), (9, "weapon"), (10, "half")]
)
def test_an_effect_with_no_roll_shows_in_words(bran, row, words):
    assert words in newest(give(bran, "Bran", row)).effect.lower()


@pytest.mark.parametrize(
    ("terms", "dice", "clocks"),
    [
        ({}, [], (None, None)),
        ({"days": "1d6"}, [4], (4, None)),
        ({"days": 2, "elapsed": True}, [], (None, 2 * DAY)),
        ({"days": "1d4-3"}, [1], (1, None)),
    ],
)
def test_an_affliction_runs_on_the_clock_that_the_gm_gives_it(bran, terms, dice, clocks):
    fever = newest(bran.afflict("Bran", "Marsh fever", "Cannot run.", dice=dice, **terms))
    assert (fever.row, fever.name, fever.cures) == (0, "Marsh fever", ("malady", "fiat"))
    assert (fever.rest_days_left, fever.minutes_left) == clocks
    assert "Cannot run." in fever.effect


@pytest.mark.parametrize("command", [commands.Injure("Bran", 7), commands.Afflict("Bran", "Gout")])
def test_injuries_have_a_limit(bran, monkeypatch, command):
    monkeypatch.setattr(limits, "INJURIES", 2)
    with pytest.raises(BadInput, match="Cure some"):
        give(bran, "Bran", 7, 7).campaign.do(command)
    assert rows(bran, "Bran") == [7, 7]
