import pytest
from hypothesis import given
from hypothesis import strategies as st

from sawbones import BadInput, limits
from sawbones.dice.notation import parse, refuse_range


@pytest.mark.parametrize(
    ("amount", "dice", "bonus", "lowest", "highest"),
    [
        (7, (), 7, 7, 7),
        ("0", (), 0, 0, 0),
        ("2d6+3", (6, 6), 3, 5, 15),
        ("d8", (8,), 0, 1, 8),
        (" 1D4 - 1 ", (4,), -1, 0, 3),
        ("d4-9", (4,), -9, 0, 0),
        ("1+d8+2d4+2", (8, 4, 4), 3, 6, 19),
        ("20-2d6", (-6, -6), 20, 8, 18),
        ("1d4 \N{MINUS SIGN} 1", (4,), -1, 0, 3),
        ("1d4\N{EN DASH}1", (4,), -1, 0, 3),
        ("1d4\N{NO-BREAK SPACE}\N{EM DASH}\N{NO-BREAK SPACE}1", (4,), -1, 0, 3),
        ("1d6 + -1", (6,), -1, 0, 5),
        ("(2d6+3)", (6, 6), 3, 5, 15),
        ("4d6/2", (6, 6, 6, 6), 0, 2, 12),
        ("2d6+3/2", (6, 6), 3, 2, 7),
        ("(2d6 + 3) / 2", (6, 6), 3, 2, 7),
        ("d4-9/2", (4,), -9, 0, 0),
        ("7/2", (), 7, 3, 3),
        ("99999", (), 99_999, 99_999, 99_999),
    ],
)
def test_an_amount_is_read_as_players_write_it(amount, dice, bonus, lowest, highest):
    read = parse(amount)
    assert (read.dice, read.bonus, read.lowest, read.highest) == (dice, bonus, lowest, highest)


def test_the_notation_is_tidied_for_the_log():
    written = [" 1D4 - 1 ", "1d6 + -1", "4d6 / 2", "2d6+3/2"]
    assert [parse(text).text for text in written] == ["1d4-1", "1d6-1", "4d6/2", "(2d6+3)/2"]


@pytest.mark.parametrize(
    "amount",
    [
        "",
        " ",
        "d",
        "2d",
        "2d6+",
        "2 6",
        "2d6d6",
        "1.5",
        "2*3",
        "six",
        "٣",
        "1+" * 200 + "1",
        "/2",
        "()",
        "4d6/3",
        "4d6/2+1",
        "4d6/2/2",
        "(4d6/2",
        "d6--1",
    ],
)
def test_what_is_no_amount_is_shown_an_example(amount):
    with pytest.raises(BadInput, match=r"like 2d6\+3"):
        parse(amount)


@pytest.mark.parametrize(
    ("amount", "reason"),
    [
        (-3, "negative"),
        ("-d6", "negative"),
        ("0d6", "cannot be rolled"),
        ("d0", "cannot be rolled"),
        ("d1001", "cannot be rolled"),
        ("201d6", "cannot be rolled"),
        ("200d6+d4", "cannot be rolled"),
        (100_000, "too large"),
        ("100d1000", "too large"),
        ("1-100001", "too large"),
    ],
)
def test_an_amount_past_the_limits_is_refused(amount, reason):
    with pytest.raises(BadInput, match=reason):
        parse(amount)


@pytest.mark.parametrize(
    ("printed", "dice"),
    [
        ("1-8", "1d8"),
        ("2 to 8", "2d4"),
        ("3 - 18", "3d6"),
        ("2-7", "1d6+1"),
        ("0-3", "1d4-1"),
        ("2-8/2", "(2d4)/2"),
    ],
)
def test_a_range_is_refused_with_its_own_dice(printed, dice):
    with pytest.raises(BadInput) as refused:
        refuse_range(printed)
    assert refused.value.reason.endswith(f"Give its dice, like {dice}.")


def test_the_limits_themselves_can_be_rolled():
    assert parse("199d6+d1000").highest == 2194


@given(st.text("0123456789dD+- ()/", max_size=12) | st.text(max_size=12))
def test_any_text_is_refused_or_reads_the_same_once_tidied(text):
    try:
        notation = parse(text)
    except BadInput:
        return
    assert 0 <= notation.lowest <= notation.highest <= limits.NUMBER
    assert parse(notation.text) == notation
