"""No key or tap reaches a target that the GM did not mean, and nothing typed is lost."""

import pytest
from playwright.sync_api import expect

from tests.page.browser.hands import button, press, row, settled, take_damage, type_keys

TABLET = {"viewport": {"width": 820, "height": 700}, "has_touch": True, "is_mobile": True}
SCROLLED = "[...document.querySelectorAll('*')].reduce((sum, each) => sum + each.scrollTop, 0)"


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_pick_does_not_outlive_its_roll(game, gm):
    press(gm, "a", "Shift+R")
    button(gm.locator("#dialog"), "Attack").first.click()
    expect(gm.locator("#dialog")).to_be_hidden()
    type_keys(gm, "l2⏎")
    expect(row(gm, "Goblin-1")).to_contain_text("5 / 7")
    assert game["Bran"]["hp"] == 40


def test_shift_enter_heals_wherever_the_focus_is(game, gm):
    type_keys(gm, "a9⏎a4")
    gm.get_by_label("Not physical").click()
    press(gm, "Shift+Enter")
    expect(row(gm, "Bran")).to_contain_text("35 / 40")


def test_enter_after_a_click_on_undo_is_the_hit(game, gm):
    for amount in (1, 2):
        game.do("hit", names=["Ulf"], amount=amount)
    expect(row(gm, "Ulf")).to_contain_text("43 / 46")
    type_keys(gm, "a4")
    gm.locator("#undo").click()
    press(gm, "Enter")
    expect(row(gm, "Bran")).to_contain_text("36 / 40")
    assert game["Ulf"]["hp"] == 45


@pytest.mark.parametrize("slip", ["b", "b2d⏎", "z", "7⏎"])
def test_ctrl_z_clears_a_slip_before_it_undoes_an_entry(game, gm, slip):
    type_keys(gm, f"e3⏎{slip}")
    press(gm, "Control+z")
    type_keys(gm, "a1⏎")
    expect(row(gm, "Bran")).to_contain_text("39 / 40")
    expect(gm.locator("#missed")).to_be_empty()
    assert (game["Ulf"]["hp"], game["Wren"]["hp"]) == (43, 24)


def test_each_quick_undo_and_redo_counts(game, gm):
    type_keys(gm, "p1⏎p2⏎p4⏎p8⏎")
    press(gm, *["Control+z"] * 4, *["Control+y"] * 2, "a", "1", "Enter")
    expect(row(gm, "Bran")).to_contain_text("39 / 40")
    assert game["Ogre"]["hp"] == 31


def test_three_slow_clicks_on_undo_are_three_undos(game, gm):
    type_keys(gm, "p1⏎p2⏎p4⏎p8⏎")
    expect(row(gm, "Ogre")).to_contain_text("19 / 34")
    for clicks, left in ((1, 27), (2, 31), (3, 33)):
        gm.wait_for_timeout(350)
        gm.mouse.move(*middle_of(gm.locator("#undo")))
        gm.mouse.down(click_count=clicks)
        gm.mouse.up(click_count=clicks)
        expect(row(gm, "Ogre")).to_contain_text(f"{left} / 34")


def test_the_other_rows_keep_their_letters_when_one_goes(game, gm):
    game.do("remove", names=["Goblin-1", "Bran"])
    expect(row(gm, "Bran")).to_have_count(0)
    type_keys(gm, "bm2⏎")
    expect(row(gm, "Wren")).to_contain_text("22 / 24")
    assert [game[name]["hp"] for name in ("Goblin-2", "Goblin-3")] == [5, 7]


def test_a_tap_on_a_tablet_scrolls_nothing(game, open_gm):
    game.do("add", name="Wolf", hp=9, count=30, monster=True)
    tablet = open_gm(TABLET)
    row(tablet, "Wolf-21").evaluate("row => row.scrollIntoView({block: 'center'})")
    scrolled = tablet.evaluate(SCROLLED)
    for place in [middle_of(row(tablet, name).locator(".name")) for name in ("Wolf-21", "Wolf-22")]:
        tablet.touchscreen.tap(*place)
    expect(tablet.locator("#targets")).to_have_text("Wolf-21, Wolf-22")
    assert tablet.evaluate(SCROLLED) == scrolled > 0


def test_enter_on_a_tick_rolls_nothing(game, gm):
    press(gm, "a", "Shift+R")
    gm.get_by_label("Advantage", exact=True).press("Enter")
    settled(gm)
    assert game.log()[-1]["command"] == "add"


def test_a_dialog_outlasts_a_drag_that_ends_outside_and_once_filled_in_a_click_too(gm):
    press(gm, "Shift+M")
    name = gm.locator("#dialog [name=monsters]")
    expect(name).to_be_visible()
    gm.mouse.move(*middle_of(name))
    gm.mouse.down()
    gm.mouse.move(3, 3)
    gm.mouse.up()
    name.fill("Owlbear")
    gm.mouse.click(3, 3)
    expect(name).to_have_value("Owlbear")
    name.clear()
    gm.mouse.click(3, 3)
    expect(gm.locator("#dialog")).to_be_hidden()


def test_a_dialog_asked_for_as_another_closes_opens_and_stays_live(game, gm):
    press(gm, "a", "Shift+O")
    expect(gm.locator("#dialog")).to_be_visible()
    press(gm, "Escape", "e", "Shift+O")
    expect(gm.locator("#dialog h2")).to_contain_text("Ulf")
    game.do("hit", names=["Ulf"], amount=5)
    expect(gm.locator("#dialog")).to_contain_text("41")


def test_a_cyrillic_keyboard_picks_rolls_and_undoes(game, gm):
    keyboard = gm.context.new_cdp_session(gm)

    def strike(key, code, modifiers=0):
        text = "" if modifiers else key
        event = {"key": key, "code": code, "text": text, "modifiers": modifiers}
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", **event})

    strike("ф", "KeyA")
    press(gm, "5")
    strike("в", "KeyD")
    press(gm, "1", "Enter")
    expect(row(gm, "Bran")).to_contain_text("35 / 40")
    strike("я", "KeyZ", modifiers=2)
    expect(row(gm, "Bran")).to_contain_text("40 / 40")


def test_encounters_are_searched_as_the_gm_types(game, gm):
    for title in ("Crypt", "Road"):
        game.do("add", name="Wolf", hp=9, encounter=title)
    press(gm, "Shift+M")
    expect(gm.locator("#dialog")).to_contain_text("Crypt")
    gm.get_by_role("searchbox").press_sequentially("roa")
    expect(gm.locator("#dialog")).not_to_contain_text("Crypt")
    expect(gm.get_by_role("searchbox")).to_have_value("roa")


def test_a_double_tap_counts_once(game, phone, server):
    bran = phone("Bran")
    button(bran, "Spend Adaptable").dblclick(delay=60)
    settled(bran)
    assert game["Bran"]["abilities"]["Adaptable"]["left"] == 3


def test_a_tap_on_a_result_clears_it_and_nothing_under_it(game, phone, server):
    bran = phone("Bran")
    bran.evaluate("() => { window.setTimeout = () => 0; }")  # The result never fades by itself.
    take_damage(bran, "Bran", 3)
    expect(bran.locator("#toast")).to_contain_text("Bran takes 3")
    place = middle_of(bran.locator("#toast"))
    button(bran, "Spend Luck").evaluate(
        "(button, [x, y]) => (button.style = `position:fixed;left:${x - 50}px;top:${y - 20}px`)",
        list(place),
    )
    bran.touchscreen.tap(*place)
    expect(bran.locator("#toast")).to_be_empty()
    assert game.log()[-1]["command"] == "hit"


def test_a_key_straight_after_escape_is_not_lost_in_the_closed_dialog(gm):
    gm.keyboard.press("Shift+M")
    field = gm.get_by_label("How many, what")
    expect(field).to_be_focused()
    field.evaluate("""(field) => {
      field.closest("dialog").close();
      field.dispatchEvent(new KeyboardEvent("keydown", { key: "b", bubbles: true }));
    }""")
    expect(gm.get_by_label("Pick Wren")).to_be_checked()
