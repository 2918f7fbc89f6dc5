"""One night in each engine, played by the words on the screen."""

import time
from contextlib import ExitStack

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests import drivers

pytestmark = pytest.mark.browsers

LAPTOP, PHONE = (1366, 800), (450, 900)
FIND = """
const [selector, words] = arguments;
const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
const name = (each) => each.getAttribute("aria-label") ?? (each.labels?.[0] ?? each).textContent;
const found = [...top.querySelectorAll(selector)].find(
  (each) => each.getClientRects().length && !each.disabled && name(each).includes(words),
);
found?.scrollIntoView({ block: "center" });
return found;
"""
NOTE_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""


class Screen:
    def __init__(self, driver, link):
        self.driver = driver
        driver.get(link)
        driver.execute_script(NOTE_ERRORS)

    def text(self):
        return " ".join(self.driver.execute_script("return document.body.innerText").split())

    def until(self, condition, what):
        """An element may be redrawn between finding and using it, so that is tried again."""
        wait = WebDriverWait(self.driver, 40, 0.05, ignored_exceptions=[WebDriverException])
        try:
            return wait.until(lambda driver: condition())
        except WebDriverException:
            pytest.fail(f"Waited in vain for {what!r}. The screen says: {self.text()}")

    def sees(self, words):
        self.until(lambda: words.lower() in self.text().lower(), words)

    def tap(self, words, selector="button"):
        def click():
            if not (element := self.driver.execute_script(FIND, selector, words)):
                return False
            # A quicker tap may count as half of a double click, or miss a button on the move.
            place = element.rect
            time.sleep(0.6)
            return element.rect == place and not element.click()

        self.until(click, words)

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def roll(self, prompt, face):
        self.until(lambda: self.driver.execute_script(FIND, "input", prompt), prompt)
        self.type(str(face), Keys.ENTER)


@pytest.fixture(params=["chromium", *drivers.ENGINES])
def open_screen(request):
    """It takes no pictures, since WebKit's driver sometimes hangs on one."""
    screens = []
    with ExitStack() as stack:

        def open_screen(link, size):
            driver = stack.enter_context(drivers.browser(request.param, size))
            screens.append(Screen(driver, link))
            return screens[-1]

        yield open_screen
        for screen in screens:
            assert screen.driver.execute_script("return window.errors ?? []") == []


def insecure(link):
    return link.replace("127.0.0.1", drivers.INSECURE_HOST)


def test_a_gm_and_two_phones_play_a_night(server, open_screen):
    gm = open_screen(server.links["gm_link"], LAPTOP)
    bran, wren = (open_screen(insecure(server.links["player_link"]), PHONE) for _ in range(2))
    for phone, name in ((bran, "Bran"), (wren, "Wren")):
        assert phone.driver.execute_script("return isSecureContext") is False
        phone.tap(name)
        phone.sees("Take damage")
    wren.tap("I roll real dice")
    wren.sees("I roll real dice: yes")

    # A fight, and a fall.
    bran.tap("Amount for Bran", "input")
    bran.type("34")
    bran.tap("Take damage")
    gm.sees("Bran takes 34 damage")
    gm.tap("Pick Wren", "input")
    gm.type("3", Keys.ENTER)
    wren.sees("21 / 24")
    gm.tap("Undo")
    wren.sees("24 / 24")
    gm.tap("Pick Wren", "input")
    gm.type("30", Keys.ENTER)
    bran.sees("Wren takes 30 damage")
    gm.tap("End the fight")

    # The death check, on every screen, and a reroll.
    wren.tap("Roll the death check")
    wren.roll("death check", 15)
    wren.tap("Spend a Reroll die")
    wren.roll("death check", 4)
    for screen in (gm, bran, wren):
        screen.sees("Mostly Dead")
        screen.tap("Back to the table")

    # Aid, and an injury.
    gm.tap("Give aid")
    for prompt, face in (("minutes to wake", 2), ("injury table", 15), ("days to mend", 1)):
        gm.roll(prompt, face)
    wren.sees("Sprained Ankle")

    # A phone that is reloaded keeps its character, and rests.
    bran = Screen(bran.driver, "about:blank")
    bran = Screen(bran.driver, insecure(server.links["player_link"]))
    gm.tap("Short rest")
    gm.tap("Call the rest")
    bran.tap("Pick a rest")
    bran.tap("1 success")
    bran.tap("Recover hit points")
    bran.sees("24 / 40")
    wren.tap("Pick a rest")
    wren.tap("1 success")
    wren.tap("Recover hit points")
    wren.sees("12 / 24")

    gm.tap("Long rest")
    gm.tap("Rest at an inn")
    wren.until(lambda: not server["Wren"]["injuries"], "the ankle to mend")
    bran.sees(f"{server['Bran']['hp']} / 40")


def test_a_link_is_copied_and_a_sheet_opens_in_an_insecure_context(server, open_screen):
    server.act("share", url=insecure(server.url))
    gm = open_screen(insecure(server.links["gm_link"]), LAPTOP)
    gm.tap("Phones")
    gm.tap("Copy the link")
    gm.sees("Copied")
    gm.tap("Close")

    gm.tap("Files")
    gm.tap("Sheets to print")
    gm.until(lambda: len(gm.driver.window_handles) == 2, "the sheets' tab")
    (tab,) = set(gm.driver.window_handles) - {gm.driver.current_window_handle}
    gm.driver.switch_to.window(tab)
    gm.sees("Bran")
