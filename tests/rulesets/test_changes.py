import re
from pathlib import Path

import pytest
from hypothesis import given

from sawbones.rulesets.changes import as_toml, differences, starting_file
from sawbones.rulesets.labels import ROW_SETTINGS, SETTINGS
from sawbones.rulesets.loading import EXAMPLES, SHAPES, chapter, house_rules, packaged, read_toml
from tests.rulesets.strategies import BOOK, sound_rules


@given(sound_rules)
def test_rules_written_out_read_back_the_same(toml):
    rules = house_rules(toml)
    assert house_rules(as_toml(rules)) == rules
    assert bool(differences(rules, chapter())) == (rules != chapter())
    assert bool(differences(chapter(), rules)) == (rules != chapter())


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_examples_read_back_the_same(example):
    rules = house_rules(packaged(example))
    assert house_rules(as_toml(rules)) == rules


def test_the_book_needs_no_house_rules():
    assert (as_toml(chapter()), differences(chapter(), chapter())) == ("", [])


def test_differences_are_told_in_words_both_ways():
    ours = house_rules("""
        short_rests = [2, 1]
        injuries.eye.days = 5
        injuries.shock.drop = true
        injuries.hex = { shape = "scar", name = "Witch Mark", rolls = 16 }
    """)
    assert differences(ours, chapter()) == [
        "Short rests, by checks: 3, 2, 1 → 2, 1",
        "System Shock: dropped",
        "Eye Injury, days: none → 5",
        "Witch Mark: added, on 16",
    ]
    assert "Eye Injury, days: 5 → none" in differences(chapter(), ours)


def test_the_starting_file_is_the_book_with_its_comment_marks_or_without():
    assert house_rules(starting_file()) == chapter()
    assert read_toml(re.sub(r"(?m)^# (?=\w+ = )", "", starting_file())) == BOOK


def test_the_starting_file_can_be_edited_and_used(cli):
    cli("rules --template ours.toml")
    text = (file := Path("ours.toml")).read_text(encoding="utf-8")
    file.write_text(text.replace("# dawn_hour = 6", "dawn_hour = 5"), encoding="utf-8")
    cli("rules --use ours.toml")
    assert "The hour of dawn: 6 → 5" in cli("rules")
    cli("rules --use book")
    assert "all is by the book" in cli("rules")


def test_every_setting_has_a_gms_word():
    assert {*SETTINGS, "injuries"} == set(chapter().__struct_fields__)
    of_rows = {field for shape in SHAPES.values() for field in shape.__struct_fields__}
    assert {*ROW_SETTINGS, "key"} == {*of_rows, "shape"}
