"""Retakes the pictures in `docs/images`, from the demo."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser import LAPTOP, PHONE, launch
from tests.server import Server


def shoot(page: Page, name: str, selector: str | None = None) -> None:
    page.wait_for_timeout(1800)
    subject = page.locator(selector) if selector else page
    subject.screenshot(path=Path(__file__).with_name("images") / f"{name}.png")


def take_all(browser: Browser, demo: Server) -> None:
    def screen(link: str, **device: object) -> Page:
        page = browser.new_context(**device).new_page()
        page.goto(demo.links[link])
        return page

    gm, dark = screen("gm_link", **LAPTOP), screen("gm_link", **LAPTOP, color_scheme="dark")
    bran = screen("player_link", **PHONE, device_scale_factor=1.5)
    wren = screen("player_link", **PHONE, device_scale_factor=1.5, color_scheme="dark")
    bran.get_by_role("button", name="Bran").tap()
    wren.get_by_role("button", name="Wren").tap()

    gm.get_by_role("button", name="Forecast").click()
    gm.get_by_label("Compare with").select_option("gritty")
    shoot(gm, "forecast", "#dialog")
    gm.keyboard.press("Escape")

    demo.do("injure", name="Ulf", row=6, dice=[3, 4, 2])
    demo.do("injure", name="Pip", row=8, dice=[2, 6])
    demo.do("injure", name="Isolde", row=14, dice=[3])
    demo.do("wait", amount=21, unit="hours")
    demo.do("spend", name="Bran", what="Adaptable")
    for names, amount in [(["Goblin-1"], 9), (["Bran"], 26), (["Ogre"], 19), (["Wren"], 25)]:
        demo.do("hit", names=names, amount=amount)
    gm.keyboard.type("mn2d6")
    shoot(gm, "gm")

    demo.do("end-fight")
    demo.do("examine", name="Wren", dice=[15])
    shoot(wren, "death-check")
    demo.do("choose", name="Wren", options="reroll", dice=[4])
    demo.do("aid", name="Wren", dice=[2, 15, 4])
    bran.get_by_role("button", name="Short rest").tap()
    shoot(bran, "rest")
    bran.keyboard.press("Escape")
    demo.do("short-rest", name="Bran", dice=[5, 9, 11])
    shoot(bran, "phone")
    shoot(dark, "gm-dark")


with TemporaryDirectory() as home, sync_playwright() as playwright:
    os.environ["SAWBONES_HOME"] = home
    with Server(None, command="demo") as demo:
        take_all(launch(playwright), demo)
