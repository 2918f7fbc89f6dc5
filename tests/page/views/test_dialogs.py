"""What the dialogs offer."""

import json

import pytest

from sawbones import BadInput, Forbidden, commands
from sawbones.page.views import dialogs, previews
from sawbones.page.views.forms import command_from_form
from tests.page.views.seeing import Seen, asked, dialog, player


def press(table, seen, label):
    table.result = table.campaign.do(command_from_form(seen.command(label)))


@pytest.mark.parametrize("name", dialogs.FOR_THE_GM)
def test_a_player_cannot_open_the_gms_dialogs(table, name):
    with pytest.raises(Forbidden):
        dialog(table, f"{name}?name=Bran", player(table, "Bran"))


def test_a_player_opens_nothing_about_another_but_help(table):
    bran = player(table, "Bran")
    for path in ("roll?names=Bran%0AWren", "injuries?name=Wren", "help?name=Ogre"):
        with pytest.raises(Forbidden):
            dialog(table, path, bran)
    with pytest.raises(BadInput) as refusal:
        dialog(table, "help?name=Nobody", bran)
    assert "Lurker" not in refusal.value.reason
    assert dialog(table, "help?name=Wren&by=Isolde", bran).text.startswith("Bran helps Wren")


def test_help_offers_only_what_the_helper_has_left_and_what_would_cure(table):
    table.spend("Isolde", "spell-2").afflict("Bran", "Fever").injure("Bran", 14, dice=[1])
    seen = dialog(table, "help?name=Bran", player(table, "Isolde"))
    assert "Level 1 spell (3 left)" in seen.text
    assert "Level 2" not in seen.text
    assert "Cure Malady Fever" in seen.text
    assert "End it" not in seen.text
    assert seen.command("Tend the wound, as an apothecary")["by"] == "Isolde"


def test_a_group_is_revealed_hidden_and_killed_as_one_entry_each(table):
    path = "roll?names=Goblin-1%0AOgre%0ALurker"
    for label, hidden in [("Hide", [True] * 3), ("Reveal", [False] * 3)]:
        press(table, dialog(table, path), label)
        assert [table[name].hidden for name in ("Goblin-1", "Ogre", "Lurker")] == hidden
    press(table, dialog(table, path), "Kill")
    assert [table[name].state for name in ("Ogre", "Lurker")] == ["dead", "dead"]


def test_a_group_roll_says_who_is_left_out(table):
    seen = dialog(table.hit("Wren", 99), "roll?names=Bran%0AWren%0AUlf")
    assert "Wren cannot roll just now" in seen.text
    assert json.loads(seen.each("form")[0]["data-do"]) == {"name": ["Bran", "Ulf"]}


def test_the_blast_marks_half_as_the_rerolls_are_answered(table):
    def halved():
        boxes = dialog(table, "blast").each("input")
        return [box["value"] for box in boxes if box["name"] == "half" and "checked" in box]

    table.save(["Bran", "Wren", "Pip"], "dex", dice=[1, 20, 20])
    assert halved() == ["Bran"]
    assert "Waiting for Wren" in dialog(table, "blast").text
    table.choose("Wren", "reroll", dice=[1])
    assert halved() == ["Bran", "Wren"]


def test_one_of_700_encounters_is_found_and_brought_in_as_ticked(table):
    sheets = [commands.Add(f"Beast {n}", 5, encounter=f"Room {n}") for n in range(700)]
    table.campaign.do(commands.Import([commands.Recruit(sheet) for sheet in sheets]))
    assert "And 680 more" in dialog(table, "monsters").text
    seen = dialog(table, "monsters?search=beast+617")
    form = json.loads(seen.each("form")[0]["data-do"]) | {"hidden": True, "monsters": "half typed"}
    bring_in = json.loads(seen.buttons["Bring in Room 617"]["data-with"])
    table.campaign.do(command_from_form(form | bring_in))
    assert table["Beast 617"].hidden


def test_one_who_missed_a_night_is_offered_the_partys_rest(table):
    table.hit("Bran", 20).end_fight().leave("Bran")
    assert "Rejoin, rested in camp" not in dialog(table, "character?name=Bran").buttons
    press(
        table, dialog(table.long_rest(days=12), "character?name=Bran"), "Rejoin, rested at an inn"
    )
    assert table["Bran"].hp > 20


def test_catching_up_warns_of_a_wound(table):
    table.injure("Bran", 14, dice=[1]).leave("Bran").wait(3, "days")
    assert "An apothecary tends it first" in dialog(table, "character?name=Bran").buttons


@pytest.mark.parametrize(("query", "most"), [("", 3), ("&checks=1", 1), ("&checks=1&bonus=1", 2)])
def test_a_rest_offers_no_more_successes_than_it_has_checks(table, query, most):
    seen = dialog(table.hit("Bran", 9).end_fight(), f"short-rest?name=Bran{query}")
    offered = [json.loads(b["data-with"]) for b in seen.each("button") if "data-with" in b]
    assert offered == [{"successes": n} for n in range(most + 1)]


@pytest.mark.parametrize("inn", [False, True])
def test_enter_carries_an_unfinished_rest_on_where_it_was(table, inn):
    table.hit("party", 3).end_fight().long_rest(inn=inn, days=1, dice=[4])
    first = dialog(table, "long-rest").each("button")[0]
    assert json.loads(first["data-with"]).get("inn", False) is inn


def test_passing_time_warns_of_wounds_rests_and_what_it_will_not_mend(table):
    table.injure("Ulf", 6).injure("Pip", 14, dice=[1])
    seen = dialog(table, "wait")
    assert "Only a long rest will mend Ulf" in seen.text
    assert "Pass it anyway" in seen.text
    assert "months" in seen.text
    press(table, seen, "An apothecary tends it first")
    assert "anyway" not in dialog(table, "wait").text


def test_the_log_pages_back_and_forth(table):
    for _ in range(45):
        table.heal("Bran", 0)

    def ids(seen):
        return [item["data-key"] for item in seen.each("li")]

    def turn(seen, label):
        return dialog(table, seen.buttons[label]["data-dialog"])

    first = dialog(table, "log")
    second = turn(first, "Earlier")
    third = turn(second, "Earlier")
    assert ids(first) + ids(second) + ids(third) == [str(n) for n in range(53, 0, -1)]
    assert "Later" not in first.buttons
    assert "Earlier" not in third.buttons
    assert ids(turn(third, "Later")) == ids(second)
    assert ids(turn(turn(third, "Later"), "Later")) == ids(first)


def test_gaining_a_level_does_not_read_like_healing(table):
    text = dialog(table, "character?name=Bran").text
    assert "A new level raises maximum HP by Go up to level 5" in text


def preview(table, data, query=""):
    return Seen(previews.roster(asked(table, f"roster?filename=list.csv{query}"), data))


def test_the_preview_names_an_assumed_encoding_and_offers_another(table):
    data = "Name,HP\nŁukasz,12\n".encode("cp1250")
    seen = preview(table, data)
    assert "assumed Western European" in seen.text
    assert "encoding=cp1250" in [button.get("data-reread") for button in seen.each("button")]
    press(table, preview(table, data, "&encoding=cp1250"), "Add 1 character")
    assert table["Łukasz"].hp == 12


def test_the_preview_shows_monsters_as_prepared_and_what_they_replace(table):
    table.add("Rat", 1, encounter="Troll")
    seen = preview(table, b"Name,HP\nTroll,6d8\n", "&monsters=true")
    assert "This replaces what you had prepared as Troll" in seen.text
    assert "Troll (6d8 HP)" in seen.text
    assert "Add 1 prepared encounter" in seen.buttons


def test_rejoining_rested_says_how_long_the_rest_is(table):
    seen = dialog(table.leave("Pip").wait(3, "days"), "character?name=Pip")
    assert "Rejoin, rested in camp 3 days away, counted as rest" in seen.text


def test_the_whole_log_shows_the_gm_the_numbers_that_undo_cites(table):
    number = f"Entry {table.hit('Bran', 1).result.entry.id} "
    assert number in dialog(table, "log").text
    assert number not in dialog(table, "log", player(table, "Bran")).text
