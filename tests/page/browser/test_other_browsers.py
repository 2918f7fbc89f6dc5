"""What older, stricter and insecure browsers lack, taken away from Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE
from tests.page.browser.hands import button, row, take_damage, type_keys

AS_IOS_15 = """
for (const name of ["showPopover", "hidePopover", "popover"]) delete HTMLElement.prototype[name];
delete AbortSignal.timeout;
"""
NO_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Blocked", "SecurityError"); },
});"""
# WebKit lets a window open only while a click is being handled.
STRICT_POP_UPS = """{
  const realOpen = open;
  window.open = (...given) => (window.event?.type === "click" ? realOpen(...given) : null);
}"""


@pytest.fixture
def open_with(new_context):
    def open_with(script, link, device):
        page = new_context(device).new_page()
        page.add_init_script(script)
        page.goto(link.replace("127.0.0.1", "table.test"))
        assert not page.evaluate("isSecureContext")
        return page

    return open_with


@pytest.mark.parametrize("script", [AS_IOS_15, NO_STORAGE], ids=["iOS 15", "no storage"])
def test_a_phone_plays(game, server, open_with, script):
    bran = open_with(script, server.links["player_link"], PHONE)
    button(bran, "Bran").tap()
    take_damage(bran, "Bran", 99)
    expect(bran.locator(".hero")).to_contain_text("down")
    game.do("end-fight")
    button(bran, "Roll the death check").tap()
    expect(bran.locator(".stage[open]")).to_be_visible()


def test_a_gm_whose_storage_is_blocked_can_reload(server, open_with):
    gm = open_with(NO_STORAGE, server.links["gm_link"], LAPTOP)
    gm.reload()
    expect(row(gm, "Bran")).to_be_visible()
    type_keys(gm, "a1⏎")
    expect(row(gm, "Bran")).to_contain_text("39 / 40")


def test_sheets_open_where_a_window_needs_the_click_itself(server, open_with):
    gm = open_with(STRICT_POP_UPS, server.links["gm_link"], LAPTOP)
    gm.locator("#campaigns").click()
    with gm.expect_popup() as tab:
        button(gm, "Sheets to print").click()
    expect(tab.value.locator("body")).to_contain_text("Isolde")


def test_copy_works_in_an_insecure_context(server, open_with):
    gm = open_with("", server.links["gm_link"], LAPTOP)
    gm.locator("#campaigns").click()
    button(gm, "Recap for the chat").click()
    button(gm, "Copy").click()
    expect(gm.locator("#toast")).to_have_text("Copied.")
    recap = gm.locator("#dialog textarea").input_value()
    chat = gm.context.new_page()
    chat.set_content("<textarea></textarea>")
    chat.locator("textarea").press("ControlOrMeta+v")
    expect(chat.locator("textarea")).to_have_value(recap)


@pytest.mark.parametrize(
    ("script", "agent"),
    [("delete window.HTMLDialogElement", "Safari/604"), ("", "Chrome/99.0"), ("", "Firefox/114.0")],
)
def test_a_browser_that_is_too_old_is_told_so(server, open_with, script, agent):
    page = open_with(script, server.links["player_link"], PHONE | {"user_agent": agent})
    expect(page.get_by_text("This browser is too old")).to_be_visible()
    expect(page.locator("#screen")).to_be_empty()
