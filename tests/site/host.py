"""The site as a host for the page's own browser tests."""

from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from playwright.sync_api import expect

from sawbones import Campaign
from tests.browser import find_chromium
from tests.page.game import Game
from tests.site import stored
from tests.site.static_host import StaticHost

PROMISE_TO_KEEP = "if (navigator.storage) navigator.storage.persisted = async () => true;"
NO_SERVICE_WORKER = "delete Navigator.prototype.serviceWorker;"

_builds = TemporaryDirectory()


@cache
def built():
    """Built once for each run of the tests, from the source as it is."""
    from tasks.site import build

    try:
        return build(Path(_builds.name, "site"))
    except SystemExit as failure:
        # Let through, it would break the fixture for every later test, and hide its own cause.
        raise RuntimeError(f"The site was not built. {failure}") from failure


def launch_on_disk(browser_type, folder, *arguments, **options):
    """Playwright's own profiles are private windows, whose storage is in memory."""
    offline = ["--disable-quic", "--disable-background-networking", "--no-proxy-server"]
    return browser_type.launch_persistent_context(
        folder,
        executable_path=find_chromium(SimpleNamespace(chromium=browser_type)),
        args=["--disable-gpu", *offline, *arguments],
        reduced_motion="reduce",
        **options,
    )


def visit(browser, url, file=None):
    """A new tab, once it takes commands. `file` is first stored as the browser's campaign."""
    page = browser.new_page()
    if file:
        stored.put_campaign(page, url, file)
    page.goto(url)
    wait_until_live(page)
    return page


def wait_until_kept_offline(page):
    page.evaluate("navigator.serviceWorker.ready")
    page.wait_for_function("() => navigator.serviceWorker.controller", timeout=120_000)


def wait_until_live(page):
    expect(page.locator("body")).to_have_attribute("data-state", "live", timeout=120_000)


class Site(Game):
    """Hosts the campaign in `file`, which stands for the stored one until a page has opened."""

    def __init__(self, file):
        self._file, self._page = file, None
        self._host = StaticHost(built())
        self.url = self._host.url

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._host.stop()

    def open(self, context):
        context.add_init_script(PROMISE_TO_KEEP + NO_SERVICE_WORKER)
        if self._page:
            self._fetch()
        self._page = visit(context, self.url, self._file)
        return self._page

    @contextmanager
    def campaign(self):
        revision = self._fetch() if self._page else None
        before = self._file.read_bytes()
        with Campaign.open(self._file) as campaign:
            yield campaign
        if self._page and (after := self._file.read_bytes()) != before:
            stored.write(self._page, {self._file.name: after}, revision)

    def _fetch(self):
        revision, files = stored.read(self._page)
        self._file.write_bytes(files[self._file.name])
        return revision
