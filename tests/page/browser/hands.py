"""What people do to a page."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def row(gm, name):
    return gm.locator(".line", has=gm.get_by_label(f"Pick {name}", exact=True))


def roll(page, prompt, face):
    """Answers the request for one physical die."""
    field = page.get_by_role("textbox", name=prompt)
    expect(field).to_be_editable()
    expect(field).to_have_value("")
    field.fill(str(face))
    field.press("Enter")


def type_keys(page, text):
    """As fast as a script can, with ⏎ for Enter and ⇥ for Tab."""
    press(page, *({"⏎": "Enter", "⇥": "Tab"}.get(key, key) for key in text))


def take_damage(phone, name, amount):
    phone.get_by_label(f"Amount for {name}").fill(str(amount))
    button(phone, "Take damage").dispatch_event("click")


def settled(page):
    """Waits until everything that the page has sent is answered."""
    page.evaluate("async () => { window.line = await import('./static/line.js'); }")
    page.wait_for_function("() => !line.current()")
