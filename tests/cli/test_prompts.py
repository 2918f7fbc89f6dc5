import pytest

from sawbones.cli import terminal


@pytest.fixture(autouse=True)
def _at_a_terminal(cli, monkeypatch):
    cli("add Wren --hp 24 --level 2 --con 8 --ability 'Second Wind:2'")
    monkeypatch.setattr(terminal, "is_interactive", lambda: True)


def wren(cli):
    return cli.json("status")["characters"][0]


def test_each_die_is_asked_for_until_enter_rolls_the_rest(cli):
    told = cli("hit Wren 3d6 --ask", typed="9\n6\n\n")
    assert "d6: damage, die 1 of 3d6" in told
    assert "A d6 shows 1 to 6." in told
    assert "first 1 typed" in told


def test_backing_out_of_a_die_stores_nothing(cli):
    assert cli.run("hit Wren 2d6 --ask", typed="6\n").exit_code == 1
    assert wren(cli)["hp"] == 24


def test_a_choice_is_asked_at_once_with_its_odds(cli):
    cli("hit Wren 24 --hazard")
    told = cli("examine Wren --ask", typed="9\nperhaps\n1\n8\n")
    assert "d20: Wren's death check, 8 or less" in told
    assert "40%" in told
    assert (wren(cli)["state"], wren(cli)["rerolls"]) == ("dying", 1)


def test_enter_leaves_a_choice_for_later(cli):
    assert cli("injure Wren 9", typed="\n").endswith("sawbones choose Wren none\n")
    cli("choose Wren", typed="mundane\n")
    assert wren(cli)["injuries"][0]["row"] == 9


@pytest.mark.parametrize("typed", ["1 2\n", "hp, second wind\n", "second wind\nhp\n"])
def test_benefits_are_picked_by_number_or_by_name(cli, typed):
    for line in ("spend Wren second", "hit Wren 10", "end-fight"):
        cli(line)
    cli("short-rest Wren --successes 2", typed=typed)
    assert (wren(cli)["hp"], wren(cli)["abilities"]["Second Wind"]["left"]) == (19, 2)


def test_json_never_prompts(cli):
    assert cli.json("injure Wren 9")["status"]["characters"][0]["pending"]["picks"] == 1


def test_time_does_not_pass_over_an_untended_wound_unasked(cli):
    cli("injure Wren 14 --dice 1")
    assert "untended, and will drain" not in cli("wait 1 hours")
    assert cli.run("wait 1 days", typed="\n").exit_code == 1
    assert cli.json("status")["minutes"] == 60
    assert "if tended now" in cli("wait 1 days", typed="t\n")
    assert "Wren is tended" in cli("log")


def test_a_wasted_rest_is_questioned(cli):
    cli("end-fight")
    assert cli.run("short-rest Wren", typed="\n").exit_code == 1
    cli("short-rest Wren", typed="g\n")
    assert wren(cli)["short_rests"] == [2, 1]


def test_typed_dice_are_followed_by_asking_for_the_reroll(cli):
    cli("hit Wren 24 --hazard")
    assert "d20: 8 typed" in cli("examine Wren --dice 9", typed="y\n8\n")


@pytest.mark.parametrize("line", ["wait 1 days", "long-rest Bran --days 1"])
def test_a_long_rest_is_not_given_up_unasked(cli, line):
    cli("add Bran --hp 9")
    cli("long-rest --days 0 --dice 5")
    assert "gives up Wren's unfinished long rest" in cli.run(line, typed="\n").output
    assert wren(cli)["long_rest_days_left"] == 5
    told = " ".join(cli("long-rest --inn").split())
    assert "begun in camp goes on" in told
    assert "Its length is not rolled again" in told


def test_a_choice_left_half_answered_is_shown_with_its_present_odds(cli):
    for line in ("spend Wren second", "hit Wren 10", "end-fight"):
        cli(line)
    cli("short-rest Wren --successes 2", typed="\n")
    still_owed = cli("choose Wren", typed="hp\n\n").rpartition("leaves it for later")[2]
    assert "sawbones choose Wren done" in still_owed
    assert "hit points" not in still_owed


def test_dice_are_counted_within_their_own_roll(cli, tmp_path):
    (tmp_path / "ours.toml").write_text('[injuries.wound]\ndrain = "2d4"')
    cli("rules --use ours.toml")
    cli("injure Wren 14 --dice 1,1")
    asked = cli("wait 2 days --ask --yes", typed="1\n" * 4)
    assert asked.count("die 1 of 2d4") == asked.count("die 2 of 2d4") == 2
