import json

import pytest
from playwright.sync_api import expect

from tests.page.browser.hands import button, press, roll, row


def test_damage_takes_three_inputs_and_an_undo_one(server, gm):
    gm.get_by_label("Pick Bran").click()
    press(gm, "7", "Enter")
    expect(row(gm, "Bran")).to_contain_text("33 / 40")
    press(gm, "a", "2", "Shift+Enter")
    expect(row(gm, "Bran")).to_contain_text("35 / 40")
    button(gm, "Undo heal Bran 2").click()
    expect(button(gm, "Undo hit Bran 7")).to_be_visible()
    press(gm, "Control+z")
    expect(row(gm, "Bran")).to_contain_text("40 / 40")


def test_a_party_rest_of_either_kind_takes_two_inputs(server, gm):
    server.do("hit", names=["Bran", "Ulf"], amount=20)
    server.do("end-fight")
    button(gm, "Short rest").click()
    button(gm, "Roll for everyone").click()
    expect(button(gm, "Undo Bran takes the three-check rest")).to_be_visible()
    assert [server[name]["short_rests"][0] for name in ("Bran", "Ulf", "Wren")] == [2, 2, 3]
    press(gm, "Control+z")
    expect(button(gm, "Undo The fight is over")).to_be_visible()
    press(gm, "Shift+L")
    expect(button(gm, "Rest in camp")).to_be_focused()
    press(gm, "Enter")
    expect(button(gm, "Undo A long rest in camp begins")).to_be_visible()


def test_hits_typed_in_a_rush_all_land(server, gm):
    for _ in range(3):
        press(gm, "e", "p", "1", "d", "1", "+", "2", "Enter")
    expect(row(gm, "Ulf")).to_contain_text("37 / 46")
    expect(row(gm, "Ogre")).to_contain_text("25 / 34")


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        (["e", "2", "d", "Enter"], "Hit Ulf 2d: '2d' is not an amount"),
        (["b", "5", "Shift+Enter"], "Heal Wren 5: Wren is down"),
        (["Shift+K", "m", "2", "d", "Enter"], "Hit Goblin-2 2d (spare):"),
        (["l", "4", "Enter"], "L: Goblin-1 is dead."),
        (["z", "4", "Enter"], "Hit 4: Pick a target first"),
    ],
)
def test_a_refused_hit_stays_in_view_and_out_of_the_next(server, gm, keys, told):
    server.do("hit", names=["Wren", "Goblin-1"], amount=99)
    expect(row(gm, "Wren")).to_contain_text("down")
    press(gm, *keys)
    expect(gm.locator("#missed")).to_contain_text(told)
    press(gm, "a", "2", "Enter")
    expect(button(gm, "Undo hit Bran 2")).to_have_text("Undohit Bran 2")
    expect(gm.locator("#missed")).to_contain_text(told)
    press(gm, "Escape")
    expect(gm.locator("#missed")).to_be_empty()


@pytest.mark.parametrize("way_out", ["Cancel the roll", "Roll it for me"])
def test_the_next_hit_can_be_typed_straight_after_a_die(server, gm, way_out):
    server.post("/api/settings", gm_rolls_dice=True)
    press(gm, "e", "d", "6", "Enter")
    button(gm, way_out).click()
    press(gm, "a", "2", "Enter")
    expect(button(gm, "Undo hit Bran 2")).to_have_text("Undohit Bran 2")


def test_a_die_is_not_read_from_the_next_hit_or_a_refused_face(server, gm):
    server.post("/api/settings", gm_rolls_dice=True)
    press(gm, "a", "d", "6", "Enter")
    expect(gm.locator("#die-face")).to_be_focused()
    press(gm, "p", "5", "Enter")
    expect(gm.locator("#die")).to_contain_text("This die comes first")
    press(gm, "9", "Enter")
    expect(gm.locator("#die")).to_contain_text("A d6 shows 1 to 6.")
    press(gm, "2", "Enter")
    expect(row(gm, "Bran")).to_contain_text("38 / 40")
    press(gm, "a", "d", "4", "Enter")
    button(gm, "Cancel the roll").click()
    expect(gm.locator("#missed")).to_have_text("Hit Bran d4: Called off, and not saved.")


def test_undo_first_clears_a_half_typed_hit(gm):
    press(gm, "a", "1", "Enter", "e", "5", "Control+z", "a", "2", "Enter")
    expect(row(gm, "Bran")).to_contain_text("37 / 40")


def test_a_key_with_nothing_to_do_says_so(gm):
    press(gm, "a", "1", "Enter", "Shift+L")
    expect(gm.locator("#toast")).to_contain_text("Shift+L is not on offer")


def test_a_full_table_fits_a_laptop_without_scrolling(server, gm):
    for name, table_row in [("Bran", 5), ("Wren", 14), ("Ulf", 6), ("Ulf", 8), ("Isolde", 13)]:
        server.do("injure", name=name, row=table_row)
    server.do("hit", names=["Bran", "Wren", "Isolde", "Ulf", "Pip"], amount=4, nonphysical=True)
    server.do("end-fight")
    server.do("call-rest", roll=True, dice=[1] * 15)
    expect(gm.locator("#owed")).to_contain_text("Needs you · 5")
    for part in [*gm.locator(".line, #timeline li").all(), gm.locator("#undo")]:
        expect(part).to_be_in_viewport(ratio=1)
    assert gm.evaluate("document.documentElement.scrollHeight") <= 768


def test_a_first_visit_leads_to_a_party_and_its_monsters(server, gm):
    button(gm, "Files: Thursday").click()
    gm.get_by_label("A new campaign").fill("Friday")
    button(gm, "Start it").click()
    expect(gm.locator("#dialog")).to_be_hidden()
    expect(gm.get_by_label("Name", exact=True)).to_be_focused()
    gm.keyboard.type("Ash")
    gm.get_by_label("Maximum HP").fill("12")
    gm.get_by_label("Abilities and").fill("Second Wind 2")
    gm.get_by_label("Spell levels").fill("1:3")
    press(gm, "Enter")
    expect(gm.get_by_text("So far: Ash")).to_be_visible()
    press(gm, "Escape")
    for count in "31":
        button(gm, "+ Monsters").click()
        expect(gm.get_by_label("How many")).to_be_focused()
        press(gm, count, "Tab", *"Goblin", "Tab", "7", "Enter")
        expect(gm.locator("#dialog")).to_be_hidden()
    expect(row(gm, "Goblin-4")).to_contain_text("7 / 7")
    assert server["Ash"]["abilities"] == {
        "Second Wind": {"left": 2, "max": 2},
        "spell-1": {"left": 3, "max": 3},
    }


def test_an_edit_changes_only_what_was_touched(server, gm):
    button(gm, "Open Bran").click()
    button(gm, "Edit").click()
    gm.get_by_label("Name", exact=True).fill("Brandt")
    gm.get_by_label("New abilities").fill("Rage 2")
    server.do("hit", names=["Bran"], amount=5)
    expect(gm.get_by_label("HP", exact=True)).to_have_value("35")
    button(gm, "Save").click()
    expect(row(gm, "Brandt")).to_contain_text("35 / 40")
    assert server["Brandt"]["abilities"]["Rage"] == {"left": 2, "max": 2}


def test_the_page_offers_to_tend_a_wound_before_time_passes(server, gm):
    server.do("injure", name="Ulf", row=14, dice=[2])
    expect(gm.locator(".deadline")).to_have_text("Ulf's wound drains in 1 day")
    button(gm, "Pass time").click()
    expect(button(gm, "Pass it anyway")).to_be_visible()
    button(gm, "An apothecary tends it first").click()
    expect(button(gm, "Pass it anyway")).to_have_count(0)
    button(gm, "An hour").click()
    expect(gm.locator(".clock")).to_contain_text("01:00")


def test_the_gm_can_roll_some_dice_and_leave_the_rest(server, gm):
    server.post("/api/settings", gm_rolls_dice=True)
    gm.get_by_label("Pick Ogre").click()
    gm.keyboard.type("2d6\n")
    roll(gm, "die 1 of 2d6", 6)
    expect(gm.get_by_text("die 2 of 2d6")).to_be_visible()
    assert server["Ogre"]["hp"] == 34
    button(gm, "Roll it for me").click()
    expect(gm.locator("#story")).to_contain_text("first 1 typed")


def test_pasted_rows_are_shown_before_they_are_saved(server, gm):
    button(gm, "Import").click()
    gm.get_by_label("Or paste rows").fill("Character\tHP\tClass\nAsh\t12/20\tThief")
    button(gm, "Read these rows").click()
    expect(gm.locator("#dialog")).to_contain_text("Ignored: Class")
    expect(row(gm, "Ash")).to_have_count(0)
    button(gm, "Add 1 character").click()
    expect(row(gm, "Ash")).to_contain_text("12 / 20")


def test_house_rules_change_by_form_and_by_file(server, gm):
    def open_house_rules():
        button(gm.get_by_role("navigation"), "Rules").click()
        button(gm, "Change the rules").click()

    open_house_rules()
    gm.get_by_label("Short rests, by checks").fill("4, 1")
    gm.get_by_label("as TOML").fill("inn_days = 2")
    button(gm, "Review the change").click()
    button(gm.locator("#dialog"), "Back").click()
    expect(gm.get_by_label("as TOML")).to_have_value("inn_days = 2")
    button(gm, "Review the change").click()
    expect(gm.get_by_text("inn_days: 1d4 → 2")).to_be_visible()
    button(gm, "Play by these").click()
    expect(button(gm, "Undo The rules change")).to_be_visible()
    assert server["Bran"]["short_rests"] == [4, 1]

    open_house_rules()
    file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": b"short_rests = [2]"}
    gm.get_by_label("Open a file").set_input_files(file)
    expect(gm.get_by_text("This would change")).to_be_visible()
    button(gm, "Play by these").click()
    expect(row(gm, "Wren").locator(".pips")).to_have_text("2")


def test_a_backup_is_downloaded_and_restored(server, gm, tmp_path):
    button(gm, "Files:").click()
    with gm.expect_download() as download:
        button(gm, "Back up").click()
    download.value.save_as(backup := tmp_path / "kept.json")
    assert len(json.loads(backup.read_bytes())["party"]["characters"]) == 11
    gm.get_by_label("Restore a backup").set_input_files(backup)
    expect(button(gm, "Files: kept restored 1")).to_be_visible()
    expect(row(gm, "Bran")).to_be_visible()


def test_the_forecast_charts_the_party_against_a_house_rule(gm):
    button(gm, "Forecast").click()
    gm.get_by_label("Compare with").select_option("gritty")
    expect(gm.locator("#forecasts path.other")).to_have_count(5)


def test_the_amount_takes_keys_again_after_a_dialog(gm):
    press(gm, "p", "1", "Enter", "Shift+M")
    expect(gm.get_by_label("How many")).to_be_focused()
    press(gm, "Escape", "p", "2", "Enter")
    expect(row(gm, "Ogre")).to_contain_text("31 / 34")


def test_enter_clears_a_death_check_without_pressing_what_is_behind_it(server, gm):
    server.do("set", name="Ulf", field="state", value="dying")
    server.do("set", name="Pip", field="state", value="down")
    button(gm, "Give aid").focus()
    server.do("examine", name="Pip", dice=[20])
    expect(gm.locator(".stage")).to_contain_text("All Dead")
    press(gm, "Enter")
    expect(gm.locator(".stage")).to_be_hidden()
    press(gm, "a", "1", "Enter")
    expect(row(gm, "Bran")).to_contain_text("39 / 40")
    assert server["Ulf"]["state"] == "dying"


def test_an_interrupted_long_rest_is_carried_on(server, gm):
    server.do("long-rest", days=1, dice=[3])
    button(gm, "Carry on").click()
    button(gm, "Carry on resting").click()
    expect(gm.locator(".clock")).to_contain_text("Day 4")


def test_a_blocked_undo_offers_the_set_that_mends_it_while_that_is_right(server, gm):
    def try_to_undo_it(hp_now):
        server.do("hit", names=["Ogre"], amount=3)
        expect(row(gm, "Ogre")).to_contain_text(f"{hp_now} / 34")
        expect(button(gm, "Set it to")).to_have_count(0)
        button(gm.locator("#dialog"), "Undo hit Ogre 20").click()

    server.do("hit", names=["Ogre"], amount=20)
    button(gm, "Whole log").click()
    try_to_undo_it(11)
    expect(button(gm, "Set it to 31")).to_be_visible()
    try_to_undo_it(8)
    button(gm, "Set it to 28").click()
    expect(row(gm, "Ogre")).to_contain_text("28 / 34")
