"""Retakes the pictures in `docs/images`, with the sample party."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from sawbones import Campaign, sample
from tests.browser import LAPTOP, PHONE, launch
from tests.server import Server

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}


def shoot(page: Page, name: str, selector: str | None = None) -> None:
    page.wait_for_timeout(1800)
    subject = page.locator(selector) if selector else page
    subject.screenshot(path=Path(__file__).with_name("images") / f"{name}.png")


def take_all(browser: Browser, table: Server) -> None:
    def screen(link: str, **device: object) -> Page:
        page = browser.new_context(**device).new_page()
        page.goto(table.links[link])
        page.wait_for_selector("#view")
        return page

    gm = screen("gm_link", **LAPTOP)
    bran = screen("player_link", **PHONE, device_scale_factor=1.5)
    wren = screen("player_link", **PHONE, device_scale_factor=1.5, color_scheme="dark")
    bran.get_by_role("button", name="Bran").tap()
    wren.get_by_role("button", name="Wren").tap()

    gm.get_by_role("button", name="Forecast").click()
    gm.get_by_label("Compare with").select_option("gritty")
    gm.wait_for_selector("#forecasts path.other")
    shoot(gm, "forecast", "#dialog")
    gm.keyboard.press("Escape")

    table.do("injure", name="Ulf", row=6, dice=[3, 4, 2])
    table.do("injure", name="Pip", row=8, dice=[2, 6])
    table.do("injure", name="Isolde", row=14, dice=[3])
    table.do("wait", amount=21, unit="hours")
    table.do("spend", name="Bran", what="Adaptable")
    for names, amount in [(["Goblin-1"], 9), (["Bran"], 26), (["Ogre"], 19), (["Wren"], 25)]:
        table.do("hit", names=names, amount=amount)
    gm.mouse.move(0, 0)
    gm.keyboard.type("mn2d6")
    shoot(gm, "gm")

    tablet = screen("gm_link", **TABLET)
    for label in ("Pick Goblin-2", "Half damage for Goblin-3"):
        tablet.get_by_label(label).tap()
    for key in ("2", "d6", "3"):
        tablet.locator("#pad").get_by_role("button", name=key, exact=True).tap()
    shoot(tablet, "tablet")

    table.do("end-fight")
    table.do("examine", name="Wren", dice=[15])
    shoot(wren, "death-check")
    table.do("choose", name="Wren", options="reroll", dice=[4])
    table.do("aid", name="Wren", dice=[2, 15, 4])
    bran.reload()
    bran.get_by_role("button", name="Short rest").tap()
    shoot(bran, "rest")
    bran.keyboard.press("Escape")
    table.do("short-rest", name="Bran", dice=[5, 9, 11])
    shoot(bran, "phone")
    shoot(screen("gm_link", **LAPTOP, color_scheme="dark"), "gm-dark")


with TemporaryDirectory() as home, sync_playwright() as playwright:
    os.environ["SAWBONES_HOME"] = home
    file = Path(home, "Thursday.sawbones")
    with Campaign.create(file) as campaign:
        for command in sample.PARTY + sample.MONSTERS:
            campaign.do(command)
    with Server(file) as table:
        take_all(launch(playwright), table)
