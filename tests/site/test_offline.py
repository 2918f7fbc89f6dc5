"""Starting, installing, playing with no connection, and updating."""

import shutil

import pytest
from playwright.sync_api import expect

from tasks.site import write_service_worker
from tests.page.browser.hands import button, press, roll, row
from tests.site import stored
from tests.site.host import (
    NO_SERVICE_WORKER,
    PROMISE_TO_KEEP,
    visit,
    wait_until_kept_offline,
    wait_until_live,
)
from tests.site.spreadsheet import workbook

pytestmark = pytest.mark.site

UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const next = registration.installing ?? registration.waiting;
  while (next.state === "installing") await new Promise((done) => (next.onstatechange = done));
  return next.state;
}"""


def bring_in(gm, spreadsheet):
    gm.locator("[data-dialog=add]").click()
    button(gm, "Import from a spreadsheet").click()
    gm.get_by_label("Choose a file").set_input_files(spreadsheet)


def switch_real_dice(gm, to):
    gm.locator("[data-dialog=settings]").click()
    button(gm, "The GM").click()
    expect(button(gm, "The GM")).to_have_attribute("aria-pressed", to)
    press(gm, "Escape")
    expect(gm.locator("#dialog")).to_be_hidden()


def test_a_night_is_played_with_no_connection(launch_profile, host, file, tmp_path):
    browser = launch_profile()
    first = visit(browser, host.url, file)
    wait_until_kept_offline(first)
    expect(first.locator("#toast")).to_contain_text("now works offline")
    browser.new_cdp_session(first).send("Network.clearBrowserCache")
    browser.close()
    host.stop()

    browser = launch_profile(offline=True)
    browser.add_init_script(PROMISE_TO_KEEP)
    gm = visit(browser, host.url + "index.html?from=chat")
    bring_in(gm, workbook(tmp_path))
    button(gm, "Add 1 character").click()
    expect(row(gm, "Ash")).to_contain_text("12 / 12")
    switch_real_dice(gm, "true")

    press(gm, "l", "m", "9", "Enter", "c", "9", "Enter", "b", "3", "0", "Enter")
    expect(row(gm, "Wren")).to_contain_text("down")
    button(gm, "End the fight").click()
    button(gm, "Roll the death check").click()
    roll(gm, "death check", 4)
    expect(gm.locator(".stage[open]")).to_contain_text("Mostly Dead")
    button(gm, "Back to the table").click()
    button(gm, "Give aid").click()
    roll(gm, "minutes to wake", 2)
    roll(gm, "injury table", 15)
    roll(gm, "days to mend", 1)
    expect(row(gm, "Wren")).to_contain_text("Sprained Ankle")

    button(gm, "Forecast").click()
    expect(gm.locator("#dialog")).to_contain_text("by the end", timeout=120_000)
    press(gm, "Escape")
    switch_real_dice(gm, "false")
    button(gm, "Long rest").click()
    button(gm, "at an inn").click()
    expect(row(gm, "Wren")).not_to_contain_text("Sprained Ankle")

    button(gm, "Files").click()
    with browser.expect_page() as sheets:
        button(gm, "Sheets to print").click()
    expect(sheets.value.locator("body")).to_contain_text("Ash")
    with stored.campaign(gm, file) as campaign:
        assert campaign.log()[-1].command == "long-rest"


def test_a_first_visit_forecasts_after_the_connection_has_gone(browser, host):
    gm = visit(browser, host.url)
    wait_until_kept_offline(gm)
    browser.new_cdp_session(gm).send("Network.clearBrowserCache")
    host.stop()
    button(gm, "Forecast").click()
    expect(gm.locator("#dialog")).to_contain_text("by the end", timeout=120_000)


def test_a_part_that_is_not_downloaded_yet_says_so(browser, host):
    browser.add_init_script(NO_SERVICE_WORKER)
    gm = visit(browser, host.url)
    assert not [name for name, _ in host.sent if "numpy" in name or "calamine" in name]
    host.stop()
    button(gm, "Forecast").click()
    expect(gm.get_by_text("not on this device yet")).to_be_visible()
    press(gm, "Escape")
    host.start()
    button(gm, "Forecast").click()
    expect(gm.locator("#dialog")).to_contain_text("by the end", timeout=120_000)


def test_a_workbook_that_uses_up_all_memory_is_refused(launch_profile, host, file, tmp_path):
    with_a_tablets_memory = launch_profile("--js-flags=--wasm-max-mem-pages=8192")
    gm = visit(with_a_tablets_memory, host.url, file)
    press(gm, "b", "7", "Enter")
    expect(row(gm, "Wren")).to_contain_text("17 / 24")
    bring_in(gm, workbook(tmp_path, "ZZ90000"))
    expect(gm.get_by_text("too large for this browser")).to_be_visible(timeout=60_000)
    gm.get_by_label("Choose a file").set_input_files(workbook(tmp_path))
    button(gm, "Add 1 character").click(timeout=60_000)
    expect(row(gm, "Ash")).to_be_visible()
    press(gm, "b", "2", "Enter")
    expect(row(gm, "Wren")).to_contain_text("15 / 24")
    gm.reload()
    wait_until_live(gm)
    expect(row(gm, "Wren")).to_contain_text("15 / 24")


def test_it_can_be_installed(browser, host):
    gm = visit(browser, host.url)
    tools = browser.new_cdp_session(gm)
    assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    assert tools.send("Page.getAppManifest")["manifest"]["startUrl"] == host.url


def next_version(host, tmp_path):
    host.folder = shutil.copytree(host.folder, tmp_path / "next", copy_function=shutil.copyfile)
    front = host.folder / "index.html"
    front.write_text(front.read_text("utf-8").replace("<title>", "<title>New "), "utf-8")
    write_service_worker(host.folder)


def test_an_update_waits_for_the_next_visit_and_opens_what_was_stored(
    launch_profile, host, file, tmp_path
):
    browser = launch_profile()
    gm = visit(browser, host.url, file)
    wait_until_kept_offline(gm)
    next_version(host, tmp_path)
    assert gm.evaluate(UPDATE) == "installed"
    press(gm, "b", "7", "Enter")
    expect(row(gm, "Wren")).to_contain_text("17 / 24")
    assert visit(browser, host.url).title() == "Sawbones"
    browser.close()
    host.stop()

    gm = visit(launch_profile(), host.url)
    assert gm.title() == "New Sawbones"
    expect(row(gm, "Wren")).to_contain_text("17 / 24")
    assert len(gm.evaluate("caches.keys()")) == 1


def test_an_update_that_is_half_uploaded_is_not_taken(launch_profile, host, tmp_path):
    browser = launch_profile()
    gm = visit(browser, host.url)
    wait_until_kept_offline(gm)
    next_version(host, tmp_path)
    (host.folder / "python" / "numpy.zip").write_bytes(b"PK")
    assert gm.evaluate(UPDATE) == "redundant"
    browser.close()
    assert visit(launch_profile(), host.url).title() == "Sawbones"


@pytest.mark.parametrize("is_return", [False, True], ids=["first visit", "return"])
def test_the_table_shows_while_python_loads_and_takes_no_key(browser, host, file, is_return):
    browser.add_init_script(NO_SERVICE_WORKER)
    if is_return:
        earlier = visit(browser, host.url, file)
        earlier.wait_for_function("() => localStorage.getItem('sawbones-picture')")
    held = []
    browser.route("**/standard.zip", lambda route: held.append(route))
    gm = browser.new_page()
    gm.goto(host.url)
    expect(gm.locator("#screen")).to_contain_text("9000 / 9000" if is_return else "40 / 40")
    gm.wait_for_function("() => document.querySelector('#starting progress').position > 0.7")
    expect(gm.locator("#starting")).to_contain_text("%")
    press(gm, "b", "7", "Enter", "Escape", "Escape", "b", "7", "Enter")
    held[0].continue_()
    wait_until_live(gm)
    press(gm, "b", "2", "Enter")
    expect(row(gm, "Wren")).to_contain_text("22 / 24")


def test_a_host_need_not_know_webassembly(browser, host):
    host.types[".wasm"] = "application/octet-stream"
    expect(row(visit(browser, host.url), "Bran")).to_contain_text("40 / 40")


@pytest.mark.parametrize(
    ("missing", "told"), [(True, "could not be downloaded"), (False, "too old")]
)
def test_a_start_that_fails_says_why(launch_profile, host, tmp_path, missing, told):
    host.files["python/pyodide.asm.wasm"] = tmp_path / "other.wasm"
    if not missing:
        (tmp_path / "other.wasm").write_bytes(b"\0asm\x63\0\0\0")
    gm = launch_profile().new_page()
    gm.goto(host.url)
    expect(gm.locator("#starting")).to_contain_text(told)
    host.files.clear()
    button(gm, "Start again").click()
    wait_until_live(gm)
