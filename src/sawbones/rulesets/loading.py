"""Reads the packaged chapter, lays house rules over it, and checks the result."""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, get_args

import msgspec

from sawbones import limits
from sawbones.dice.notation import Amount, parse, refuse_range
from sawbones.errors import BadInput, located, quoted
from sawbones.model.injury_table import Row, RowBase
from sawbones.model.names import listed, plain_text
from sawbones.model.ruleset import Ruleset
from sawbones.model.validation import convert, unknown

Table = dict[str, Any]

EXAMPLES = ("gritty", "gentle")
SHAPES: dict[str, type[RowBase]] = {row.__struct_config__.tag: row for row in get_args(Row)}
DICE_SETTINGS = {
    "aid_minutes",
    "camp_days",
    "inn_days",
    "long_rest_bonus_hp",
    "body_part_days",
    "injury_die",
    "days",
    "loss",
    "drain",
    "tending_days",
}
OPTIONAL = ("check_on", "days")
"""TOML has no null, so `false` takes one of these off a row."""
_OWN_WORDS = {"name", "effect", "question", "extents", "severities"}


def packaged(name: str) -> str:
    return Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8")


@cache
def chapter() -> Ruleset:
    """The rules by the book."""
    return house_rules("")


def house_rules(toml: str) -> Ruleset:
    """The chapter with the given TOML laid over it."""
    return overlay(read_toml(toml))


def read_toml(toml: str) -> Table:
    if len(toml) > limits.HOUSE_RULES_BYTES:
        raise BadInput(f"House rules stop at {limits.HOUSE_RULES_BYTES:,} letters. Shorten them.")
    # Old editors end lines with CR, and text pasted from a page brings no-break spaces.
    toml = "\n".join(toml.splitlines()).replace("\N{NO-BREAK SPACE}", " ")
    try:
        table: Table = _tidied(tomllib.loads(toml))
    except (ValueError, RecursionError) as error:
        raise BadInput(
            f"The house rules are not valid TOML: {plain_text(str(error)[:150])}."
            " Write one setting a line, with true and false in lower case, lists in square"
            ' brackets, and dice and words in straight quotes: camp_days = "2d6"'
        ) from None
    return table


def overlay(changes: Table) -> Ruleset:
    book = _book()
    settings = book | changes
    if isinstance(die := settings["injury_die"], int):
        settings["injury_die"] = f"1d{die}"
    rows = _rows(book["injuries"], changes.get("injuries", {}))
    if "injury" in changes:
        raise BadInput("There is no setting 'injury'. Rows are headed like [injuries.eye].")
    if len(rows) > limits.TABLE_ROWS:
        raise BadInput(f"The injury table has up to {limits.TABLE_ROWS} rows. Drop some.")
    rules = convert(settings | {"injuries": rows}, Ruleset, "The house rules", strict=False)
    # Not part of `check`: saved rules must open, even with a range too large to become dice.
    _check_each_roll(rules, refuse_range)
    check(rules)
    return rules


def check(rules: Ruleset) -> None:
    """Refuses what the types alone let through."""
    _check_each_roll(rules, refuse_huge)
    if len({row.key for row in rules.injuries}) < len(rules.injuries):
        raise BadInput("Two rows of the injury table share a key. Rename one.")
    scores = [score for score, _ in rules.modifiers]
    if scores != sorted(set(scores)):
        raise BadInput("modifiers must list each score once, from the lowest to the highest.")
    _check_coverage(rules)


@cache
def _book() -> Table:
    return tomllib.loads(packaged("chapter"))


def _tidied(value: Any, key: str = "") -> Any:
    """Keys and keywords in any letter case mean the same; the GM's own words stay as they are."""
    if isinstance(value, dict):
        keys = [plain_text(k).lower().replace("-", "_").replace(" ", "_") for k in value]
        if len(set(keys)) < len(keys):
            raise BadInput(f"{quoted(max(keys, key=keys.count))} is set twice. Keep one.")
        return {k: _tidied(v, k) for k, v in zip(keys, value.values(), strict=True)}
    if isinstance(value, list):
        return [_tidied(item, key) for item in value]
    if isinstance(value, str) and key in DICE_SETTINGS and value.strip().isdecimal():
        return _tidied(int(value), key)
    if isinstance(value, str):
        return plain_text(value) if key in _OWN_WORDS else plain_text(value).lower()
    if isinstance(value, int) and abs(value) > limits.NUMBER:
        raise BadInput(f"{key} is too large. Numbers go up to {limits.NUMBER:,}.")
    return value


def _rows(book: Table, changes: object) -> list[Table]:
    if not (isinstance(changes, dict) and all(isinstance(row, dict) for row in changes.values())):
        raise BadInput("Each injury needs a heading of its own, like [injuries.eye].")
    rows = []
    for key in book | changes:
        change = changes.get(key, {})
        if key not in book and "shape" not in change:
            raise BadInput(f"{unknown('injury', key, book)} A new one needs a shape.")
        with located(f"In [injuries.{key}]"):
            if misplaced := [name for name in change if name in _book()]:
                raise BadInput(f"{misplaced[0]} belongs above the first heading. Move it up.")
            if not convert(change.get("drop", False), bool, "drop", strict=False):
                rows.append(_row(key, book.get(key, {}), change))
    return [msgspec.to_builtins(row) for row in sorted(rows, key=lambda row: row.number)]


def _row(key: str, book: Table, change: Table) -> RowBase:
    shape = str(change.get("shape", book.get("shape")))
    if shape not in SHAPES:
        raise BadInput(unknown("shape", shape, SHAPES))
    fields = SHAPES[shape].__struct_fields__
    settings = [name for name in (*fields, "shape", "drop") if name != "key"]
    if stray := [name for name in change if name not in settings]:
        raise BadInput(unknown(f"{shape} setting", stray[0], settings))
    row = {name: value for name, value in book.items() if name in fields}
    row |= {name: value for name, value in change.items() if name != "drop"}
    row = {name: value for name, value in row.items() if not (name in OPTIONAL and value is False)}
    if "rolls" in row:
        row["rolls"] = str(row["rolls"]).replace(" ", "").replace("\N{EN DASH}", "-")
    return convert(row | {"key": key, "shape": shape}, SHAPES[shape], "The row", strict=False)


def _check_each_roll(rules: Ruleset, refuse: Callable[[Amount], None]) -> None:
    holders = {"": rules} | {f"injuries.{row.key}.": row for row in rules.injuries}
    for prefix, holder in holders.items():
        for name in holder.__struct_fields__:
            if name in DICE_SETTINGS and (amount := getattr(holder, name)) is not None:
                with located(prefix + name):
                    refuse(amount)


def refuse_huge(amount: Amount) -> None:
    if (highest := parse(amount).highest) > limits.HOUSE_RULE_ROLL:
        raise BadInput(f"It can reach {highest:,}. Keep it to {limits.HOUSE_RULE_ROLL:,}.")


def _check_coverage(rules: Ruleset) -> None:
    die = parse(rules.injury_die)
    for roll in range(die.lowest, die.highest + 1):
        keys = [row.key for row in rules.injuries if row.covers(roll)]
        if not keys:
            raise BadInput(
                f"The injury table has a gap: no row covers {roll} on {die.text}."
                " Widen a row's rolls, or add a row."
            )
        if len(keys) > 1:
            raise BadInput(
                f"The injury table has an overlap: {listed(keys)} each cover {roll}."
                " Change their rolls, or set drop = true on one."
            )
    for row in rules.injuries:
        if row.number < die.lowest or row.last > die.highest:
            raise BadInput(
                f"injuries.{row.key} has rolls {row.rolls}, but {die.text} gives {die.lowest}"
                f" to {die.highest}. Change its rolls, or set drop = true."
            )
