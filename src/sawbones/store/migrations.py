"""Brings what format 1 stored up to format 2, in a campaign file or a backup."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any
from zlib import crc32

import msgspec

from sawbones.dice.notation import dice_of_range
from sawbones.errors import BadInput
from sawbones.model.journal import Record
from sawbones.model.party import Party
from sawbones.rulesets.loading import DICE_SETTINGS, refuse_huge
from sawbones.store.database import DAMAGED, FORMAT, Database
from sawbones.store.journal import SCHEMA, Journal

Json = dict[str, Any]

_RECAPPED = ("Dropped", "Injured", "Revived", "InjuryEnded")
_ASIDES = re.compile(
    r" \([^()]*d\d[^()]*: \d[^()]*\)| The fate is unknown.*| (Now|No longer) Staggered.$"
)
"""Format 1 kept only the whole sentence, so its gist has to be cut out of that, once."""
_MOVES = ("Left", "Rejoined")
_TONES = {
    **dict.fromkeys(("Dropped", "Died", "PartyFell"), "grave"),
    **dict.fromkeys(("FoundDying", "Injured", "WoundDrained"), "warning"),
    **dict.fromkeys(("Healed", "Recovered", "InjuryEnded"), "good"),
    **dict.fromkeys(("TakenBack", "Restored"), "faint"),
}


def upgrade_file(database: Database) -> None:
    sql = database.sql
    sql.execute("DROP INDEX requests")
    sql.execute("ALTER TABLE journal RENAME TO old")
    for statement in SCHEMA:
        sql.execute(statement)

    def old_records() -> Iterator[Json]:
        select = "SELECT CAST(json AS BLOB), crc, undone FROM old ORDER BY id"
        for json, crc, undone in sql.execute(select):
            if json is None or crc32(json) != crc:
                raise database.failure(DAMAGED)
            yield msgspec.json.decode(json) | {"undone": bool(undone)}

    party = deepcopy(database.read("party", dict))
    log = (msgspec.convert(r, Record, str_keys=True) for r in upgraded(party, old_records()))
    Journal(database).append(log)
    sql.execute(
        "UPDATE journal SET request_id = (SELECT request_id FROM old WHERE id = journal.id)"
    )
    sql.execute("DROP TABLE old")
    database.write("party", msgspec.convert(party, Party))
    sql.execute(f"PRAGMA user_version = {FORMAT}")


def upgraded(party: Json, log: Iterable[Json]) -> Iterator[Json]:
    """Gives each record in the new format. Once all are read, `party` has been changed to match."""
    characters = {character["id"]: character for character in party.get("characters", ())}
    frozen = {id_ for id_, c in characters.items() if c.get("away") and not c.get("left_resting")}
    pcs, departed, missed = set[int](), list[str](), dict[int, int]()
    for record in log:
        stands = not record.get("undone") and "reverts" not in record
        for id_, old in record["before"].get("characters", {}).items():
            _type_cooldowns(old or {})
            if stands and old and "name" in old and int(id_) in pcs:
                departed.append(old["name"])
        for line in record["lines"]:
            if line["kind"] == "Joined":
                pcs.add(line["about"])
            if stands and line["kind"] == "DeathCheck":
                _note_death_check(characters.get(line["about"], {}), line)
        if stands:
            _count_missed_time(record, frozen, missed)
        _make_ranges_dice(record["before"])
        yield _upgraded_record(record)
    _make_ranges_dice(party)
    party["departed"] = list(dict.fromkeys(departed))
    for id_, character in characters.items():
        _type_cooldowns(character)
        character["minutes_missed"] = missed.get(id_, 0)


def _count_missed_time(record: Json, frozen: set[int], missed: dict[int, int]) -> None:
    """For those who are away now. The entry gets the old count, so that undo restores that too."""
    moved = {line["about"]: line["kind"] for line in record["lines"] if line["kind"] in _MOVES}
    for id_ in frozen:
        if id_ in moved or (id_ in missed and record["until"] > record["minutes"]):
            old = record["before"].setdefault("characters", {}).setdefault(str(id_), {})
            old["minutes_missed"] = missed.get(id_, 0)
            missed[id_] = 0 if id_ in moved else missed[id_] + record["until"] - record["minutes"]
            if moved.get(id_) == "Rejoined":
                del missed[id_]


def _upgraded_record(record: Json) -> Json:
    record.pop("sweeping", None)
    lines = record["lines"]
    for line in lines:
        line.pop("hp", None)
        line["tone"] = _TONES.get(line["kind"], "plain")
        if line["kind"] in _RECAPPED:
            line["gist"] = _ASIDES.sub("", line["text"])
    if "reverts" in record:
        was_public = any(line.get("public") is not False for line in lines[1:])
        did = "took something back" if record["command"] == "undo" else "restored something"
        for line in lines:
            line["public"] = False
        lines[0]["public"] = was_public and f"The GM {did}."
    more = " And what followed." if len(lines) > 1 else ""
    return record | {"title": lines[0]["text"] + more if lines else "No change"}


def _note_death_check(character: Json, line: Json) -> None:
    offer = character.get("pending") or {}
    if offer.get("test", {}).get("kind") == "death check":
        offer["die"] = line["die"]


def _make_ranges_dice(stored: object) -> None:
    """Format 1 took a house rule of `2-8`, in the rules and in an injury's terms, and rolled 0."""
    if isinstance(stored, list):
        for item in stored:
            _make_ranges_dice(item)
    elif isinstance(stored, dict):
        for key, value in stored.items():
            # The table's rows were made to fit its die as it read then.
            if key in DICE_SETTINGS and key != "injury_die" and (dice := dice_of_range(value)):
                with suppress(BadInput):
                    refuse_huge(dice)
                    stored[key] = dice
            _make_ranges_dice(value)


def _type_cooldowns(character: Json) -> None:
    for cooldown in character.get("cooldowns", ()):
        cooldown["kind"], _, number = cooldown.pop("what").partition("-")
        cooldown["number"] = int(number or 0)
