import pytest
from playwright.sync_api import expect

from sawbones import commands
from tests.page.browser.hands import button, press, roll, row


def test_damage_takes_three_inputs_and_an_undo_one(game, gm):
    gm.get_by_label("Pick Bran").click()
    press(gm, "7", "Enter")
    expect(row(gm, "Bran")).to_contain_text("33 / 40")
    press(gm, "a", "2", "Shift+Enter")
    expect(row(gm, "Bran")).to_contain_text("35 / 40")
    button(gm, "Undo Heal Bran for 2").click()
    expect(button(gm, "Undo Hit Bran for 7")).to_be_visible()
    press(gm, "Control+z")
    expect(row(gm, "Bran")).to_contain_text("40 / 40")


def test_a_party_rest_of_either_kind_takes_two_inputs(game, gm):
    game.do("hit", names=["Bran", "Ulf"], amount=20)
    game.do("end-fight")
    button(gm, "Short rest").click()
    button(gm, "Roll for everyone").click()
    expect(button(gm, "Undo A short rest")).to_be_visible()
    assert [game[name]["short_rests"][0] for name in ("Bran", "Ulf", "Wren")] == [2, 2, 3]
    press(gm, "Control+z")
    expect(button(gm, "Undo End the fight")).to_be_visible()
    press(gm, "Shift+L")
    expect(button(gm, "Rest in camp")).to_be_focused()
    press(gm, "Enter")
    expect(button(gm, "Undo A long rest")).to_be_visible()


def test_hits_typed_in_a_rush_all_land(game, gm):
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
        (["l", "4", "Enter"], "L: Goblin-1 cannot be hit"),
        (["z", "4", "Enter"], "Hit 4: Pick a target first"),
    ],
)
def test_a_refused_hit_stays_in_view_and_out_of_the_next(game, gm, keys, told):
    game.do("hit", names=["Wren", "Goblin-1"], amount=99)
    expect(row(gm, "Wren")).to_contain_text("down")
    press(gm, *keys)
    expect(gm.locator("#missed")).to_contain_text(told)
    press(gm, "a", "2", "Enter")
    expect(gm.locator("#undo small")).to_have_text("Hit Bran for 2")
    expect(gm.locator("#missed")).to_contain_text(told)
    press(gm, "Escape")
    expect(gm.locator("#missed")).to_be_empty()


@pytest.mark.parametrize("way_out", ["Cancel the roll", "Roll it for me"])
def test_the_next_hit_can_be_typed_straight_after_a_die(game, gm, way_out):
    game.settings(gm_rolls_dice=True)
    press(gm, "e", "d", "6", "Enter")
    button(gm, way_out).click()
    press(gm, "a", "2", "Enter")
    expect(gm.locator("#undo small")).to_have_text("Hit Bran for 2")


def test_a_die_is_not_read_from_the_next_hit_or_a_refused_face(game, gm):
    game.settings(gm_rolls_dice=True)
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
    expect(gm.locator("#toast")).to_contain_text("Time stands still in a fight. End it first.")
    press(gm, "Shift+X")
    expect(gm.locator("#toast")).to_contain_text("Shift+X does nothing here")


@pytest.mark.parametrize(("width", "height"), [(1366, 657), (1280, 650)])
def test_a_real_window_shows_every_row_and_each_injury_whole(game, open_gm, width, height):
    gm = open_gm({"viewport": {"width": width, "height": height}})
    game.do("injure", name="Bran", row="Eye Injury", dice=[1])
    game.do("injure", name="Wren", row=14)
    game.do("injure", name="Ulf", row=6)
    expect(row(gm, "Ulf")).to_contain_text("Broken Ribs")
    expect(row(gm, "Bran")).to_contain_text("Miss chance: 33%")
    for part in [*gm.locator(".line").all(), gm.locator("#undo")]:
        expect(part).to_be_in_viewport(ratio=0.99)
    is_cut = "all => all.some(note => note.scrollWidth > note.clientWidth)"
    assert not gm.locator(".notes li").evaluate_all(is_cut)

    for name in ("Ash", "Bo", "Cy"):
        game.do("add", name=name, hp=9)
    expect(row(gm, "Cy")).to_be_visible()
    button(gm, "Long rest").click()
    expect(button(gm, "Rest in camp")).to_be_in_viewport(ratio=1)


def test_earlier_and_later_open_at_the_top_of_their_pages(game, gm):
    with game.campaign() as campaign:
        for _ in range(40):
            campaign.do(commands.Hit("Ogre", 0))
    expect(gm.locator("#undo")).to_contain_text("Hit Ogre")
    button(gm, "Whole log").click()
    entries = gm.locator("#dialog li")
    newest = entries.first.get_attribute("data-key")
    entries.last.scroll_into_view_if_needed()
    button(gm, "Earlier").click()
    expect(entries.first).not_to_have_attribute("data-key", newest)
    expect(entries.first).to_be_in_viewport()
    button(gm, "Later").click()
    expect(entries.first).to_have_attribute("data-key", newest)


def test_a_first_visit_leads_to_a_party_and_its_monsters(game, gm):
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
        gm.keyboard.type(f"{count} Goblin 7\n")
        expect(gm.locator("#dialog")).to_be_hidden()
    expect(row(gm, "Goblin-4")).to_contain_text("7 / 7")
    expect(row(gm, "Ash")).to_contain_text("Second Wind 2/2, level 1 spells 3/3")


def test_an_edit_changes_only_what_was_touched(game, gm):
    button(gm, "Open Bran").click()
    button(gm, "Edit").click()
    gm.get_by_label("Name", exact=True).fill("Brandt")
    gm.get_by_label("New abilities").fill("Rage 2")
    game.do("hit", names=["Bran"], amount=5)
    expect(gm.get_by_label("HP", exact=True)).to_have_value("35")
    button(gm.locator("#dialog"), "Save").click()
    expect(row(gm, "Brandt")).to_contain_text("35 / 40")
    assert game["Brandt"]["abilities"]["Rage"] == {"left": 2, "max": 2}


def test_the_page_offers_to_tend_a_wound_before_time_passes(game, gm):
    game.do("injure", name="Ulf", row=14, dice=[2])
    expect(gm.locator(".deadline")).to_have_text("Ulf's wound drains in 1 day")
    button(gm, "Pass time").click()
    expect(button(gm, "Pass it anyway")).to_be_visible()
    button(gm, "An apothecary tends it first").click()
    expect(button(gm, "Pass it anyway")).to_have_count(0)
    button(gm, "An hour").click()
    expect(gm.locator(".clock")).to_contain_text("01:00")


def test_the_gm_can_roll_some_dice_and_leave_the_rest(game, gm):
    game.settings(gm_rolls_dice=True)
    gm.get_by_label("Pick Ogre").click()
    gm.keyboard.type("2d6\n")
    roll(gm, "die 1 of 2d6", 6)
    expect(gm.get_by_text("die 2 of 2d6")).to_be_visible()
    assert game["Ogre"]["hp"] == 34
    button(gm, "Roll it for me").click()
    expect(gm.locator("#story")).to_contain_text("first 1 typed")


def test_pasted_rows_are_shown_before_they_are_saved(game, gm):
    button(gm, "+ Character").click()
    button(gm, "Import from").click()
    gm.get_by_label("Or paste rows").fill("Character\tHP\tClass\nAsh\t12/20\tThief")
    button(gm, "Read these rows").click()
    expect(gm.locator("#dialog")).to_contain_text("Ignored: Class")
    expect(row(gm, "Ash")).to_have_count(0)
    button(gm, "Add 1 character").click()
    expect(row(gm, "Ash")).to_contain_text("12 / 20")


def test_a_list_brought_by_way_of_monsters_needs_no_mark(game, gm):
    button(gm, "+ Monsters").click()
    button(gm, "Import a list").click()
    gm.get_by_label("Or paste rows").fill("Name,HP,Count\nRat,1d4,2d4")
    button(gm, "Read these rows").click()
    expect(button(gm, "Add 1 prepared encounter")).to_be_visible()


def test_house_rules_change_by_form_and_by_file(game, gm):
    def open_house_rules():
        button(gm.get_by_role("navigation"), "Rules").click()
        button(gm.locator("#dialog"), "Change the rules").click()

    open_house_rules()
    gm.get_by_label("Short rests, by checks").fill("4, 1")
    gm.get_by_text("Every other rule").click()
    gm.get_by_label("What differs from the book").fill("inn_days = 2")
    button(gm, "Review the change").click()
    button(gm.locator("#dialog"), "Back").click()
    expect(gm.get_by_label("What differs from the book")).to_have_value("inn_days = 2")
    button(gm, "Review the change").click()
    expect(gm.get_by_text("Days of rest at an inn: 1d4 → 2")).to_be_visible()
    button(gm, "Play by these").click()
    expect(button(gm, "Undo Change the rules")).to_be_visible()
    assert game["Bran"]["short_rests"] == [4, 1]

    open_house_rules()
    file = {"name": "ours.toml", "mimeType": "text/plain", "buffer": b"short_rests = [2]"}
    gm.get_by_label("Open a file").set_input_files(file)
    expect(gm.get_by_text("This would change")).to_be_visible()
    button(gm, "Play by these").click()
    expect(row(gm, "Wren").locator(".pips")).to_have_text("2")


def test_the_forecast_charts_the_party_against_a_house_rule(gm):
    button(gm, "Forecast").click()
    gm.get_by_label("Compare with").select_option("gritty")
    expect(gm.locator("#forecasts path.other")).to_have_count(5)


def test_the_amount_takes_keys_again_after_a_dialog(gm):
    press(gm, "p", "1", "Enter", "Shift+M")
    expect(gm.get_by_label("How many")).to_be_focused()
    press(gm, "Escape", "p", "2", "Enter")
    expect(row(gm, "Ogre")).to_contain_text("31 / 34")


def test_enter_clears_a_death_check_without_pressing_what_is_behind_it(game, gm):
    game.do("set", name="Ulf", field="state", value="dying")
    game.do("set", name="Pip", field="state", value="down")
    button(gm, "Give aid").focus()
    game.do("examine", name="Pip", dice=[20])
    expect(gm.locator(".stage")).to_contain_text("All Dead")
    press(gm, "Enter")
    expect(gm.locator(".stage")).to_be_hidden()
    press(gm, "a", "1", "Enter")
    expect(row(gm, "Bran")).to_contain_text("39 / 40")
    assert game["Ulf"]["state"] == "dying"


def test_an_interrupted_long_rest_is_carried_on(game, gm):
    game.do("long-rest", days=1, dice=[3])
    button(gm, "Carry on").click()
    button(gm, "Carry on in camp").click()
    expect(gm.locator(".clock")).to_contain_text("Day 4")
