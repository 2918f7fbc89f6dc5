"""The GM's screen on a phone or a tablet, and the number pad."""

import pytest
from playwright.sync_api import expect

from tests.page.browser.hands import button, row

SIZES = [(390, 844), (820, 1180), (1024, 768)]
SCROLLED = "() => [scrollY, document.querySelector('.field-of-play').scrollTop]"


def touch(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


def tap_keys(page, *keys, pad="#pad"):
    for key in keys:
        page.locator(pad).get_by_role("button", name=key, exact=True).tap()


def test_a_long_undo_ends_in_an_ellipsis_on_a_tablet(game, open_gm):
    game.do("add", name=(name := "Aldous of the Seven Long Winters and the Short Spring"), hp=9)
    game.do("hit", names=[name], amount=1)
    label = open_gm(touch(820, 1180)).locator("#undo small")
    expect(label).to_have_css("-webkit-line-clamp", "4")
    # The clamp, which draws the ellipsis, cuts it before its greatest height does.
    shown = label.bounding_box()["height"]
    label.evaluate("(label) => (label.style.maxHeight = 'none')")
    assert label.bounding_box()["height"] == pytest.approx(shown, abs=1)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_all_but_the_rows_keeps_its_place(game, open_gm, size):
    game.do("add", name="Orc", hp=20, count=30, monster=True)
    game.do("hit", names=["Wren"], amount=99)
    gm = open_gm(touch(*size))
    target = gm.get_by_label("Pick Orc-29")
    target.scroll_into_view_if_needed()
    scrolled = gm.evaluate(SCROLLED)
    assert scrolled[0] == 0 < scrolled[1]
    target.tap()
    tap_keys(gm, "1", "2")
    gm.locator("#hit").tap()
    expect(row(gm, "Orc-29")).to_contain_text("8 / 20")
    expect(target).to_be_in_viewport()
    assert gm.evaluate(SCROLLED) == scrolled
    result = gm.locator("#log li p").first
    expect(result).to_contain_text("Orc-29 takes 12")
    for part in (result, *map(gm.locator, ("#damage", "#pad", "#undo", "#owed .card"))):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(gm.locator("kbd:visible, #damage small:visible")).to_have_count(0)
    expect(gm.locator("#amount")).to_have_attribute("inputmode", "none")
    assert gm.locator(".field-of-play").bounding_box()["height"] > 0.4 * size[1]


def test_a_phone_shows_the_whole_question_that_needs_the_gm(game, open_gm):
    game.do("injure", name="Wren", row="ear", dice=[20])
    question = open_gm(touch(*SIZES[0])).locator("#owed .card p").first
    expect(question).to_contain_text("Spend a Reroll die")
    assert question.evaluate("(text) => text.scrollHeight - text.clientHeight") <= 1


def test_the_pad_never_runs_two_numbers_together(open_gm):
    gm = open_gm(touch(*SIZES[2]))
    for keys, typed in [
        (["2", "d6", "3"], "2d6+3"),
        (["d8", "d4", "\N{MINUS SIGN}", "1"], "d8+d4-1"),
        (["Another die", "1", "0", "0", "Halved"], "d100/2"),
        (["2", "d10", "Rub out", "d6"], "2d6"),
        (["d6", "3", "Rub out", "Rub out", "2"], "d6+2"),
    ]:
        gm.locator("#amount").fill("")
        tap_keys(gm, *keys)
        expect(gm.locator("#amount")).to_have_value(typed)


def test_the_pad_answers_a_die_and_replaces_a_value_in_a_dialog(game, open_gm):
    game.settings(gm_rolls_dice=True)
    gm = open_gm(touch(*SIZES[0]))
    gm.get_by_label("Pick Bran").tap()
    tap_keys(gm, "d20")
    gm.locator("#hit").tap()
    tap_keys(gm, "1", "1", pad="#die .pad")
    button(gm.locator("#die"), "Enter").tap()
    expect(row(gm, "Bran")).to_contain_text("29 / 40")

    button(gm, "Open Bran").tap()
    button(gm, "Edit").tap()
    gm.get_by_label("Maximum HP").tap()
    tap_keys(gm, "+", "3", pad="#dialog .pad")
    button(gm.locator("#dialog"), "Save").tap()
    expect(row(gm, "Bran")).to_contain_text("29 / 43")


def test_a_tap_that_closes_the_menu_picks_nobody(open_gm):
    gm = open_gm(touch(*SIZES[0]))
    name = row(gm, "Wren").locator(".name").bounding_box()
    button(gm, "Menu").tap()
    expect(button(gm, "Settings")).to_be_visible()
    gm.touchscreen.tap(name["x"] + 5, name["y"] + 5)
    expect(button(gm, "Settings")).to_be_hidden()
    expect(gm.locator(".pick:checked")).to_have_count(0)


def test_on_a_short_screen_the_pad_waits_for_the_amount(game, open_gm):
    gm = open_gm(touch(390, 660))
    gm.get_by_label("Pick Bran").tap()
    expect(gm.locator("#pad")).to_be_hidden()
    gm.locator("#amount").tap()
    tap_keys(gm, "5")
    gm.locator("#hit").tap()
    expect(row(gm, "Bran")).to_contain_text("35 / 40")
    expect(gm.locator("#pad")).to_be_hidden()
    gm.locator("#amount").tap()
    expect(gm.locator("#pad")).to_be_visible()
    gm.locator("#undo").tap()
    expect(row(gm, "Bran")).to_contain_text("40 / 40")


def test_a_player_gets_the_same_pad(server, phone):
    bran = phone("Bran")
    bran.get_by_label("Amount for Bran").tap()
    tap_keys(bran, "1", "4", pad=".pad.floating")
    button(bran, "Take damage").tap()
    expect(bran.locator(".hero")).to_contain_text("26 / 40")
    expect(bran.locator(".pad:visible")).to_have_count(0)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_long_result_covers_nothing_of_a_dialog(server, game, open_gm, size):
    gm = open_gm(touch(*size))
    for label in ("Pick all: The party", "Roll or more", "Luck (Dex)"):
        button(gm, label).tap()
    expect(gm.locator("#toast")).to_contain_text("save needs")
    bottom = gm.locator("#toast").evaluate("toast => toast.getBoundingClientRect().bottom")
    assert bottom <= gm.locator("#dialog").bounding_box()["y"]


def test_a_result_leaves_the_screen_with_its_dialog(server, game, open_gm):
    gm = open_gm(touch(*SIZES[0]))
    for label in ("Pick all: The party", "Roll or more", "Luck (Dex)"):
        button(gm, label).tap()
    expect(gm.locator("#toast.result")).to_contain_text("save needs")
    gm.get_by_role("button", name="Close", exact=True).tap()
    expect(gm.locator("#toast.spoken")).to_contain_text("save needs")


def test_on_a_phone_the_timer_keeps_to_one_line_in_a_fight(server, game, open_gm):
    game.do("injure", name="Isolde", row=14, dice=[1])
    game.do("hit", names=["Ogre"], amount=1)
    timer = open_gm(touch(*SIZES[0])).locator(".deadline")
    assert timer.bounding_box()["height"] < 20
    assert timer.evaluate("timer => timer.scrollWidth <= timer.clientWidth")


def test_on_an_upright_tablet_the_story_has_the_room_that_nothing_needs(server, game, open_gm):
    game.do("hit", names=["party"], amount=1)
    log = open_gm(touch(*SIZES[1])).locator("#log")
    expect(log).to_be_in_viewport(ratio=0.99)
    assert log.bounding_box()["height"] > 250
