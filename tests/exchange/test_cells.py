import pytest
from hypothesis import given
from hypothesis import strategies as st

from sawbones.errors import BadInput
from sawbones.exchange import cells


@pytest.mark.parametrize(
    ("cell", "meaning"),
    [
        ("12", (12, None)),
        (" 12.0 ", (12, None)),
        ("12,00", (12, None)),
        ("12 HP", (12, None)),
        ("13 (+1)", (13, None)),
        ("8 (\N{MINUS SIGN}1)", (8, None)),
        ("10 [0]", (10, None)),
        ("12/20", (12, 20)),
        ("12 / 20", (12, 20)),
        ("12 of 20", (12, 20)),
    ],
)
def test_a_cell_gives_a_number_and_perhaps_a_maximum(cell, meaning):
    assert cells.pool(cell) == meaning


@pytest.mark.parametrize("cell", ["12 (20)", "1.000", "1,000", "12.5", "-3", "2d6", "12²", "#REF!"])
def test_a_doubtful_number_is_never_guessed_at(cell):
    with pytest.raises(BadInput, match="not a whole number"):
        cells.pool(cell)


@pytest.mark.parametrize("cell", ["2020-12-01", "20-Dec", "Dec-20", "12/20/2026"])
def test_hit_points_that_a_spreadsheet_made_a_date_are_called_so(cell):
    with pytest.raises(BadInput, match="is a date"):
        cells.pool(cell)


@pytest.mark.parametrize(
    "cell",
    [
        "Rage:2",
        "Rage = 2",
        "Rage (2)",
        "Rage x2",
        "Rage 2",
        "Rage - 2",
        "Rage 2/day",
        "Rage (2 uses)",
    ],
)
def test_uses_are_read_as_people_write_them(cell):
    assert cells.uses(f"{cell}, Hex") == [("Rage", "2"), ("Hex", "")]


@given(st.text("'=+-@#/`aTotal 1", max_size=8))
def test_a_guard_comes_off_as_it_went_on(text):
    guarded = cells.guarded(text)
    assert cells.unguarded(guarded) == text
    assert not guarded.startswith(("=", "+", "-", "@"))


@given(st.text("0123456789/ .,()+-ofhp²٣", max_size=12) | st.text(max_size=12))
def test_any_cell_is_a_count_or_is_refused_in_a_line(cell):
    try:
        left, most = cells.pool(cell)
    except BadInput as error:
        assert error.reason.isprintable()
    else:
        assert min(left, most or 0) >= 0
