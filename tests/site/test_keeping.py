"""A real campaign begins only where it will be kept, and moves in and out as a file."""

import re

import pytest
from playwright.sync_api import expect

from sawbones import Campaign
from sawbones.exchange.backup import backup, restore
from tests.page.browser.hands import button, press, row
from tests.site.host import PROMISE_TO_KEEP, visit, wait_until_live

pytestmark = pytest.mark.site

AGREE_WHEN_ASKED = """
navigator.storage.persisted = async () => Boolean(window.hasAgreed);
navigator.storage.persist = async () => (window.hasAgreed = true);
"""
DECLINE = "navigator.storage.persist = async () => false;"
NEVER_ANSWER = "navigator.storage.persist = () => new Promise(() => {});"
NO_INSTALL_OFFER = """
addEventListener("beforeinstallprompt", (e) => e.isTrusted && e.stopImmediatePropagation(), true);
"""


def at_the_step(browser, host, script):
    browser.add_init_script(f"if (navigator.storage) {{ {NO_INSTALL_OFFER} {script} }}")
    gm = visit(browser, host.url)
    button(gm, "Start your own").click()
    expect(gm.locator("#dialog")).to_contain_text("Give your campaign a safe place")
    expect(button(gm, "Start it")).to_have_count(0)
    button(gm, "Ask this browser to keep it").click()
    return gm


def start_a_campaign(gm):
    gm.get_by_label("A new campaign’s name").fill("Friday")
    button(gm, "Start it").click()
    expect(gm.locator("#welcome")).to_be_visible()


def test_a_browser_that_agrees_is_the_only_step(browser, host):
    gm = at_the_step(browser, host, AGREE_WHEN_ASKED)
    start_a_campaign(gm)
    expect(button(gm, "Keep it safe")).to_have_count(0)


def test_a_browser_that_has_promised_needs_no_step(browser, host):
    page = browser.new_page()
    granted = {"origin": host.url.rsplit("/", 3)[0], "permissions": ["durableStorage"]}
    browser.new_cdp_session(page).send("Browser.grantPermissions", granted)
    gm = visit(browser, host.url)
    button(gm, "Start your own").click()
    start_a_campaign(gm)


def test_the_installed_app_needs_no_step(launch_profile, host):
    (gm,) = launch_profile(f"--app={host.url}").pages
    wait_until_live(gm)
    button(gm, "Start your own").click()
    start_a_campaign(gm)


def test_safari_is_led_to_the_home_screen(browser, host):
    gm = at_the_step(browser, host, DECLINE + "navigator.standalone = false;")
    expect(gm.locator("#dialog")).to_contain_text("Add to Home Screen")


def test_an_offer_to_install_is_one_tap(browser, host):
    gm = at_the_step(browser, host, DECLINE)
    gm.evaluate("""() => dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
      async prompt() { navigator.storage.persisted = async () => true; },
    }))""")
    button(gm, "Install Sawbones").click()
    start_a_campaign(gm)


@pytest.mark.parametrize("script", [DECLINE, NEVER_ANSWER], ids=["declines", "never answers"])
def test_where_nothing_else_will_keep_it_a_file_does(browser, host, script):
    gm = at_the_step(browser, host, script)
    button(gm, "I will keep it in a file").click()
    start_a_campaign(gm)
    button(gm, "Keep it safe").click()
    expect(gm.locator("#dialog")).to_contain_text("will not promise")


def test_the_choice_of_a_file_is_remembered(browser, host):
    gm = at_the_step(browser, host, DECLINE)
    expect(gm.locator("#dialog")).to_contain_text("After this step you can start a campaign")
    button(gm, "I will keep it in a file").click()
    start_a_campaign(gm)
    gm.reload()
    wait_until_live(gm)
    gm.locator("#campaigns").click()
    expect(button(gm, "Start it")).to_be_visible()


def test_a_campaign_comes_from_the_app_and_goes_back_whole(browser, host, file, tmp_path):
    with Campaign.open(file) as campaign:
        (sent := tmp_path / "Thursday.json").write_bytes(backup(campaign))
    browser.add_init_script(PROMISE_TO_KEEP)
    gm = visit(browser, host.url + "#demo")
    button(gm, "Start your own").click()
    gm.get_by_label("Restore a backup").set_input_files(sent)
    expect(row(gm, "Bran")).to_contain_text("9000 / 9000")
    expect(gm.locator("#banner")).to_contain_text("No play since your last copy")
    expect(gm).to_have_url(host.url)

    button(gm, "Phones").click()
    expect(gm.locator("#dialog")).to_contain_text("phones cannot reach it")
    expect(gm.locator("#dialog")).to_contain_text("The app is a separate download")
    with gm.expect_download() as saved:
        button(gm, "Save the campaign as a file").click()
    with restore(saved.value.path().read_bytes(), tmp_path / "back.sawbones") as campaign:
        assert backup(campaign) == sent.read_bytes()


def test_the_page_shows_play_that_no_copy_holds(browser, host, file):
    gm = visit(browser, host.url, file)
    with gm.expect_download() as saved:
        button(gm, "Save a copy").click()
    assert re.fullmatch(r"Thursday \d{4}-\d\d-\d\d day 1\.json", saved.value.suggested_filename)
    expect(gm.locator("#banner")).to_contain_text("No play since your last copy")
    place = row(gm, "Bran").bounding_box()
    press(gm, "b", "7", "Enter")
    expect(gm.locator("#banner")).to_contain_text("Your last copy is out of date")
    assert row(gm, "Bran").bounding_box() == place
    gm.reload()
    wait_until_live(gm)
    expect(gm.locator("#banner")).to_contain_text("Your last copy is out of date")


def test_the_demo_link_leaves_the_campaign_alone(browser, host, file):
    visit(browser, host.url, file).close()
    demo = visit(browser, host.url + "#demo")
    press(demo, "a", "7", "Enter")
    expect(row(demo, "Bran")).to_contain_text("33 / 40")
    expect(row(visit(browser, host.url), "Bran")).to_contain_text("9000 / 9000")
