import sqlite3
from contextlib import closing, suppress
from random import Random

import psutil
import pytest
from playwright.sync_api import expect

from sawbones import Campaign
from sawbones.model.commands import Hit
from tests.page.browser.hands import button, press, row
from tests.site import stored
from tests.site.host import NO_SERVICE_WORKER, PROMISE_TO_KEEP, visit, wait_until_live

pytestmark = pytest.mark.site

# With no pause between hits, a kill at any moment falls inside one of them.
HIT_WITHOUT_END = """async () => {
  const { request } = await import("./static/line.js");
  const data = { command: "hit", names: ["Bran", "Ulf"], amount: "1" };
  (async () => {
    for (;;) console.log((await request({ type: "intent", data }, { label: "Hit" })).id);
  })();
}"""


def kill(profile, *, whole_browser):
    """Only processes that this test started, on its own profile."""
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            words = " ".join(process.cmdline())
            if str(profile) in words and (whole_browser or "--type=renderer" in words):
                process.kill()


def test_a_hundred_kills_leave_each_hit_whole_or_absent(launch_profile, host, file):
    chance, shown_as_done, browser = Random(13), [], None
    for number in range(100):
        if browser is None:
            browser = launch_profile()
            browser.add_init_script(NO_SERVICE_WORKER)
        page = visit(browser, host.url, None if number else file)
        page.on("console", lambda said: said.type == "log" and shown_as_done.append(said.text))
        with page.expect_console_message(lambda said: said.type == "log", timeout=60_000):
            page.evaluate(HIT_WITHOUT_END)
        page.wait_for_timeout(chance.uniform(0, 60))
        if number % 10 == 9:
            kill(launch_profile.folder, whole_browser=True)
            browser = None
        elif number % 2:
            with page.expect_event("crash", timeout=60_000):
                kill(launch_profile.folder, whole_browser=False)
        if browser:
            page.close()

    # Each visit has opened and checked what the last one left, and a lost hit stays lost.
    with stored.campaign(visit(launch_profile(), host.url), file) as campaign:
        hits = sum(entry.command == "hit" for entry in campaign.log(limit=None))
        assert [9000 - campaign.status()[name].hp for name in ("Bran", "Ulf")] == [hits, hits]
    with closing(sqlite3.connect(file)) as sql:
        assert sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        requests = " ".join(id_ or "" for (id_,) in sql.execute("SELECT request_id FROM journal"))
    assert len(shown_as_done) >= 100
    assert [id_ for id_ in shown_as_done if id_ not in requests] == []


def test_a_hit_is_not_shown_before_it_is_stored(browser, host, file):
    gm = visit(browser, host.url, file)
    hold_the_storage = """async () => {
      const opening = indexedDB.open("sawbones");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const index = opening.result.transaction("index", "readwrite").objectStore("index");
      (function hold() { if (!window.letGo) index.get(0).onsuccess = hold; })();
    }"""
    gm.evaluate(hold_the_storage)
    press(gm, "b", "7", "Enter")
    expect(gm.locator("#waiting")).to_contain_text("Waiting")
    expect(row(gm, "Wren")).to_contain_text("24 / 24")
    gm.evaluate("window.letGo = true")
    expect(row(gm, "Wren")).to_contain_text("17 / 24")


def test_two_tabs_follow_each_other(browser, host, file):
    one, other = visit(browser, host.url, file), visit(browser, host.url)
    press(one, "b", "3", "Enter")
    expect(row(other, "Wren")).to_contain_text("21 / 24")
    press(other, "b", "4", "Enter")
    expect(row(one, "Wren")).to_contain_text("17 / 24")


def test_a_tab_comes_back_to_its_own_campaign(browser, host, file):
    browser.add_init_script(PROMISE_TO_KEEP)
    one, other = visit(browser, host.url, file), visit(browser, host.url)
    button(other, "Files").click()
    other.get_by_label("A new campaign’s name").fill("Friday")
    button(other, "Start it").click()
    expect(other.locator("#welcome")).to_be_visible()
    for tab, title in ((one, "Thursday"), (other, "Friday")):
        tab.reload()
        wait_until_live(tab)
        expect(tab.locator("#campaigns")).to_contain_text(title)


def test_a_tab_that_has_missed_a_change_does_not_write_over_it(browser, host, file):
    one, behind = visit(browser, host.url, file), visit(browser, host.url)
    one.workers[0].evaluate("() => void (BroadcastChannel.prototype.postMessage = () => {})")
    press(one, "b", "3", "Enter")
    expect(row(one, "Wren")).to_contain_text("21 / 24")
    press(behind, "c", "5", "Enter")
    expect(behind.locator("#missed")).to_contain_text("another tab had just changed")
    expect(row(behind, "Wren")).to_contain_text("21 / 24")
    expect(row(behind, "Isolde")).to_contain_text("17 / 17")
    press(behind, "c", "5", "Enter")
    expect(row(one, "Isolde")).to_contain_text("12 / 17")
    expect(row(one, "Wren")).to_contain_text("21 / 24")


def test_full_storage_refuses_a_hit_and_still_gives_a_copy(launch_profile, host, file):
    browser = launch_profile()
    browser.add_init_script(NO_SERVICE_WORKER)
    visit(browser, host.url, file)
    browser.close()
    # Chromium trusts its last look at the quota for a while, so this one starts with none.
    browser = launch_profile()
    browser.add_init_script(NO_SERVICE_WORKER)
    tools, origin = browser.new_cdp_session(browser.new_page()), host.url.rsplit("/", 3)[0]
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    gm = visit(browser, host.url)
    press(gm, "b", "7", "Enter")
    expect(gm.locator("#missed")).to_contain_text("not saved: the browser has no room left")
    expect(row(gm, "Wren")).to_contain_text("24 / 24")
    with gm.expect_download() as copy:
        button(gm, "Save a copy").click()
    assert "Wren" in copy.value.path().read_text()

    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    press(gm, "b", "2", "Enter")
    expect(row(gm, "Wren")).to_contain_text("22 / 24")
    with stored.campaign(gm, file) as campaign:
        assert campaign.status()["Wren"].hp == 22


def test_blocked_storage_says_so_and_the_sample_party_plays(launch_profile, host):
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    gm = visit(launch_profile(preferences=blocked), host.url)
    press(gm, "b", "7", "Enter")
    expect(row(gm, "Wren")).to_contain_text("17 / 24")
    button(gm, "Start your own").click()
    expect(gm.locator("#dialog")).to_contain_text("lets Sawbones store nothing")
    expect(button(gm, "Start it")).to_have_count(0)


def test_storage_erased_in_mid_play_is_filled_again(browser, host, file):
    gm = visit(browser, host.url, file)
    erased = {"origin": host.url.rsplit("/", 3)[0], "storageTypes": "indexeddb"}
    browser.new_cdp_session(gm).send("Storage.clearDataForOrigin", erased)
    press(gm, "b", "7", "Enter")
    expect(row(gm, "Wren")).to_contain_text("17 / 24")
    gm.reload()
    wait_until_live(gm)
    expect(row(gm, "Wren")).to_contain_text("17 / 24")


def test_a_hit_stores_a_few_blocks_of_a_long_campaign(browser, host, file):
    with Campaign.open(file) as campaign, campaign.transaction(write=True):
        for _ in range(3000):
            campaign.do(Hit("Bran", 1))
    gm = visit(browser, host.url, file)
    gm.workers[0].evaluate("""() => {
      const { put } = IDBObjectStore.prototype;
      self.bytesPut = 0;
      IDBObjectStore.prototype.put = function (value, key) {
        self.bytesPut += value.bytes?.length ?? 0;
        return put.call(this, value, key);
      };
    }""")
    press(gm, "b", "7", "Enter")
    expect(row(gm, "Wren")).to_contain_text("17 / 24")
    assert 0 < gm.workers[0].evaluate("self.bytesPut") < 120_000 < file.stat().st_size / 5


def test_campaigns_are_started_renamed_and_deleted_for_good(browser, host, file):
    browser.add_init_script(PROMISE_TO_KEEP)
    gm = visit(browser, host.url, file)
    gm.on("dialog", lambda question: question.accept())
    button(gm, "Files").click()
    gm.get_by_label("A new campaign’s name").fill("Friday")
    button(gm, "Start it").click()
    expect(gm.locator("#welcome")).to_be_visible()
    gm.locator("#campaigns").click()
    gm.get_by_label("Rename Friday").click()
    gm.get_by_label("A new name for Friday").fill("Sunday")
    gm.get_by_label("A new name for Friday").press("Enter")
    expect(gm.locator("#dialog-title")).to_have_text("Sunday")
    button(gm, "Delete Thursday").click()
    expect(gm.locator("#toast")).to_contain_text("Thursday is deleted from this browser")
    assert set(stored.read(gm)[1]) == {"Sunday.sawbones", "default.txt"}
    expect(visit(browser, host.url).locator("#campaigns")).to_contain_text("Sunday")
