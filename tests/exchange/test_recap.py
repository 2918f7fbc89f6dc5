import pytest

from sawbones.errors import BadInput
from sawbones.exchange.recap import recap


@pytest.fixture
def evening(table):
    table.add("Bran", 20, rerolls=0).add("Wren", 9, rerolls=0).drop("Bran")
    table.examine("Bran", dice=[2]).aid("Bran", dice=[1, 5, 3, 3, 3]).wait(2, "days")
    return table.drop("Wren").examine("Wren", dice=[20]).injure("Bran", 7)


def test_a_recap_tells_who_fell_what_it_cost_and_what_is_mending(evening):
    assert recap(evening.campaign).splitlines() == [
        "# From day 1 to day 3 at 00:01",
        "",
        "## Who fell",
        "- Day 1: Bran is down!",
        "- Day 3: Wren is down!",
        "",
        "## What it cost",
        "- Day 1: Bran suffers Internal Bleeding: 9 days of rest to mend."
        " In a fight, each action is lost unless a Con or Will check succeeds.",
        "- Day 3: Wren is All Dead.",
        "- Day 3: Bran suffers Nasty Scar: stays until Regenerate."
        " Ugly and hard to hide. Cha checks are at disadvantage unless the GM says not.",
        "",
        "## Still mending",
        "- Bran: Internal Bleeding, 9 days of rest to mend.",
        "",
        "## Lasting",
        "- Bran: Nasty Scar, stays until Regenerate.",
    ]


def test_a_recap_starts_on_the_day_given(evening):
    text = recap(evening.campaign, 3)
    assert "Day 1" not in text
    assert "Wren is down" in text
    assert "Bran: Internal Bleeding" in text
    with pytest.raises(BadInput, match="only day 3"):
        recap(evening.campaign, 4)


def test_what_was_taken_back_never_happened(table):
    table.add("Bran", 9).hit("Bran", 9).undo()
    assert "Nobody fell" in recap(table.campaign)


def test_a_recap_keeps_the_secrets_of_the_gm(table):
    table.add("Bran", 9).set("Bran", "gm-note", "A changeling").injure("Bran", 7)
    plain = recap(table.campaign)
    table.add("Lurker", 77, monster=True, hidden=True).add("Ogre", 88, monster=True)
    table.set("Ogre", "gm-note", "Bribed")
    table.hit("Ogre", 88, spare=True).hit("Lurker", 77).remove("Lurker")
    assert recap(table.campaign) == plain
    assert "changeling" not in plain


def test_a_name_cannot_format_or_page_the_chat(table):
    table.add("@everyone *[x]*", 9).drop("@everyone")
    assert "@\u200beveryone \\*\\[x\\]\\* is down!" in recap(table.campaign)


def test_the_gms_own_words_stay_whole_and_the_dice_go(table):
    table.add("Bran", 9).afflict("Bran", "Lame", "Cannot run (save 1d6: 3)", "1d4", dice=[2])
    assert "Bran suffers Lame: 2 days of rest to mend. Cannot run (save 1d6: 3)\n" in recap(
        table.campaign
    )


def test_what_mended_in_long_downtime_is_told_under_its_day(table):
    table.loose = True
    table.add("Bran", 9).injure("Bran", "ankle", dice=[4]).injure("Bran", "shock", dice=[2])
    mended = recap(table.long_rest(days=60).campaign).partition("## Mended\n")[2].splitlines()
    assert [line[:8] for line in mended] == ["- Day 3:", "- Day 5:"]


def test_an_injury_that_this_rest_ends_is_said_to(table):
    table.add("Bran", 9).injure("Bran", "muscle", dice=[1, 2, 8])
    text = recap(table.long_rest(inn=True, days=2, dice=[3]).campaign)
    assert "- Bran: Muscle Tear (-2 Str), ends with this long rest, in 1 day." in text
