import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sawbones import commands as c
from sawbones.access import WATCHER
from sawbones.dice.sources import Dice
from sawbones.errors import BadInput, SawbonesError
from sawbones.exchange.backup import backup, campaign_file, restore
from sawbones.exchange.party_csv import party_csv
from sawbones.exchange.recap import recap
from sawbones.exchange.sheet import sheets
from sawbones.model.party import Settings
from tests.table import Table

FORMAT_1 = Path(__file__).parents[1] / "formats" / "1"
MOVES = [
    *(c.Hit(name, amount) for name in ("Bran", "Zoë", "Ogre") for amount in ("2d6", 40)),
    *(move(name) for name in ("Bran", "Zoë") for move in (c.Examine, c.Aid, c.Injure, c.ShortRest)),
    *(c.Choose(name, pick) for name in ("Bran", "Zoë") for pick in ("reroll", "magical", "hp")),
    *(c.EndFight(), c.LongRest(), c.Wait(30, "hours"), c.Undo(), c.Undo(5), c.Redo()),
    *(c.Remove("Ogre"), c.Leave("Bran", resting=True), c.Rejoin("Bran"), c.Tend("Bran")),
    *(c.Add("Rat", "1d4", count="1d3", encounter="Cellar"), c.Encounter("Cellar")),
    *(c.Encounters("Cellar", remove=True), c.Save("party", "dex"), c.Undo(6)),
    *(c.HouseRules("short_rests = [1]"), c.Afflict("Zoë", "Fever → ★", days="1d4")),
]
ONWARD = [c.Redo(), c.Undo(), c.Undo(), c.Redo(), c.Choose("Zoë", "magical"), c.Wait(2, "days")]


def seated():
    table = Table(loose=True).add("Bran", 20, level=2, con=14, abilities={"Rage": 2})
    table.add("Zoë", 9).add("Ogre", 30, monster=True, hidden=True).set("Zoë", "gm-note", "A spy")
    with table.campaign.transaction(write=True) as database:
        database.write("settings", Settings(gm_rolls_dice=True, own_dice=frozenset({1, 2})))
    return table


def outcome(campaign, move):
    try:
        return campaign.do(move, dice=Dice((), chance=Random(campaign.party().minutes)))
    except SawbonesError as error:
        return error.reason


def everything(campaign):
    log = campaign.log(limit=None), campaign.log(limit=None, actor=WATCHER)
    return (
        campaign.party(encounters=True),
        campaign.settings(),
        log,
        campaign.undoable(),
        backup(campaign),
    )


@cache
def eventful_backup():
    with seated() as table:
        table.hit("Bran", 5).spend("Bran", "Rage").end_fight().short_rest("Bran", successes=1)
        table.choose("Bran", "hp")
        table.house_rules("short_rests = [2, 1]").injure("Bran", 14, dice=[1])
        table.injure("Bran", 12).injure("Bran", 8).long_rest(days=1, dice=[6, 1]).remove("Ogre")
        table.add("Rat", "1d4", encounter="Cellar").add("Bat", 1, spells={1: 2}, encounter="Cellar")
        table.set("Bran", "gm-note", "Cursed").annotate("Bran", "left arm")
        table.undo(table.result.entry.id - 1).redo()
        table.injure("Zoë", 9).hit("Bran", 1, hazard=True).undo()
        return backup(table.campaign)


@settings(max_examples=40)
@given(st.lists(st.sampled_from(MOVES), min_size=10, max_size=40))
def test_export_then_restore_changes_nothing(moves):
    with seated() as table, TemporaryDirectory() as folder:
        for move in moves:
            with suppress(SawbonesError):
                table.campaign.do(move)
        with restore(backup(table.campaign), Path(folder, "copy")) as copy:
            assert everything(copy) == everything(table.campaign)
            for move in ONWARD:
                assert outcome(copy, move) == outcome(table.campaign, move)


def test_an_open_choice_can_be_answered_after_a_restore(tmp_path):
    with restore(eventful_backup(), tmp_path / "copy") as copy:
        status = copy.do(c.Choose("Zoë", "mundane")).status
    assert [injury.name for injury in status["Zoë"].injuries] == ["Damaged Weapon"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_survives_an_editor(tmp_path, encoding):
    text = json.dumps(json.loads(eventful_backup()), indent=2, ensure_ascii=False)
    with restore(text.replace("\n", "\r\n").encode(encoding), tmp_path / "copy") as copy:
        assert backup(copy) == eventful_backup()


def test_a_campaign_file_moves_whole_and_leaves_its_keys_behind(tmp_path):
    with restore(eventful_backup(), tmp_path / "first") as first:
        with first.transaction(write=True) as database:
            database.write("keys", {"gm": "the secret token"})
        handed_over = campaign_file(first)
    for name, data in [("handed", handed_over), ("copied", (tmp_path / "first").read_bytes())]:
        with restore(data, tmp_path / name) as copy:
            assert backup(copy) == eventful_backup()
        assert b"secret token" not in handed_over + (tmp_path / name).read_bytes()


@pytest.mark.parametrize("keep", [100, 9000])
def test_a_campaign_file_cut_short_is_refused(tmp_path, keep):
    with restore(eventful_backup(), tmp_path / "first") as first:
        data = campaign_file(first)
    with pytest.raises(BadInput, match=r"^That file is"):
        restore(data[:keep], tmp_path / "copy")
    assert not (tmp_path / "copy").exists()


def test_format_1_restores_alike_from_its_backup_and_from_its_file(tmp_path):
    with (
        restore((FORMAT_1 / "backup.json").read_bytes(), tmp_path / "a") as from_json,
        restore((FORMAT_1 / "campaign.sawbones").read_bytes(), tmp_path / "b") as from_file,
    ):
        assert everything(from_json) == everything(from_file)
        assert from_json.last_entry() == len(
            json.loads((FORMAT_1 / "backup.json").read_bytes())["log"]
        )


def test_restore_never_overwrites(cli):
    cli("add Bran --hp 9")
    cli("export backup.json")
    assert "exists already" in cli.refusal("restore backup.json")
    cli("restore backup.json --campaign copy.sawbones")
    assert cli.json("status --campaign copy.sawbones") == cli.json("status")


def edited(path, value, data=None):
    whole = holder = json.loads(data or eventful_backup())
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return json.dumps(whole).encode()


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["sawbones_backup"], 99, "newer version"),
        (["sawbones_backup"], None, "no Sawbones backup"),
        (["party", "characters", 0, "hp"], 500, "'Bran' do not fit together"),
        (["party", "characters", 0, "hp"], "full", "is not what belongs there"),
        (["party", "rules", "camp_days"], "soon", "camp_days"),
        (["party", "encounters", 0, "monsters", 0, "hp"], "lots", "not an amount"),
        (["party", "encounters", 0, "monsters", 0, "monster"], False, "'Cellar' does not hold"),
        (["log", 2, "id"], 7, "Entry 3 of its log is missing"),
        (["log", 4, "before", "characters", "1", "hp"], "full", "Entry 5 of its log is damaged"),
    ],
)
def test_a_damaged_backup_is_refused_and_leaves_no_file(tmp_path, path, value, cause):
    with pytest.raises(BadInput, match=cause):
        restore(edited(path, value), tmp_path / "copy")
    assert not any(tmp_path.iterdir())


def test_a_backup_cut_short_is_refused(tmp_path):
    with pytest.raises(BadInput, match="not a whole backup"):
        restore(eventful_backup()[:-200], tmp_path / "copy")


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            if key not in ("injuries", "modifiers", "lines") or "characters" in path:
                yield from paths(value[key], (*path, key))


def faults_in_play(data):
    """Why a restore, and then each thing that a table might do next, was refused."""
    with TemporaryDirectory() as folder:
        try:
            campaign = restore(data, Path(folder, "copy"))
        except BadInput as error:
            return [error.reason]
        with campaign:
            moves = [*ONWARD, c.Undo(5), c.Encounter("Cellar"), c.LongRest(), *[c.Undo()] * 12]
            faults = [said for move in moves if isinstance(said := outcome(campaign, move), str)]
            with suppress(SawbonesError):
                campaign.log(), recap(campaign), party_csv(campaign.party())
                sheets(campaign.party())
            return faults


@settings(max_examples=80)
@given(
    st.deferred(lambda: st.sampled_from(list(paths(json.loads(eventful_backup()))))),
    st.sampled_from([None, True, 0, 1, 2, 2**40, -1, "", "dead", "undo", [], {}]),
)
def test_an_edited_backup_plays_on_or_is_refused_in_a_line(path, value):
    assert all(fault.isprintable() for fault in faults_in_play(edited(path, value)))


@settings(max_examples=40)
@given(st.data(), st.sampled_from([None, 0, "", [], {}]))
def test_an_edited_backup_of_format_1_does_too(data, value):
    old = (FORMAT_1 / "backup.json").read_bytes()
    path = data.draw(st.sampled_from(list(paths(json.loads(old)))))
    assert all(fault.isprintable() for fault in faults_in_play(edited(path, value, old)))
