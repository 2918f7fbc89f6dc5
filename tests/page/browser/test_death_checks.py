"""Each death check is shown once, in turn, and with its own verdict."""

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP
from tests.page.browser.hands import button, press, row, type_keys


def stage(page):
    return page.locator(".stage[open]")


def drop(game, *names, rerolls=0):
    for name in names:
        game.do("set", name=name, field="rerolls", value=rerolls)
    game.do("hit", names=names, amount=99, hazard=True)


def is_told_no_more(game, gm):
    game.do("hit", names=["Ogre"], amount=1)
    expect(row(gm, "Ogre")).to_contain_text("33 / 34")
    return stage(gm).count() == 0


def test_a_later_death_is_not_shown_as_the_check_that_was_passed(game, gm):
    drop(game, "Wren")
    game.do("examine", name="Wren", dice=[4])
    expect(stage(gm)).to_contain_text("Mostly Dead")
    press(gm, "Escape")
    game.do("kill", name="Wren")
    expect(stage(gm)).to_contain_text("All Dead")
    expect(stage(gm)).not_to_contain_text("or less")


def test_two_verdicts_are_shown_in_turn(game, gm):
    drop(game, "Wren", "Isolde", rerolls=1)
    game.do("examine", name="Wren", dice=[20])
    expect(stage(gm)).to_have_attribute("data-verdict", "waiting")
    game.do("examine", name="Isolde", dice=[2])
    game.do("choose", name="Wren", options=["accept"])
    for name, verdict in (("Isolde", "dying"), ("Wren", "dead")):
        expect(stage(gm).get_by_role("heading")).to_have_text(name)
        expect(stage(gm)).to_have_attribute("data-verdict", verdict)
        button(stage(gm), "Back to the table").click()
    assert is_told_no_more(game, gm)


def test_a_reload_shows_no_old_verdict_but_one_that_waits(game, gm):
    drop(game, "Isolde")
    drop(game, "Wren", rerolls=1)
    game.do("examine", name="Isolde", dice=[20])
    game.do("examine", name="Wren", dice=[20])
    expect(stage(gm)).to_be_visible()
    gm.reload()
    expect(stage(gm).get_by_role("heading")).to_have_text("Wren", timeout=60_000)
    press(gm, "Escape")
    assert is_told_no_more(game, gm)


def test_an_undo_replays_nobody_elses_verdict(game, gm):
    drop(game, "Wren", "Isolde")
    for name in ("Wren", "Isolde"):
        game.do("examine", name=name, dice=[2])
        expect(stage(gm)).to_contain_text(name)
        press(gm, "Escape")
    game.do("undo")
    assert is_told_no_more(game, gm)


def test_it_can_be_answered_over_an_open_dialog_and_tab_stays_inside(game, gm):
    drop(game, "Wren", rerolls=1)
    button(gm, "Open Ulf").click()
    expect(gm.locator("#dialog")).to_be_visible()
    game.do("examine", name="Wren", dice=[20])
    expect(stage(gm)).to_be_visible()
    for _ in range(8):
        press(gm, "Tab")
        assert gm.evaluate("document.activeElement.matches('body, .stage, .stage *')")
    button(stage(gm), "Spend a Reroll die").click()
    expect(stage(gm)).not_to_have_attribute("data-verdict", "waiting")
    assert game["Wren"]["rerolls"] == 0


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_the_second_click_of_a_double_click_does_not_clear_it(game, open_gm, motion):
    drop(game, "Wren")
    gm = open_gm(LAPTOP | {"reduced_motion": motion})
    button(gm, "Roll the death check").click()
    expect(stage(gm)).to_be_visible()
    gm.mouse.down(click_count=2)
    gm.mouse.up(click_count=2)
    expect(stage(gm).locator(".verdict")).to_have_css("opacity", "1")


def test_checks_are_still_shown_after_an_older_copy_has_replaced_the_file(server, game, gm, file):
    drop(game, "Wren")
    older = file.read_bytes()
    for face, verdict in ((2, "dying"), (20, "dead")):
        game.do("examine", name="Wren", dice=[face])
        expect(stage(gm)).to_have_attribute("data-verdict", verdict)
        file.write_bytes(older)
        expect(row(gm, "Wren")).to_contain_text("down")


def test_typing_goes_on_through_a_death_check(game, gm):
    drop(game, "Wren", rerolls=1)
    type_keys(gm, "e1")
    game.do("examine", name="Wren", dice=[20])
    expect(stage(gm)).to_be_visible()
    type_keys(gm, "2⏎")
    expect(row(gm, "Ulf")).to_contain_text("34 / 46")
    assert game["Wren"]["pending"]
