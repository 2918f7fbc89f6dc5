"""Campaigns under Files, and their files under a running server."""

import shutil

import pytest
from playwright.sync_api import expect

from sawbones import Campaign
from sawbones.model.commands import Hit
from tests.page.browser.hands import button, row, type_keys


def open_files(gm):
    gm.locator("#campaigns").click()
    return gm.locator("#dialog")


def test_campaigns_are_started_renamed_and_deleted(gm):
    open_files(gm).get_by_label("A new campaign’s name").fill("Book 2: The Fall")
    button(gm, "Start it").click()
    expect(gm.locator("#toast")).to_contain_text("Started Book 2: The Fall")
    files = open_files(gm)
    files.get_by_label("Rename Book 2: The Fall").click()
    files.get_by_label("A new name for Book 2").fill("Sam’s game")
    button(files, "Save the name").click()
    expect(files.get_by_role("heading", level=2)).to_have_text("Sam’s game")
    gm.once("dialog", lambda question: question.accept())
    button(files, "Delete Thursday").click()
    expect(files.locator(".name")).to_have_text(["Sam’s game"])


def test_restoring_a_backup_says_that_it_switches(server, gm, tmp_path):
    type_keys(gm, "a7⏎")
    files = open_files(gm)
    expect(files).to_contain_text("switches to it")
    with gm.expect_download() as download:
        button(files, "Back up").click()
    download.value.save_as(tmp_path / "Old.json")
    files.get_by_label("Restore a backup").set_input_files(tmp_path / "Old.json")
    expect(gm.locator("#toast")).to_contain_text("Switched to the restored campaign, Old.")
    expect(gm.locator("#toast")).to_contain_text("Players scan")
    expect(row(gm, "Bran")).to_contain_text("33 / 40")


def test_a_name_survives_its_backups(server, gm, tmp_path):
    name = "Friday: Bran's Tale?"
    open_files(gm).get_by_label("A new campaign’s name").fill(name)
    button(gm, "Start it").click()
    expect(gm.locator("#toast")).to_contain_text("Started")
    for number in (1, 2):
        with gm.expect_download() as download:
            button(open_files(gm), "Back up").click()
        # Chromium itself drops a name that the system's locale cannot spell.
        download.value.save_as(saved := tmp_path / button(gm, "Back up").get_attribute("data-as"))
        gm.get_by_label("Restore a backup").set_input_files(saved)
        expect(gm.locator("#toast")).to_contain_text(f"campaign, {name} restored {number}.")
        expect(gm.locator("#dialog")).to_be_hidden()


@pytest.mark.parametrize("in_place", [False, True])
def test_every_page_follows_a_replaced_file(server, gm, phone, file, tmp_path, in_place):
    bran = phone("Bran")
    with Campaign.open(shutil.copy(file, tmp_path / "other")) as other:
        other.do(Hit("Bran", 5))
    (shutil.copyfile if in_place else shutil.move)(tmp_path / "other", file)
    expect(bran.locator(".hero")).to_contain_text("35 / 40")
    expect(gm.locator("#problem")).to_be_empty()
    type_keys(gm, "a1⏎")
    expect(row(gm, "Bran")).to_contain_text("34 / 40")


@pytest.mark.parametrize("fate", ["gone", "damaged"])
def test_every_page_says_that_the_file_is_lost_and_a_copy_brings_it_back(
    server, gm, phone, file, fate
):
    bran = phone("Bran")
    file.unlink() if fate == "gone" else file.write_bytes(file.read_bytes()[:5000])
    expect(gm.locator("#problem")).to_contain_text(fate)
    expect(bran.locator("#problem")).to_have_text(
        "The campaign file cannot be used just now. Tell the GM."
    )
    button(open_files(gm), "Restore the copy of").click()
    for page in (gm, bran):
        expect(page.locator("#problem")).to_be_empty()
    type_keys(gm, "a1⏎")
    expect(bran.locator(".hero")).to_contain_text("39 / 40")
