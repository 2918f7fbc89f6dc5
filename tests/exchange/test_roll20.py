import json

import pytest

from tests.exchange.rosters import characters, refusal, roster, uses

FIELDS = [
    ("level", "3", ""),
    ("strength", 12, 14),
    ("constitution", "13", ""),
    ("HP", 9, "20"),
    ("luck", "10", "12"),
    ("rerolls", 0, 3),
    ("spellscast1", 1, 3),
    ("spellscast2", 2, ""),
    ("repeating_features_-Ab_c_featurename", "Rage", ""),
    ("repeating_features_-Ab_c_feature_uses", "1", "2"),
    ("repeating_features_-Xy_featurename", "Tracker", ""),
    ("gold", 4, ""),
]


def export(fields=FIELDS, version=3):
    attribs = [{"name": n, "current": now, "max": most, "id": "-M"} for n, now, most in fields]
    character = {"name": "Éowyn", "attribs": attribs, "bio": ""}
    body = {"character": character} if version == 3 else character
    return json.dumps({"schema_version": version} | body)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_each_version_of_the_export_gives_the_character(version):
    (c,) = characters(export(version=version), "eowyn.json")
    assert (c.name, c.level, c.hp, c.max_hp) == ("Éowyn", 3, 9, 20)
    assert (c.luck, c.max_luck, c.rerolls, c.max_rerolls) == (10, 12, 0, 3)
    assert (c.attributes["str"], c.base_attributes["str"], c.attributes["con"]) == (12, 14, 13)
    assert uses(c) == {"Rage": (1, 2), "spell-1": (3, 3)}


def test_it_says_which_fields_it_passed_over():
    assert roster(export(), "eowyn.json").ignored == ["gold", "Tracker (no uses)"]


@pytest.mark.parametrize(
    ("score", "most", "expected"),
    [(14, 10, (14, 14)), (8, 10, (8, 8)), (14, 12, (14, 14)), (8, 12, (8, 12)), ("", 10, (10, 10))],
)
def test_a_max_counts_only_if_a_player_has_set_it_above_the_score(score, most, expected):
    (c,) = characters(export([("HP", 9, 9), ("strength", score, most)]), "eowyn.json")
    assert (c.attributes["str"], c.base_attributes["str"]) == expected


def test_hit_points_below_0_are_0():
    (c,) = characters(export([("HP", -3, 20)]), "eowyn.json")
    assert (c.hp, c.max_hp, c.state) == (0, 20, "down")


def test_no_feature_keeps_the_character_out():
    features = [("Rage", 1, 2), ("rage", 1, 1), ("Luck", 1, 1), ("Hex", "at will", "")]
    fields = [("HP", 9, 9)]
    for row, (name, now, most) in enumerate(features):
        fields.append((f"repeating_features_-{row}_featurename", name, ""))
        fields.append((f"repeating_features_-{row}_feature_uses", now, most))
    (c,) = characters(export(fields), "eowyn.json")
    assert uses(c) == {"Rage": (1, 2), "rage 2": (1, 1)}
    assert [text.split()[0] for text in roster(export(fields), "a.json").ignored] == ["Luck", "Hex"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (export([("wounds", 8, "")]), "hit points are missing for 'Éowyn'"),
        (export([*FIELDS, ("hp", 5, 20)]), "gives HP twice"),
        ('{"sawbones_backup": 1}', "Restore it"),
        ('{"name": "Bran"}', "no Roll20 character"),
        (export()[:50], "cut short or garbled"),
        ('{"a":' + "[" * 100_000, "cut short or garbled"),
    ],
    ids=["another game", "twice", "backup", "other JSON", "cut short", "deep"],
)
def test_other_json_is_called_what_it_is(text, cause):
    assert cause in refusal(text, "eowyn.json")
