"""How one ruleset differs from another, as words and as a house-rule file."""

import re
from typing import Any

import msgspec

from sawbones.model.injury_table import RowBase
from sawbones.model.ruleset import Ruleset
from sawbones.rulesets.labels import ROW_SETTINGS, SETTINGS, VALUES
from sawbones.rulesets.loading import OPTIONAL, Table, chapter, packaged

_PREFACE = """\
# House rules for Sawbones. Every setting below shows the book's value.
# To change one, remove the # before it and give your own value.
# To drop an injury, write `drop = true` under its heading; to add one, copy a row of the
# same shape under a new heading. `days = false` makes one last until it is cured.

"""


def changes(rules: Ruleset, base: Ruleset) -> Table:
    """The least that must be laid over `base` to get `rules`."""
    ours, theirs = _as_table(rules), _as_table(base)
    our_rows, their_rows = ours.pop("injuries"), theirs.pop("injuries")
    rows = {key: {"drop": True} for key in their_rows if key not in our_rows}
    for key, row in our_rows.items():
        was = their_rows.get(key, {})
        # Another shape has other defaults, so such a row is spelt out whole.
        if changed := _unlike(row, was) if row["shape"] == was.get("shape") else row:
            rows[key] = changed
    return _unlike(ours, theirs) | ({"injuries": rows} if rows else {})


def differences(rules: Ruleset, base: Ruleset) -> list[str]:
    """In a GM's words."""
    changed, old = changes(rules, base), _as_table(base)
    rows = changed.pop("injuries", {})
    lines = [
        f"{SETTINGS[key]}: {_shown(old[key], key)} → {_shown(value, key)}"
        for key, value in changed.items()
    ]
    for key, row in rows.items():
        if (was := old["injuries"].get(key)) is None:
            lines.append(f"{row['name']}: added, on {row['rolls']}")
        elif "drop" in row:
            lines.append(f"{was['name']}: dropped")
        else:
            lines += [
                f"{was['name']}, {ROW_SETTINGS[name]}: {_shown(was.get(name), name)}"
                f" → {_shown(value, name)}"
                for name, value in _unlike(row, was).items()
            ]
    return lines


def as_toml(rules: Ruleset) -> str:
    """The house-rule file that gives these rules."""
    return msgspec.toml.encode(changes(rules, chapter())).decode()


def starting_file() -> str:
    """The whole chapter as comments, ready to be changed."""
    return _PREFACE + re.sub(r"(?m)^(?=\w)", "# ", packaged("chapter"))


def _as_table(rules: Ruleset) -> Table:
    table: Table = msgspec.to_builtins(rules)
    return table | {"injuries": {row.key: _row_table(row) for row in rules.injuries}}


def _row_table(row: RowBase) -> Table:
    # Defaults are spelt out, since going back to one is a change too.
    table: Table = msgspec.to_builtins(msgspec.structs.asdict(row))
    del table["key"]
    table |= {name: False for name in OPTIONAL if table.get(name, "") is None}
    return {"shape": row.__struct_config__.tag} | table


def _unlike(ours: Table, theirs: Table) -> Table:
    return {key: value for key, value in ours.items() if theirs.get(key) != value}


def _shown(value: Any, key: str) -> str:
    match value:
        case bool() if key not in OPTIONAL:
            return "yes" if value else "no"
        case dict():
            return " by ".join(_shown(part, key) for part in value.values())
        case (score, modifier) if key == "modifiers" and isinstance(score, int):
            return f"{modifier:+} up to {score}"
        case list() | tuple():
            return ", ".join(_shown(item, key) for item in value) or "none"
        case float():
            return f"{value:g}"
        case None | False | "":
            return "none"
        case _:
            return VALUES.get(value, str(value))
