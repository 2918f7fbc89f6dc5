import json
from contextlib import suppress

import pytest
from playwright.sync_api import Error

from sawbones import Campaign, sample
from sawbones.model.commands import Set
from tests.browser import LAPTOP
from tests.page.browser.conftest import chromium as chromium
from tests.site.host import built, launch_on_disk
from tests.site.static_host import StaticHost


@pytest.fixture
def file(tmp_path):
    """Bran and Ulf can take any number of hits."""
    path = tmp_path / "Thursday.sawbones"
    with Campaign.create(path) as campaign:
        tough = [Set(name, field, 9000) for name in ("Bran", "Ulf") for field in ("max-hp", "hp")]
        for command in (*sample.PARTY, *sample.MONSTERS, *tough):
            campaign.do(command)
    return path


@pytest.fixture
def host():
    with StaticHost(built()) as host:
        yield host


@pytest.fixture
def launch_profile(chromium, tmp_path):
    """Starts a browser on this test's own profile, again after each close or kill."""
    browsers, faults, folder = [], [], tmp_path / "profile"

    def launch(*arguments, preferences=None, **options):
        if preferences:
            (folder / "Default").mkdir(parents=True)
            (folder / "Default" / "Preferences").write_text(json.dumps(preferences))
        browser = launch_on_disk(chromium.browser_type, folder, *arguments, **LAPTOP | options)
        browser.on("weberror", lambda error: faults.append(error.error))
        browser.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
        browsers.append(browser)
        return browser

    launch.folder = folder
    yield launch
    for browser in browsers:
        with suppress(Error):
            browser.close()
    assert faults == []


@pytest.fixture
def browser(launch_profile):
    return launch_profile()
