"""`sawbones odds` and `sawbones forecast`."""

import pytest

FORECAST = "forecast Bran --fights 4 --damage 3d8"


@pytest.fixture(autouse=True)
def _bran(cli):
    cli("add Bran --hp 40 --level 4 --con 13 --will 12")


def fitting(output):
    assert max(map(len, output.splitlines())) <= 80
    return output


def test_odds_as_json(cli):
    cli("hit Bran 34")
    found = cli.json("odds bran")
    assert found["survives_drop"] == pytest.approx(0.8775)
    assert found["short_rest_success"] == pytest.approx({"3": 0.936, "2": 0.84, "1": 0.6})
    assert found["wound_kills"] is None
    assert list(found["fit_by_day"]) == ["camp", "inn"]
    for chances in found["fit_by_day"].values():
        assert chances[0] == 0
        assert chances[-2] <= 0.9999 < chances[-1]


def test_odds_as_json_with_a_wound(cli):
    cli("set Bran max-hp 12")
    cli("injure Bran 14 --dice 4")
    found = cli.json("odds Bran")
    assert found["fit_by_day"] is None
    assert found["wound_kills"]["tended"] == pytest.approx((0.3 + 0.79 + 0.965) / 3)
    assert found["wound_kills"]["untended_by_day"][:3] == pytest.approx([0.3, 0.79, 0.965])


def test_a_forecast_as_json(cli):
    found = cli.json(f"{FORECAST} --days 3 --rules gritty")
    assert len(found["dropped_by_fight"]) == len(found["with_house_rules"]) == 12
    assert found["with_house_rules"][-1] > found["dropped_by_fight"][-1]


def test_odds_are_drawn_as_bars(cli):
    cli("hit Bran 34")
    cli("set Bran short-rests 2,1")
    drawn = fitting(cli("odds Bran"))
    assert "  two-check rest        █████████████████░░░  84%" in drawn
    for words in ("maimed for good", "three-check (used)", "worth +18 HP", "at an inn"):
        assert words in drawn


def test_the_fit_get_a_word_in_place_of_a_chart(cli):
    drawn = fitting(cli("odds Bran"))
    assert "a long rest would be wasted" in drawn
    assert "in camp" not in drawn


def test_a_wound_is_drawn_by_day_until_it_is_tended(cli):
    cli("injure Bran 14 --dice 4")
    assert "in 6 days" in fitting(cli("odds Bran"))
    cli("tend Bran --dice 3")
    drawn = fitting(cli("odds Bran"))
    assert f"before it heals       {'░' * 20}   0%" in drawn
    assert "if tended now" not in drawn


def test_a_recovery_beyond_the_year_is_drawn_at_its_end(cli):
    cli("afflict Bran Curse --days 400")
    assert "in 365 days" in fitting(cli("odds Bran"))


def test_a_forecast_states_its_model_and_sets_a_house_rule_beside_it(cli, tmp_path):
    path = tmp_path / f"{'very-' * 12}harsh.toml"
    path.write_text("short_rests = []")
    drawn = fitting(cli([*FORECAST.split(), "--days", "2", "--rules", path]))
    assert "this campaign              very-very-" in drawn
    assert "The model: It starts from present HP" in drawn
    assert drawn.count("%") == 2 * 8


def test_a_long_forecast_is_drawn_in_a_few_bars(cli):
    drawn = fitting(cli("forecast Bran --fights 4 --damage 2d6 --days 365 --rules gentle"))
    bars = [line for line in drawn.splitlines() if "%" in line]
    assert len(bars) <= 12
    assert "in 365 days" in bars[-1]


def test_the_bars_stop_once_the_drop_is_all_but_certain(cli):
    drawn = cli("forecast Bran --fights 20 --damage 45 --days 365")
    bars = [line for line in drawn.splitlines() if "%" in line]
    assert bars == [f"  by day 1, fight 1     {'█' * 20} 100%"]


def test_refusals_give_the_reason(cli):
    assert "1 to 365 days" in cli.refusal(f"{FORECAST} --days 366")
    cli("kill Bran")
    assert "Bran is dead" in cli.refusal("odds Bran")
    assert "Bran is dead" in cli.refusal(FORECAST)


def test_a_wound_goes_by_its_own_name(cli, tmp_path):
    (tmp_path / "rot.toml").write_text('[injuries.wound]\nname = "Rot"')
    cli("rules --use rot.toml")
    cli("injure Bran 14 --dice 4")
    assert "Rot kills" in cli("odds Bran")
    assert "Pestilent" not in cli("odds Bran") + cli("status") + cli("recap --since 1")
