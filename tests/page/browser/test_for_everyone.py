"""Every screen and dialog, for screen readers and for thumbs."""

from playwright.sync_api import expect

from sawbones.web import dialogs

CONTROLS = {"button", "link", "checkbox", "radio", "textbox", "spinbutton", "combobox", "image"}
OPEN_DIALOG = "async (path) => (await import('/static/dialog.js')).openDialog(path)"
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
    assert page.evaluate("innerWidth") == page.viewport_size["width"], where


def test_controls_have_names_and_room_for_a_thumb(server, gm, phone):
    bran = phone("Bran")
    server.do("injure", name="Bran", row=14, dice=[1])
    server.do("injure", name="Wren", row=9)
    server.do("hit", names=["Bran"], amount=25)
    server.do("end-fight")
    server.do("call-rest")
    server.do("set", name="Ulf", field="name", value="Lady Seraphina Montgomery-Blackwood III")
    server.do("set", name="Lady", field="state", value="down")
    for page, names in [
        (gm, dialogs.FOR_EVERYONE | dialogs.FOR_THE_GM),
        (bran, dialogs.FOR_EVERYONE),
    ]:
        expect(page.locator(".down").first).to_be_visible()
        check(page, "the screen")
        for name in names:
            page.evaluate(OPEN_DIALOG, f"{name}?name=Bran")
            expect(page.locator("#dialog-title")).to_be_visible()
            check(page, name)
            page.get_by_role("button", name="Close").click()
            expect(page.locator("#dialog-title")).to_have_count(0)
