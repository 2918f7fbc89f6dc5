from playwright.sync_api import expect

from tests.page.browser.hands import button, press, roll, row


def test_a_gm_and_two_phones_play_the_whole_chapter(server, gm, phone):
    bran, wren = phone("Bran"), phone("Wren")
    button(wren, "I roll real dice").click()
    expect(button(wren, "I roll real dice: yes")).to_be_visible()

    # A fight, and a fall.
    press(gm, "l", "m", "9", "Enter")
    expect(bran.locator("#foes li").first).to_contain_text("dead")
    bran.get_by_label("Amount for Bran").fill("34")
    button(bran, "Take damage").tap()
    expect(row(gm, "Bran")).to_contain_text("staggered")
    button(bran, "Spend Adaptable").tap()
    expect(button(bran, "Spend Adaptable")).to_contain_text("3 / 4")
    press(gm, "b", "3", "0", "Enter")
    expect(wren.locator(".hero")).to_contain_text("down")
    expect(button(wren, "Roll the death check")).to_have_count(0)
    press(gm, "Shift+F")

    # The death check, on every screen, and a reroll.
    expect(wren.get_by_text("45%, or 70% with a reroll")).to_be_visible()
    button(wren, "Roll the death check").tap()
    roll(wren, "d20: Wren's death check, 9 or less", 15)
    for page in (gm, bran, wren):
        expect(page.get_by_role("img", name="Rolled 15")).to_be_visible()
    expect(button(bran, "Accept death")).to_have_count(0)
    button(wren.locator(".stage[open]"), "Spend a Reroll die").tap()
    roll(wren, "death check", 4)
    for page in (gm, bran, wren):
        expect(page.locator(".stage[open]")).to_contain_text("Mostly Dead")
        button(page, "Back to the table").click()

    # Aid, and an injury.
    button(gm, "Give aid").click()
    roll(gm, "minutes to wake", 2)
    roll(gm, "injury table", 15)
    roll(gm, "days to mend", 1)
    expect(wren.locator(".self")).to_contain_text("Sprained Ankle")
    expect(wren.locator(".self")).to_contain_text("1 day of rest to mend")
    expect(gm.locator("#timeline")).to_contain_text("Sprained Ankle")

    # A short rest for all, at the same time.
    button(gm, "Short rest").click()
    button(gm, "Call the rest").click()
    for page in (bran, wren):
        button(page, "Pick a rest").tap()
    bran.get_by_label("+1", exact=True).check()
    expect(bran.get_by_text("97% for at least one success")).to_be_visible()
    button(bran, "2 successes").tap()
    button(wren, "1 success").tap()
    button(wren, "Recover hit points").click()
    button(bran, "Recover hit points").click()
    expect(bran.locator(".hero .hp")).to_contain_text("24 / 40")
    button(gm, "Regain Adaptable").click()
    expect(button(bran, "Spend Adaptable")).to_contain_text("4 / 4")
    expect(wren.locator(".hero .hp")).to_contain_text("12 / 24")

    # A long rest.
    button(gm, "Long rest").click()
    button(gm, "Rest at an inn").click()
    expect(wren.locator(".self")).not_to_contain_text("Sprained Ankle")
    expect(gm.locator("#owed")).to_contain_text("Nothing needs you")
    assert server["Wren"]["rerolls"] == 3
    assert server["Bran"]["hp"] > 32
