import pytest

from sawbones import BadInput, events
from tests.rules.moments import DAY, give, refused, rows, the

MENDS = {
    "minor-injury": {1, 2, 3, 4, 5, 6, 8, 12, 13, 14, 15, 16},
    "malady": {8},
    "regenerate": {1, 2, 3, 4, 7, 17},
    "repair": {9, 10, 11},
    "fiat": set(range(1, 18)),
}


@pytest.fixture
def bran(table):
    return table.add("Bran", hp=40, rerolls=0)


@pytest.mark.parametrize("row", range(1, 18))
def test_each_injury_is_mended_by_its_own_means_and_no_other(bran, row):
    give(bran, "Bran", row)
    for means, mended in MENDS.items():
        if row in mended:
            assert rows(bran.cure("Bran", means), "Bran") == []
            assert the(bran, events.InjuryEnded).by == means
            bran.undo()
        else:
            with refused():
                bran.cure("Bran", means)


@pytest.mark.parametrize(("row", "dice"), [(1, [20]), (2, [20, 1]), (3, [20, 1]), (4, [20])])
def test_a_lost_part_needs_regenerate(bran, row, dice):
    with refused(match=r"needs Regenerate\."):
        bran.injure("Bran", row, dice=dice).cure("Bran", "minor-injury")
    assert rows(bran.cure("Bran", "regenerate"), "Bran") == []


@pytest.mark.parametrize(
    ("row", "what_can"),
    [(5, "Cure Minor Injury or rest"), (8, "Cure Malady or time"), (14, "Injury or tending")],
)
def test_the_wrong_cure_is_told_what_would_work(bran, row, what_can):
    with refused(match=what_can):
        give(bran, "Bran", row).cure("Bran", "repair")


def test_an_affliction_with_no_clock_needs_the_gm(bran):
    with refused(match="needs the GM"):
        bran.afflict("Bran", "Curse", cures=["fiat"]).cure("Bran", "malady")


def test_an_affliction_is_cured_by_cure_malady_or_by_the_spells_that_it_names(bran):
    assert not bran.afflict("Bran", "Fever").cure("Bran", "malady")["Bran"].injuries
    bran.afflict("Bran", "Withered", cures=["regenerate"])
    with refused(match="needs Regenerate"):
        bran.cure("Bran", "malady")
    assert not bran.cure("Bran", "regenerate")["Bran"].injuries


def test_one_casting_mends_one_injury_and_heals_no_hp(bran):
    give(bran.hit("Bran", 9), "Bran", 5, 5).cure("Bran", "minor-injury", 1)
    assert ([i.id for i in bran["Bran"].injuries], bran["Bran"].hp) == ([2], 31)
    assert the(bran, events.InjuryEnded).max_hp is None


def test_with_no_injury_named_exactly_one_must_fit(bran):
    give(bran, "Bran", 7, 5, 15)
    with pytest.raises(BadInput, match=r"2 \(Internal Bleeding\) or 3 \(Sprained Ankle\)"):
        bran.cure("Bran", "minor-injury")
    assert rows(bran.cure("Bran", "regenerate"), "Bran") == [5, 15]


@pytest.mark.parametrize("which", [2, "2", "Sprained Ankle", "ankle", "SPRAIN"])
def test_an_injury_is_named_by_id_or_by_name(bran, which):
    assert rows(give(bran, "Bran", 5, 15).cure("Bran", "minor-injury", which), "Bran") == [5]


def test_an_id_wins_over_a_name_that_is_a_number(bran):
    give(bran, "Bran", 7).afflict("Bran", "1").cure("Bran", "fiat", 1)
    assert rows(bran, "Bran") == [0]


def test_a_whole_name_wins_over_a_part_of_another(bran):
    give(bran, "Bran", 7).afflict("Bran", "Scar").cure("Bran", "fiat", "scar")
    assert rows(bran, "Bran") == [7]


@pytest.mark.parametrize("which", [9, "ribs", "leeding"])
def test_an_injury_that_is_not_there_is_told_those_that_are(bran, which):
    with pytest.raises(BadInput, match=r"1 \(Internal Bleeding\)"):
        give(bran, "Bran", 5).cure("Bran", "fiat", which)


def test_curing_a_wound_gives_back_its_share_of_the_maximum_and_no_hp(bran):
    bran.injure("Bran", 14, dice=[6]).injure("Bran", 14, dice=[3]).cure("Bran", "minor-injury", 1)
    assert (bran["Bran"].hp, bran["Bran"].max_hp) == (31, 37)
    assert the(bran, events.InjuryEnded).max_hp == 37


def test_one_roll_of_tending_covers_every_untended_wound(bran):
    give(bran.wait(5, "minutes"), "Bran", 14, 7, 14).tend("Bran", dice=[3])
    assert the(bran, events.Tended).cured_at == 5 + 3 * DAY
    give(bran, "Bran", 14).tend("Bran", dice=[1])
    assert [i.minutes_left for i in bran["Bran"].injuries] == [3 * DAY, None, 3 * DAY, DAY]


def test_tending_takes_1d3_days_and_is_not_rolled_again(bran):
    with pytest.raises(BadInput, match="d3"):
        give(bran, "Bran", 14).tend("Bran", dice=[4])
    bran.tend("Bran", dice=[3])
    with refused(match="that is untended"):
        bran.tend("Bran", dice=[1])


def test_a_note_goes_on_the_newest_injury_unless_one_is_named(bran):
    give(bran, "Bran", 9, 7, 10).annotate("Bran", "the mail").annotate("Bran", "the axe", "weapon")
    assert [injury.note for injury in bran["Bran"].injuries] == ["the axe", "", "the mail"]


def test_a_note_for_one_of_two_alike_needs_an_id(bran):
    with pytest.raises(BadInput, match="by its number"):
        give(bran, "Bran", 9, 9).annotate("Bran", "the axe", "weapon")
