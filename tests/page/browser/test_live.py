from playwright.sync_api import expect

from tests.page.browser.hands import button, press, row
from tests.server import words_found


def test_a_change_from_the_command_line_shows_everywhere(server, gm, phone, cli):
    bran = phone("Bran")
    cli(["hit", "Bran", "5", "--campaign", server.file])
    expect(row(gm, "Bran")).to_contain_text("35 / 40")
    expect(bran.locator(".hero")).to_contain_text("35 / 40")


def test_an_update_takes_away_neither_focus_nor_typing(server, gm, phone):
    bran = phone("Bran")
    bran.get_by_label("Amount for Bran").fill("1")
    press(gm, "e", "2", "d")
    server.do("remove", names=["Isolde"])
    server.do("injure", name="Bran", row=9)
    server.do("hit", names=["Wren"], amount=99, hazard=True)
    server.do("examine", name="Wren", dice=[20])
    for page in (gm, bran):
        expect(page.locator(".stage[open]")).to_be_visible()
    button(bran, "Back to the table").tap()
    expect(bran.get_by_label("Amount for Bran")).to_be_focused()
    expect(bran.get_by_label("Amount for Bran")).to_have_value("1")
    press(gm, "1", "Enter")
    expect(row(gm, "Ulf")).to_contain_text("44 / 46")


def test_screens_catch_up_after_the_server_restarts(server, gm, phone, cli):
    bran = phone("Bran")
    server.stop()
    for page in (gm, bran):
        expect(page.get_by_text("Out of touch")).to_be_visible()
    cli(["hit", "Bran", "5", "--campaign", server.file])
    server.start()
    expect(bran.locator(".hero")).to_contain_text("35 / 40")
    for page in (gm, bran):
        expect(page.get_by_text("Out of touch")).to_be_hidden()


def test_a_phone_that_was_away_catches_up(server, phone):
    bran = phone("Bran")
    bran.context.set_offline(True)
    expect(bran.get_by_text("Out of touch")).to_be_visible()
    server.do("hit", names=["Bran"], amount=5)
    bran.context.set_offline(False)
    expect(bran.locator(".hero")).to_contain_text("35 / 40")
    bran.reload()
    expect(bran.locator(".hero")).to_contain_text("35 / 40")


def test_a_phone_holds_several_characters_until_the_gm_says_otherwise(server, gm, phone):
    bran = phone("Bran")
    button(bran, "Change characters").click()
    button(bran, "Pip").click()
    expect(bran.get_by_role("heading", name="Pip")).to_be_visible()
    button(gm, "Phones").click()
    for name in ("Bran", "Pip"):
        button(gm, f"Free {name}").click()
    expect(bran.get_by_text("Who are you playing?")).to_be_visible()
    gm.on("dialog", lambda question: question.accept())
    button(gm, "Renew the link").click()
    expect(bran.get_by_text("scan the code")).to_be_visible()


def test_a_phone_is_shown_no_secret(server, phone):
    bran = phone("Bran")
    server.do("set", name="Bran", field="gm-note", value="doppelganger")
    server.do("add", name="Dragon", hp=7351, monster=True)
    server.do("hit", names=["Lurker", "Dragon"], amount=4321)
    expect(bran.locator("#foes li").last).to_have_text("Dragon staggered")
    assert words_found(("Lurker", "doppel", "7351", "4321", "3030"), bran.content()) == []


def test_names_and_notes_stay_text(server, gm, phone):
    name = """<img src=x id=bad>"'&{{7*7}}"""
    server.do("add", name=name, hp=9, abilities={"<i id=bad>": 1})
    server.do("injure", name=name, row=7, note="<b id=bad>")
    player = phone(name)
    button(player, "Spend <i id=bad>").click()
    button(gm, f"Open {name}").click()
    expect(gm.locator("#dialog")).to_contain_text("Nasty Scar, <b id=bad>")
    expect(button(gm, "Spend <i id=bad>")).to_be_disabled()
    for page in (gm, player):
        expect(page.locator("#bad")).to_have_count(0)


def test_a_question_out_of_view_is_pointed_to_and_picks_are_not_lost_by_a_slip(server, phone):
    bran = phone("Bran")
    bran.set_viewport_size({"width": 360, "height": 400})
    button(bran, "As the device").scroll_into_view_if_needed()
    server.do("hit", names=["Bran"], amount=9)
    server.do("end-fight")
    server.do("short-rest", name="Bran", successes=1)
    expect(bran.locator("#needed")).to_contain_text("Bran")
    expect(button(bran, "As the device")).to_be_in_viewport()
    button(bran.locator("#needed"), "Show").tap()
    expect(button(bran, "Recover hit points")).to_be_in_viewport()
    expect(bran.locator("#needed")).to_be_hidden()
    bran.once("dialog", lambda question: question.dismiss())
    button(bran, "End the rest").click()
    button(bran, "Recover hit points").click()
    expect(bran.locator(".hero")).to_contain_text("36 / 40")


def test_a_question_behind_a_dialog_is_pointed_to_until_it_is_seen(server, phone):
    wren = phone("Wren")
    button(wren, "Odds").tap()
    expect(wren.locator("#dialog")).to_be_visible()
    wren.evaluate("scrollTo(0, 0)")
    server.do("save", name="Wren", attribute="dex", dice=[20])
    button(wren.locator("#needed"), "Show").tap()
    expect(wren.locator("#dialog")).to_be_hidden()
    expect(wren.locator(".owed")).to_be_in_viewport()
    expect(wren.locator("#needed")).to_be_hidden()
    button(wren, "Odds").tap()
    expect(wren.locator("#dialog")).to_be_visible()
    expect(wren.locator("#needed")).to_be_hidden()


def test_the_first_tap_on_a_rerolls_die_counts(server, phone):
    wren = phone("Wren")
    button(wren, "I roll real dice").click()
    expect(button(wren, "I roll real dice: yes")).to_be_visible()
    server.do("set", name="Wren", field="state", value="down")
    server.do("examine", name="Wren", dice=[20])
    button(wren.locator(".stage[open]"), "Spend a Reroll die").tap()
    button(wren, "Roll it for me").click()
    expect(wren.locator("#die")).to_be_hidden()
