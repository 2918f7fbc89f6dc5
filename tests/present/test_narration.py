import pytest

from sawbones.access import WATCHER


@pytest.fixture(autouse=True)
def _party(table):
    table.add("Bran", 40, level=4, con=13, cha=9).add("Ogre", 30, monster=True)


def for_players(table):
    return [entry.text for entry in table.campaign.log(actor=WATCHER)]


def test_a_check_says_why_it_is_at_disadvantage(table):
    table.injure("Bran", 7).check("Bran", "cha", skilled=True, dice=[3, 10])
    assert table.text == (
        "Bran's Cha check at disadvantage (Nasty Scar) needs 10 or less (Cha 9, +1 skill);"
        " d20: 3, 10 typed, keeps 10. Success."
    )


def test_a_luck_save_shows_its_sum_and_its_cost(table):
    assert table.save("Bran", "con", dice=[13]).text == (
        "Bran's Luck (Con) save needs 13 or less (Luck 12, +1 Con); d20: 13 typed. Success.\n"
        "Bran spends 1 Luck: 12 → 11 of 12."
    )


def test_an_injury_shows_every_roll_and_what_it_does(table):
    told = table.injure("Bran", dice=[8, 6, 4]).text
    assert "(serious madness): passes in 4 days (severity d6: 6 typed; days 1d10: 4 typed)" in told


def test_rests_that_bring_nothing_are_told_in_one_line(table):
    lines = table.long_rest(days=12, dice=[3, 4, 5]).result.entry.lines
    assert [line.text for line in lines] == [
        "3 long rests follow one another for Bran (1d6: 3, 4, 5 typed).",
        "After 12 days, it is day 13 at 00:00.",
    ]


def test_players_read_of_a_monster_without_its_numbers(table):
    table.hit("Ogre", 15).set("Ogre", "hp", 14).undo().undo()
    assert for_players(table)[1:] == [
        "Ogre appears.",
        "A fight begins.\nOgre is hit. Now Staggered!",
        "The GM took back:\nA fight begins.\nOgre is hit. Now Staggered!",
    ]


def test_what_a_monster_did_in_hiding_stays_secret_once_it_shows(table):
    table.add("Lurker", 9, monster=True, hidden=True).hit("Lurker", 1, hazard=True)
    table.set("Lurker", "hidden", False)
    assert for_players(table)[2:] == ["Lurker appears."]


def test_a_monster_that_is_hidden_late_stays_out_of_the_log_after_it_has_gone(table):
    table.set("Ogre", "hidden", True).remove("Ogre")
    assert "Ogre" not in "".join(for_players(table))
