"""House rules for property tests."""

import msgspec
from hypothesis import strategies as st

from sawbones.rulesets.loading import SHAPES, chapter, packaged, read_toml

BOOK = read_toml(packaged("chapter"))
SETTINGS = [key for key in BOOK if key != "injuries"]
ROW_FIELDS = sorted({field for shape in SHAPES.values() for field in shape.__struct_fields__})

_VALUES = st.sampled_from(
    [
        *(0, 1, 2, 7, 100, -1, 10**30, 0.25, 1e300, float("nan"), True, False),
        *("", "1", "2d6", "1d4-3", "d", "1-3", "17+", "dawn", "action", 'Zoë\'s "luck" \\'),
        *([], [1, 1], [[3, 1]], ["con"], ["malady"], [{"attribute": "con"}], [{"a": 1}], {}),
    ]
)
_ROWS = st.dictionaries(st.sampled_from([*ROW_FIELDS, "drop"]), _VALUES, max_size=2)
_ROW_KEYS = st.sampled_from([row.key for row in chapter().injuries])


def _toml(settings, rows):
    return msgspec.toml.encode(settings | {"injuries": rows}).decode()


any_rules = st.builds(
    _toml,
    st.dictionaries(st.sampled_from(SETTINGS), _VALUES, max_size=1),
    st.dictionaries(_ROW_KEYS, _ROWS, max_size=1),
)

_SHAPED = {
    "body-part": {"pair": 1},
    "timed": {"days": False},
    "madness": {"severities": ["Odd"], "days": 2, "needs_rest": True},
    "gear": {},
    "attribute-loss": {"attributes": ["cha"], "loss": 1, "days": "1d4"},
    "festering": {"drain": 1, "tending_days": 1},
    "scar": {"check_on": False, "cures": []},
}
sound_rules = st.builds(
    _toml,
    st.fixed_dictionaries(
        {},
        optional={
            "short_rests": st.lists(st.integers(1, 10), max_size=4),
            "short_rest_heals": st.floats(0, 1),
            "camp_days": st.sampled_from([1, "3", "2d6+1"]),
            "magic_wakes_the_down": st.booleans(),
        },
    ),
    st.dictionaries(
        _ROW_KEYS,
        st.builds(
            lambda shape, name: {"shape": shape, "name": name} | _SHAPED[shape],
            st.sampled_from(list(_SHAPED)),
            st.text("Aé\"'\\#=", min_size=1, max_size=5),
        ),
        max_size=4,
    ),
)
