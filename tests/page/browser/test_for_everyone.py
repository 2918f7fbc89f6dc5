"""Every screen and dialog, for screen readers and for thumbs."""

import re

import pytest
from playwright.sync_api import expect

from sawbones.page.views import dialogs
from tests.browser import LAPTOP, PHONE
from tests.page.views.seeing import slips_in

CONTROLS = {"button", "link", "checkbox", "radio", "textbox", "spinbutton", "combobox", "image"}
CONTROLS |= {"searchbox"}
OPEN_DIALOG = "async (path) => (await import('./static/dialog.js')).openDialog(path)"
TOO_SMALL = """() => [...document.querySelectorAll("button, a, input, select, textarea, summary")]
    .filter((control) => control.checkVisibility())
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML)"""
TOO_WIDE = """() => [document.documentElement, document.getElementById("dialog-body")]
    .some((box) => box.scrollWidth > box.clientWidth)"""


def check(page, where):
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    controls = [n for n in nodes if not n["ignored"] and n["role"]["value"] in CONTROLS]
    assert controls, where
    assert [n["role"]["value"] for n in controls if not n["name"]["value"].strip()] == [], where
    assert page.evaluate(TOO_SMALL) == [], where
    assert not page.evaluate(TOO_WIDE), where
    text = re.sub(r"http\S+|/\S+", "", page.inner_text("body"))
    assert slips_in(text) == set(), where
    assert re.findall(r"\w+[.!?][A-Z]\w+", text) == [], where
    assert page.evaluate("innerWidth") == page.viewport_size["width"], where


@pytest.fixture
def scene(game):
    game.do("injure", name="Bran", row=14, dice=[1])
    game.do("injure", name="Wren", row=9)
    game.do("hit", names=["Bran"], amount=25)
    game.do("end-fight")
    game.do("call-rest")
    game.do("set", name="Ulf", field="name", value="Lady Seraphina Montgomery-Blackwood III")
    game.do("set", name="Lady", field="state", value="down")
    game.do("add", name="Wight", hp="4d8", encounter="The crypt under the old chapel")
    game.do("save", name=["Isolde", "Pip"], dice=[20, 1])


def check_everything(page, names):
    expect(page.locator(".down").first).to_be_visible()
    check(page, "the screen")
    for name in names:
        page.evaluate(OPEN_DIALOG, f"{name}?name=Bran")
        expect(page.locator("#dialog-title")).to_be_visible()
        check(page, name)
        page.get_by_role("button", name="Close", exact=True).click()
        expect(page.locator("#dialog-title")).to_have_count(0)


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_gms_controls_have_names_and_room_for_a_thumb(game, scene, open_gm, device):
    names = [*dialogs.FOR_EVERYONE, *dialogs.FOR_THE_GM, "campaigns"]
    check_everything(open_gm(device), [name for name in names if name != "claim"])


def test_so_have_a_players(server, scene, phone):
    check_everything(phone("Bran"), dialogs.FOR_EVERYONE)
