"""From a first visit to play with no connection, in Firefox and WebKit."""

import pytest
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from tests import drivers
from tests.site.spreadsheet import workbook

pytestmark = [pytest.mark.site, pytest.mark.browsers]


class Screen:
    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, 120, 0.1, [WebDriverException]).until

    def visit(self, url):
        self.driver.get(url)
        self.find("body[data-state=live]")

    def find(self, selector):
        return self.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector), selector)

    def click(self, selector):
        self.until(lambda _: self.find(selector).click() or True, selector)

    def wait_for(self, selector, text):
        self.until(lambda _: text in self.find(selector).get_property("textContent"), text)


@pytest.mark.parametrize("engine", drivers.ENGINES)
def test_a_campaign_is_begun_kept_and_played_offline(engine, host, tmp_path):
    with drivers.browser(engine) as driver:
        gm = Screen(driver)
        gm.visit(host.url)
        gm.click("#banner button")
        gm.click("[data-keep=ask]")
        gm.click("[data-to=keep-a-file]")
        gm.find("[data-to=start-campaign] input").send_keys("Friday", Keys.ENTER)
        gm.find("#welcome")
        gm.until(lambda _: driver.execute_script("return !!navigator.serviceWorker.controller"))
        host.stop()

        gm.visit(host.url)
        gm.click("#welcome [data-dialog=import]")
        gm.find("input[data-upload=roster]").send_keys(str(workbook(tmp_path)))
        gm.wait_for("#dialog", "Ash")
        gm.click("#dialog .foot .primary")
        gm.click(".line .pick")
        gm.find("#amount").send_keys("5", Keys.ENTER)
        gm.wait_for(".line", "7 / 12")
        gm.click("[data-dialog=forecast]")
        gm.wait_for("#dialog", "by the end")

        gm.visit(host.url)
        gm.wait_for(".line", "7 / 12")
        gm.click("#campaigns")
        gm.click("[data-to=restore-copy]")
        gm.wait_for("#campaigns", "restored")
