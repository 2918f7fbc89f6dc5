"""The downloads themselves, as a new user meets them."""

import json
import re
from importlib.metadata import version

import psutil
import pytest
from openpyxl import Workbook
from playwright.sync_api import expect, sync_playwright

from tasks.app import THIS_SYSTEM
from tests.browser import LAPTOP, PHONE, launch
from tests.downloads.download import Computer, Download
from tests.drivers import INSECURE_HOST
from tests.page.browser.hands import button
from tests.server import eventually

pytestmark = pytest.mark.download
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module", params=[THIS_SYSTEM, "windows"], ids=["this_system", "wine"])
def download(request, tmp_path_factory):
    return Download(request.param, tmp_path_factory.mktemp("unpacked") / "Zoë's games")


@pytest.fixture
def computer(download, tmp_path):
    return Computer(download.words, tmp_path, download.variables)


@pytest.fixture
def open_page():
    with sync_playwright() as playwright:
        chromium, errors = launch(playwright), []

        def open_page(link, device):
            page = chromium.new_context(**device).new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(link)
            return page

        yield open_page
    assert errors == []


@pytest.fixture
def workbook(tmp_path):
    book = Workbook()
    for row in (["Name", "HP"], ["Łucja", 20], ["Bran", 40]):
        book.active.append(row)
    book.save(tmp_path / "party.xlsx")
    return tmp_path / "party.xlsx"


def test_it_carries_its_licences(download):
    licences = (download.folder / "Licences.txt").read_text(encoding="utf-8")
    titles = " ".join(re.findall(r"={79}\n(.*)\n={79}", licences)).lower()
    for name in ("sawbones", "pyinstaller", "python 3", "ssl", "numpy", "calamine", "uvicorn"):
        assert name in titles
    assert "No licence was found" not in licences
    assert not list(download.folder.rglob("bcryptprimitives.dll"))


def test_with_arguments_it_is_the_command_line(computer, workbook):
    assert version("sawbones") in computer.run("--version")
    assert "forecast" in computer.run("--help")
    assert "Mostly Dead" in computer.run("demo", "--text")
    assert "Łucja" in computer.run("import", workbook.name)
    computer.run("rules", "--use", "gritty")
    assert "20 → 15" in computer.run("hit", "Łucja", "5")
    assert json.loads(computer.run("forecast", "Bran", "--fights=2", "--damage=3d8", "--json"))
    computer.run("sheet", "--out", "sheets.html")
    assert "Łucja" in (computer.folder / "sheets.html").read_text(encoding="utf-8")


def quit_from(gm, process):
    gm.on("dialog", lambda question: question.accept())
    button(gm, "Settings").click()
    button(gm, "Quit").click()
    expect(gm.get_by_text("Sawbones has quit")).to_be_visible()
    assert process.wait(60) == 0
    # On macOS the server outlives the process that was started.
    program = str(process.args[-1])
    eventually(lambda: program not in (each.info["exe"] for each in psutil.process_iter(["exe"])))


def test_from_a_double_click_to_two_phones_and_the_next_week(computer, open_page, workbook):
    """Leaves a picture of each step in pytest's temporary folder."""

    def picture(page, name):
        page.screenshot(path=computer.folder / f"{name}.png")

    with computer.start() as (process, link):
        assert link.startswith("http://127.0.0.1:")
        gm = open_page(link, LAPTOP)
        expect(button(gm, "sample party")).to_be_visible()
        picture(gm, "1-first-start")
        button(gm, "Import your party").click()
        gm.locator("input[type=file]").set_input_files(workbook)
        button(gm, "2 characters").click()
        expect(gm.get_by_label("Pick Łucja")).to_be_attached()

        with computer.start() as (second, same_link):
            assert (same_link, second.wait(60)) == (link, 0)

        # The Wi-Fi switch would listen on this machine's network, so phones come by a name.
        button(gm, "Phones").click()
        expect(gm.get_by_role("switch", name="Let phones")).not_to_be_checked()
        gm.get_by_text("Playing online?").click()
        address = link.partition("/#")[0].replace("127.0.0.1", INSECURE_HOST)
        gm.get_by_label("The players’ address").fill(address)
        button(gm, "Use this address").click()
        players_link = gm.get_by_text(f"{address}/#join=").inner_text()
        phones = {name: open_page(players_link, PHONE) for name in ("Łucja", "Bran")}
        for name, phone in phones.items():
            assert not phone.evaluate("isSecureContext")
            button(phone, name).tap()
            expect(phone.get_by_role("heading", name=name)).to_be_visible()
        expect(gm.get_by_text("A phone has got through")).to_be_visible()
        picture(gm, "2-phones")
        button(gm, "Close").click()

        gm.keyboard.type("a7\n")
        expect(phones["Łucja"].locator("body")).to_contain_text("13 / 20")
        picture(phones["Łucja"], "3-phone")
        quit_from(gm, process)
        picture(gm, "4-quit")

    with computer.start() as (process, link):
        gm = open_page(link, LAPTOP)
        expect(gm.get_by_text("Łucja takes 7 damage").first).to_be_visible()
        picture(gm, "5-next-week")
        quit_from(gm, process)
