"""The prompt for a die that is rolled at the table."""

import pytest
from playwright.sync_api import expect

from tests.page.browser.hands import button, press, roll, row, take_damage, type_keys

BROKEN_RIBS = 6


@pytest.fixture
def gm(game, open_gm):
    game.settings(gm_rolls_dice=True)
    return open_gm()


def test_00_is_a_hundred_and_other_impossible_faces_are_refused(game, gm):
    game.do("add", name="Dragon", hp=150, monster=True)
    gm.get_by_label("Pick Dragon").dispatch_event("click")
    type_keys(gm, "d100⏎")
    for face in ("0", "101", "1.5", ""):
        roll(gm, "d100", face)
        expect(gm.locator("#die")).to_contain_text("A d100 shows 1 to 100.")
    roll(gm, "d100", "00")
    expect(row(gm, "Dragon")).to_contain_text("50 / 150")


def test_a_roll_that_is_called_off_saves_nothing(game, gm):
    type_keys(gm, "a2d6⏎")
    roll(gm, "die 1 of", 3)
    expect(gm.locator("#die")).to_contain_text("die 2 of")
    press(gm, "Escape")
    expect(gm.locator("#missed")).to_contain_text("Hit Bran 2d6: Called off")
    assert game["Bran"]["hp"] == 40


def test_the_prompt_closes_when_another_screen_has_answered(game, gm):
    game.do("hit", names=["Wren"], amount=99, hazard=True)
    button(gm, "Roll the death check").click()
    expect(gm.locator("#die")).to_be_visible()
    game.do("hit", names=["Ogre"], amount=1, hazard=True)
    expect(row(gm, "Ogre")).to_contain_text("33 / 34")
    expect(gm.locator("#die")).to_be_visible()
    game.do("examine", name="Wren", dice=[2])
    expect(gm.locator("#die")).to_be_hidden()
    expect(gm.locator(".stage[open]")).to_contain_text("Mostly Dead")


def test_a_pc_with_real_dice_is_asked_for_the_check_that_an_injury_calls_for(game, gm):
    game.settings(own_dice=["Bran"], gm_rolls_dice=False)
    game.do("injure", name="Bran", row=BROKEN_RIBS)
    expect(row(gm, "Bran")).to_contain_text("Broken Ribs")
    type_keys(gm, "a2d1⏎")
    roll(gm, "Broken Ribs", 20)
    expect(row(gm, "Bran")).to_contain_text("38 / 40")
    assert game["Bran"]["loses_next_action"]


def test_the_prompt_closes_when_the_link_is_renewed(game, server, phone):
    game.settings(own_dice=["Bran"])
    bran = phone("Bran")
    take_damage(bran, "Bran", "1d6")
    expect(bran.locator("#die")).to_be_visible()
    server.post("/api/link")
    expect(bran.get_by_text("scan the code")).to_be_visible()
    expect(bran.locator("#die")).to_be_hidden()
