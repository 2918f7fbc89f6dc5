"""A command's answer and the screen that shows it travel apart, and either may be late."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.page.browser.hands import button, press, roll, row

LAG = """
const realFetch = fetch;
const wait = (ms) => ms && new Promise((resolve) => setTimeout(resolve, ms));
window.fetch = async (path, options) => {
  const isCommand = path === "/api/commands";
  if (isCommand) await wait(lag.requests?.shift());
  const response = await realFetch(path, options);
  if (isCommand) await Promise.all([wait(lag.answer), lag.gate]);
  if (path !== "/page/events") return response;
  const transform = async (chunk, out) => (await wait(lag.screen), out.enqueue(chunk));
  return new Response(response.body.pipeThrough(new TransformStream({ transform })));
};
"""


def slow_down(page, **milliseconds):
    page.add_init_script(f"window.lag = {json.dumps(milliseconds)};{LAG}")
    page.reload()
    expect(page.locator("#screen > *").first).to_be_visible()


@contextmanager
def answers_held(page):
    slow_down(page)
    page.evaluate("() => { lag.gate = new Promise((open) => (lag.open = open)); }")
    yield
    page.evaluate("lag.open()")


def the_moment_it_shows(page, text):
    """Looks at every frame, where `expect` looks ever more seldom."""
    page.wait_for_function(
        "text => document.getElementById('screen').textContent.includes(text)", arg=text
    )


@pytest.fixture(params=["answer", "screen"])
def lagging(request, gm):
    slow_down(gm, **{request.param: 300})
    return gm


def test_keys_work_as_soon_as_a_dialogs_result_shows(server, lagging):
    server.do("hit", names=["Bran"], amount=20)
    server.do("end-fight")
    button(lagging, "Short rest").click()
    button(lagging, "Roll for everyone").click()
    the_moment_it_shows(lagging, "Bran takes the three-check rest")
    press(lagging, "Control+z")
    expect(button(lagging, "Undo The fight is over")).to_be_visible()


def test_a_dialog_closes_though_an_update_took_its_button_away(server, gm):
    server.do("set", name="Ulf", field="state", value="dying")
    slow_down(gm, answer=2500)
    button(gm, "Open Ulf").click()
    button(gm.locator("#dialog"), "Give aid").click()
    expect(gm.locator("#dialog")).to_be_hidden()


def test_an_undo_straight_after_a_hit_takes_back_that_hit(server, lagging):
    press(lagging, "e", "3", "Enter")
    expect(row(lagging, "Ulf")).to_contain_text("43 / 46")
    press(lagging, "a", "7", "Enter", "Control+z", "a", "1", "Enter")
    expect(button(lagging, "Undo hit Bran 1")).to_be_visible()
    assert (server["Bran"]["hp"], server["Ulf"]["hp"]) == (39, 43)


def test_an_undo_typed_ahead_of_a_refused_hit_does_nothing(server, gm):
    server.do("hit", names=["Ulf"], amount=3)
    with answers_held(gm):
        press(gm, "a", "2", "d", "Enter", "Control+z")
    expect(gm.locator("#missed")).to_contain_text("not an amount")
    press(gm, "a", "1", "Enter")
    expect(row(gm, "Bran")).to_contain_text("39 / 40")
    assert server["Ulf"]["hp"] == 43


def test_each_quick_undo_and_redo_counts(server, lagging):
    for amount in (1, 2, 4, 8):
        server.do("hit", names=["Ogre"], amount=amount)
    expect(row(lagging, "Ogre")).to_contain_text("19 / 34")
    press(lagging, *["Control+z"] * 4, *["Control+y"] * 2, "a", "1", "Enter")
    expect(button(lagging, "Undo hit Bran 1")).to_be_visible()
    assert server["Ogre"]["hp"] == 31


def test_a_key_finds_the_button_that_the_last_one_brings(lagging):
    press(lagging, "a", "7", "Enter", "Shift+F", "Shift+S")
    expect(button(lagging, "Roll for everyone")).to_be_visible()


def test_keys_that_run_on_into_a_closing_dialog_send_nothing_more(server, gm):
    with answers_held(gm):
        press(gm, "Shift+W")
        expect(gm.locator("#dialog [name=amount]")).to_be_focused()
        press(gm, "2", "Enter", "1", "Enter")
    expect(gm.locator("#dialog")).to_be_hidden()
    press(gm, "a", "1", "Enter")
    expect(row(gm, "Bran")).to_contain_text("39 / 40")
    assert server.get("/api/status").json()["minutes"] == 120


def test_commands_land_in_the_order_typed(server, gm):
    slow_down(gm, requests=[300])
    press(gm, "a", "9", "Enter", "a", "5", "Shift+Enter")
    expect(gm.locator("#story")).to_contain_text("Bran takes 9")
    expect(row(gm, "Bran")).to_contain_text("36 / 40")


def test_each_of_two_quick_hits_asks_for_its_own_die(server, gm):
    server.post("/api/settings", gm_rolls_dice=True)
    with answers_held(gm):
        press(gm, "p", "d", "6", "Enter", "e", "d", "8", "Enter")
    roll(gm, "d6", 6)
    roll(gm, "d8", 8)
    expect(row(gm, "Ulf")).to_contain_text("38 / 46")
    assert server["Ogre"]["hp"] == 28


def test_an_undo_is_refused_while_the_screen_is_far_behind(server, gm):
    server.do("hit", names=["Ulf"], amount=3)
    slow_down(gm)
    gm.evaluate("lag.screen = 60_000")
    press(gm, "a", "7", "Enter", "Control+z")
    expect(gm.locator("#toast")).to_contain_text("has not caught up")
    assert (server["Bran"]["hp"], server["Ulf"]["hp"]) == (33, 43)


def test_a_late_answer_does_not_wipe_the_next_amount_on_a_phone(server, phone):
    bran = phone("Bran")
    slow_down(bran, answer=300)
    amount = bran.get_by_label("Amount for Bran")
    amount.fill("3")
    button(bran, "Take damage").tap()
    the_moment_it_shows(bran, "Bran takes 3 damage")
    assert amount.input_value() == ""
