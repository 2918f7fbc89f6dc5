"""A test that uses only `gm` and `game` runs on the server and on the site alike."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import LAPTOP, PHONE, find_chromium, launch
from tests.page.game import ServedGame

expect.set_options(timeout=15_000)
EVERYDAY = ("test_a_night.py", "test_the_fight.py")


def pytest_itemcollected(item):
    if item.path.name not in EVERYDAY:
        item.add_marker("thorough")


def pytest_generate_tests(metafunc):
    if "game" in metafunc.fixturenames and "server" not in metafunc.fixturenames:
        hosts = ["server", pytest.param("site", marks=pytest.mark.site)]
        metafunc.parametrize("game", hosts, indirect=True)


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        if find_chromium(playwright) is None:
            missing = "The page's tests need Chromium. Install it, or name it in $CHROMIUM."
            (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
        yield launch(playwright)


@pytest.fixture
def game(request):
    if getattr(request, "param", "server") == "site":
        from tests.site.host import Site

        with Site(request.getfixturevalue("file")) as site:
            yield site
    else:
        yield ServedGame(request.getfixturevalue("server"))


@pytest.fixture
def new_context(chromium, game):
    """A fresh browser profile. A script's error or a request to elsewhere fails the test."""
    contexts, faults = [], []
    own_hosts = ("//127.0.0.", "//table.test")

    def new_context(device):
        context = chromium.new_context(**{"reduced_motion": "reduce", **device})
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("response", lambda r: r.status >= 500 and faults.append(r.url))
        context.on("request", lambda r: any(map(r.url.count, own_hosts)) or faults.append(r.url))
        contexts.append(context)
        return context

    yield new_context
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def open_page(new_context, server):
    def open_page(link, device):
        page = new_context(device).new_page()
        page.goto(link)
        return page

    return open_page


@pytest.fixture
def open_gm(new_context, game):
    def open_gm(device=LAPTOP):
        page = game.open(new_context(device))
        expect(page.locator("body")).to_have_attribute("data-state", "live", timeout=60_000)
        return page

    return open_gm


@pytest.fixture
def gm(open_gm):
    return open_gm()


@pytest.fixture
def phone(open_page, server):
    def phone(name, link=None):
        page = open_page(link or server.links["player_link"], PHONE)
        page.get_by_role("button", name=name).tap()
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        return page

    return phone
