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
    ("text", "cause"),
    [
        (export([("wounds", 8, "")]), "hit points are missing for 'Éowyn'"),
        (export([*FIELDS, ("hp", 5, 20)]), "gives hp twice"),
        ('{"sawbones_backup": 1}', "Use restore"),
        ('{"name": "Bran"}', "no attribs"),
        (export()[:50], "no Roll20 export"),
        ('{"a":' + "[" * 100_000, "no Roll20 export"),
    ],
    ids=["another game", "twice", "backup", "other JSON", "cut short", "deep"],
)
def test_other_json_is_called_what_it_is(text, cause):
    assert cause in refusal(text, "eowyn.json")
