from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sawbones.errors import BadInput, Refused
from sawbones.present import rulebook
from sawbones.rulesets.loading import EXAMPLES, chapter, house_rules, packaged
from tests.rulesets.strategies import any_rules
from tests.table import Table


@pytest.mark.parametrize(
    "toml",
    [
        '# Ours\r\ncamp_days = "2d6"\r\nluck_per_level = 1.0\r\n',
        '# Ours\rcamp_days = "2d6"\rluck_per_level = 1\r',
        "Camp-Days = '2D6'\n\"luck per level\" = '1'",
        'camp_days =\N{NO-BREAK SPACE}" 2d6 "\nluck_per_level = 1',
    ],
)
def test_every_ordinary_way_of_typing_gives_the_same_rules(toml):
    rules = house_rules(toml)
    assert (rules.camp_days, rules.luck_per_level, rules.inn_days) == ("2d6", 1, "1d4")


def test_a_number_in_quotes_is_that_number():
    assert house_rules('body_part_days = "60"\ninjury_die = "20"') == chapter()


def test_rows_can_be_reworded_reweighted_added_and_dropped_on_another_die():
    rules = house_rules("""
        injury_die = 100
        injuries.eye = { name = "Black Eye", rolls = "1 - 2" }
        injuries.arm.drop = true
        injuries.ribs = { days = false, check_on = false }
        injuries.minor_scar.rolls = "17-99"
        injuries.curse = { shape = "scar", name = "Witch Mark", rolls = 100 }
    """)
    rows = {row.key: row for row in rules.injuries}
    assert (rows["eye"].name, rows["eye"].covers(2), "arm" in rows) == ("Black Eye", True, False)
    assert (rows["ribs"].days, rows["ribs"].check_on) == (None, None)
    assert (rules.injury_die, rules.injuries[-1].name) == ("1d100", "Witch Mark")


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("short_rest = [1]", "no setting 'short_rest'. Did you mean short_rests?"),
        ("injuries.eyes.days = 1", "no injury 'eyes'. Did you mean eye?"),
        ("injuries.eye.dyas = 1", "no body-part setting 'dyas'. Did you mean days?"),
        ("injuries.eye.dorp = true", "Did you mean drop?"),
        ("injuries.eye.shape = 'scars'", "Did you mean scar?"),
        ("injuries.eye.disadvantage = [{atribute = 'con'}]", "Did you mean attribute?"),
        ("injuries.eye.cures = ['prayer']", "Each of cures must be"),
        ("injuries.hex = {shape = 'scar', rolls = 21}", "The row needs name"),
        ("injuries.eye.drop = true", "gap: no row covers 1 on 1d20"),
        ("injuries.eye.rolls = '1-2'", "overlap: eye and arm each cover 2"),
        ("injuries.eye.rolls = '2-1'", "rolls must look like"),
        ("injury_die = '1d12'", "injuries.head has rolls 13, but 1d12 gives 1 to 12"),
        ("camp_days = '1d'", "camp_days: '1d' is not an amount"),
        ("injuries.ribs.days = '9d999'", "injuries.ribs.days: It can reach 8,991"),
        ("camp_days = '2-8'", "camp_days: '2-8' looks like a range"),
        ("injuries.ribs.days = '3 \N{EN DASH} 18'", "injuries.ribs.days: '3 \N{EN DASH} 18' looks"),
        ("camp_days = 2d6", "not valid TOML"),
        ("dawn_hour = 24", "dawn_hour must be a whole number from 0 to 23"),
        ("staggered_at = nan", "staggered_at must be a number from 0 to 1"),
        ("modifiers = [[9, 0], [4, -1]]", "from the lowest to the highest"),
        ("dawn_hour = 1\nDawn_Hour = 2", "set twice"),
        ("[injuries.eye]\ndrop = true\ndawn_hour = 5", "dawn_hour belongs above"),
        ("[[injuries]]\nname = 'Hex'", "a heading of its own"),
        pytest.param("camp_days = 0x" + "f" * 9000, "camp_days is too large", id="huge"),
        pytest.param("a = " + "[" * 9000, "not valid TOML", id="deep"),
        pytest.param("#" * 200_001, "stop at 200,000", id="long"),
    ],
)
def test_a_fault_is_named(toml, cause):
    with pytest.raises(BadInput) as refused:
        house_rules(toml)
    assert cause in refused.value.reason


@pytest.mark.parametrize("example", EXAMPLES)
def test_a_campaign_can_start_with_an_example(cli, example):
    cli(f"new game.sawbones --rules {example}")
    differences = cli.json("rules --campaign game.sawbones")["differences"]
    days = house_rules(packaged(example)).body_part_days
    assert f"Days to mend a limb: 60 → {days}" in differences


def test_bad_rules_start_nothing_and_change_nothing(cli):
    Path("ours.toml").write_text("dawn_hour = 5\ncamp_day = 2", encoding="utf-16")
    assert "Did you mean camp_days?" in cli.refusal("new game.sawbones --rules ours.toml")
    assert not Path("game.sawbones").exists()
    assert "Did you mean camp_days?" in cli.refusal("rules --use ours.toml")
    assert cli.json("rules")["differences"] == []


def test_a_change_of_rules_is_one_undo(table):
    table.house_rules(packaged("gritty"))
    assert table.party.rules.short_rests == (2, 1)
    assert table.undo().party.rules == chapter()
    assert table.redo().party.rules == house_rules(packaged("gritty"))


def test_injuries_already_suffered_keep_their_terms(table):
    table.add("Bran", 40).injure("Bran", "eye", dice=[1]).injure("Bran", 14, dice=[2])
    before = table["Bran"].injuries
    table.house_rules("""
        body_part_days = 5
        injuries.eye = { name = "Black Eye", cures = [] }
        injuries.wound.drop = true
        injuries.ankle.rolls = "14-15"
    """)
    assert table["Bran"].injuries == before
    assert table.wait(1, "days", dice=[10])["Bran"].max_hp == 28
    newest = table.injure("Bran", 1, dice=[1])["Bran"].injuries[-1]
    assert (newest.name, newest.rest_days_left) == ("Black Eye", 5)


@settings(max_examples=300)
@given(any_rules | st.text("ab=[]{}\"'.,1\n#", max_size=12))
def test_any_rules_can_be_played_or_are_refused_in_a_line(toml):
    try:
        rules = house_rules(toml)
    except BadInput as error:
        assert error.reason.isprintable()
        return
    with Table(toml, loose=True) as table:
        table.add("Bran", 50, rerolls=0)
        for row in set(rules.injuries) - set(chapter().injuries):
            table.injure("Bran", row.number)
        with suppress(Refused):
            table.hit("Bran", 1).end_fight().long_rest()
        assert table.party.rules == rules
        assert len(rulebook.table(rules)) == len(rules.injuries)
