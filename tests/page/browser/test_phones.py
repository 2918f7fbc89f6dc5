"""Seating the players, as the GM and they would do it."""

import json
import re
import sys

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE
from tests.page.browser.hands import button
from tests.server import Server, mocked


@pytest.fixture
def server(file, tmp_path):
    adapters = tmp_path / "adapters.json"
    adapters.write_text(json.dumps({"VirtualBox Host-Only": "127.0.0.3", "Wi-Fi": "127.0.0.2"}))
    with Server(file, program=mocked(adapters=adapters)) as server:
        yield server


def playing(page, name):
    return page.get_by_role("heading", name=name, exact=True)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address.")
def test_the_gm_lets_phones_in_sees_one_get_through_and_shuts_them_out(gm, phone, server):
    button(gm, "Phones").click()
    expect(gm.get_by_role("img", name="QR code")).to_have_count(0)
    gm.get_by_role("switch", name="Let phones").click()
    link = gm.locator("#players-link")
    expect(link).to_contain_text("127.0.0.2")
    expect(gm.get_by_role("img", name="QR code")).to_be_visible()

    phone("Wren")
    expect(gm.get_by_label("Free Wren")).to_be_visible()
    expect(gm.get_by_text("Nobody has got through yet")).to_be_visible()
    bran = phone("Bran", link.inner_text())
    expect(gm.get_by_text("A phone has got through")).to_be_visible()

    gm.get_by_text("If phones cannot get through").click()
    button(gm, "Use 127.0.0.3 instead").click()
    expect(link).to_contain_text("127.0.0.3")
    expect(gm.get_by_text("Nobody has got through yet")).to_be_visible()

    gm.get_by_role("switch", name="Let phones").click()
    expect(bran.locator("#offline")).to_be_visible()
    gm.get_by_role("switch", name="Let phones").click()
    expect(bran.locator("#offline")).to_be_hidden()


def test_a_tunnels_address_is_pasted_in_and_its_link_copied_out(gm, server):
    button(gm, "Phones").click()
    gm.get_by_text("Playing online?").click()
    field = gm.get_by_label("The players’ address")
    field.fill("our table")
    field.press("Enter")
    expect(gm.get_by_text("is no web address")).to_be_visible()
    field.fill("table.example.org")
    field.press("Enter")
    button(gm, "Copy the link").click()
    expect(field).to_have_value("")
    field.press("ControlOrMeta+v")
    expect(field).to_have_value(f"https://table.example.org/#join={server.player}")
    button(gm, "Stop using this address").click()
    expect(gm.locator("#players-link")).to_have_count(0)


def test_a_player_lets_go_of_a_wrong_character_and_the_gm_sees_who_shares(gm, phone):
    player = phone("Bran")
    button(player, "Change characters").tap()
    button(player, "Let go of Bran").tap()
    expect(player.locator("#dialog")).to_be_hidden()
    button(player, "Wren").tap()
    button(player, "Change characters").tap()
    player.locator("#dialog").get_by_role("button", name="Pip").tap()

    button(gm, "Phones").click()
    seats = gm.locator("#dialog li")
    expect(seats.filter(has=gm.get_by_label("Free Wren"))).to_contain_text(
        "shares a phone with Pip"
    )
    expect(seats.filter(has_text="Bran")).to_contain_text("free to pick")
    gm.get_by_label("Move Bran to another phone").select_option("Wren")
    expect(playing(player, "Bran")).to_be_visible()
    gm.get_by_label("Free Bran").click()
    expect(playing(player, "Bran")).to_have_count(0)


def test_a_phone_that_forgot_gets_its_character_back_with_one_tap_from_the_gm(
    gm, phone, open_page, server
):
    before = phone("Bran")
    wiped = open_page(server.links["player_link"], PHONE)
    button(wiped, "Bran").tap()
    waiting = button(wiped, "Waiting for the GM")
    number = re.search(r"phone (\d+)", waiting.inner_text())[1]
    expect(playing(before, "Bran")).to_be_visible()

    needs_you = gm.locator("#owed")
    expect(needs_you).to_contain_text(f"Phone {number} asks to play Bran")
    button(needs_you, "Give back").click()
    expect(playing(wiped, "Bran")).to_be_visible()
    expect(playing(before, "Who are you playing?")).to_be_visible()
    expect(needs_you).not_to_contain_text("asks to play")


def test_a_dead_pcs_player_takes_over_a_hireling_in_one_tap(phone, server):
    player = phone("Wren")
    server.do("kill", name="Wren")
    player.locator(".stage[open] [data-close]").tap()
    button(player, "Play on as Pip").tap()
    expect(playing(player, "Pip")).to_be_visible()
    expect(playing(player, "Wren")).to_have_count(0)
    assert not server["Pip"].get("hireling")


def test_the_page_quits(gm, server):
    gm.on("dialog", lambda question: question.accept())
    button(gm, "Settings").click()
    button(gm, "Quit Sawbones").click()
    expect(gm.locator("#quit")).to_be_visible()
    assert server.process.wait(60) == 0


def test_a_last_beat_does_not_unsay_that_it_has_quit(new_context, server):
    def keep_open(line):
        line.connect_to_server().on_close(lambda *why: None)
        lines.append(line)

    gm, lines = new_context(LAPTOP).new_page(), []
    gm.route_web_socket("**/line", keep_open)
    gm.on("dialog", lambda question: question.accept())
    gm.goto(server.links["gm_link"])
    button(gm, "Settings").click()
    button(gm, "Quit Sawbones").click()
    expect(gm.locator("#quit")).to_be_visible()
    assert server.process.wait(60) == 0
    lines[0].send('{"now": 0}')
    gm.wait_for_timeout(500)
    assert gm.locator("#quit").is_visible()
