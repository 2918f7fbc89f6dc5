import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import LAPTOP, PHONE, find_chromium, launch

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        if find_chromium(playwright) is None:
            missing = "The page's tests need Chromium. Install it, or name it in $CHROMIUM."
            (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
        yield launch(playwright)


@pytest.fixture
def open_page(chromium, server):
    contexts, faults = [], []

    def open_page(link, device):
        contexts.append(chromium.new_context(reduced_motion="reduce", **device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("response", lambda r: r.status >= 500 and faults.append(r.url))
        page.on("request", lambda r: server.url in r.url or faults.append(r.url))
        page.goto(link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def gm(open_page, server):
    page = open_page(server.links["gm_link"], LAPTOP)
    expect(page.locator("#amount")).to_be_visible()
    return page


@pytest.fixture
def phone(open_page, server):
    def phone(name):
        page = open_page(server.links["player_link"], PHONE)
        page.get_by_role("button", name=name).tap()
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        return page

    return phone
