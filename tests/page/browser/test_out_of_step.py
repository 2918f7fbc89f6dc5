"""One intent counts once, however the line stalls, drops or loses answers."""

import re
from collections import Counter
from contextlib import ExitStack
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser import LAPTOP, PHONE
from tests.page.browser.hands import button, press, roll, row, settled, take_damage, type_keys
from tests.page.relay import Relay


@pytest.fixture
def relay(server):
    with Relay(server.port) as relay:
        yield relay


@pytest.fixture
def bran(phone, server, relay):
    return unhurried(phone("Bran", relay.link(server.links["player_link"])))


@pytest.fixture
def far_gm(open_page, server, relay):
    page = open_page(relay.link(server.links["gm_link"]), LAPTOP)
    expect(page.locator("#amount")).to_be_visible()
    unhurried(page)
    # The next message sets the timer that watches for silence anew.
    page.evaluate("import('./static/line.js').then((l) => l.request({type: 'odds', slots: []}))")
    return page


def set_clock(page, seconds):
    """What is sent from now on seems this much newer, or older, when it arrives."""
    page.evaluate(
        """seconds => {
          const stringify = (JSON.original ??= JSON.stringify);
          JSON.stringify = (sent) => stringify(sent?.at ? {...sent, at: sent.at + seconds} : sent);
        }""",
        seconds,
    )


def unhurried(page):
    """On a busy machine no tap must go stale, and no stall be given up, by chance."""
    set_clock(page, 600)
    page.evaluate("""() => {
      const set = setTimeout;
      window.setTimeout = (work, ms, ...rest) => set(work, ms >= 4000 ? 100 * ms : ms, ...rest);
    }""")
    return page


def test_a_line_that_falls_silent_is_given_up_and_made_anew(game, phone, server, relay):
    bran = phone("Bran", relay.link(server.links["player_link"]))
    with relay.stalled():
        expect(bran.get_by_text("Out of touch")).to_be_visible(timeout=60_000)
        game.do("hit", names=["Bran"], amount=5)
    expect(bran.locator(".hero")).to_contain_text("35 / 40")
    expect(bran.get_by_text("Out of touch")).to_be_hidden()


def test_what_is_tried_again_on_a_stalled_line_counts_once(game, bran, relay):
    with relay.stalled():
        for _ in range(2):
            take_damage(bran, "Bran", 7)
            button(bran, "Spend Adaptable").dispatch_event("click")
        expect(bran.locator("#waiting p")).to_have_text(
            [re.compile(r"Waiting: Take damage 7 \(Bran\)"), re.compile("Waiting: Spend Adaptable")]
        )
        take_damage(bran, "Bran", 7)
        expect(bran.locator("#toast")).to_contain_text("on its way already")
    settled(bran)
    assert (game["Bran"]["hp"], game["Bran"]["abilities"]["Adaptable"]["left"]) == (33, 3)
    expect(bran.locator("#waiting")).to_be_empty()


@pytest.mark.parametrize(("answer", "hp"), [("Cancel", 15), ("Send it now", 0)])
def test_what_arrives_late_is_not_played_unasked(game, bran, relay, answer, hp):
    set_clock(bran, -45)
    with relay.stalled():
        take_damage(bran, "Bran", 25)
        expect(bran.locator("#waiting")).to_contain_text("Waiting: Take damage 25")
        game.do("hit", names=["Bran"], amount=25)
    expect(bran.locator("#waiting")).to_contain_text("not counted")
    assert game["Bran"]["hp"] == 15
    set_clock(bran, 600)
    button(bran.locator("#waiting"), answer).tap()
    expect(bran.locator("#waiting")).to_be_empty()
    settled(bran)
    assert game["Bran"]["hp"] == hp


def test_out_of_touch_a_player_cancels_what_waits(game, bran, relay):
    relay.cut()
    expect(bran.get_by_text("Out of touch")).to_be_visible()
    take_damage(bran, "Bran", 25)
    button(bran.locator("#waiting"), "Cancel").tap()
    take_damage(bran, "Bran", 1)
    relay.mend()
    expect(bran.locator(".hero")).to_contain_text("39 / 40")
    assert game["Bran"]["hp"] == 39


def test_cancelling_what_was_sent_and_lost(game, bran, relay):
    relay.stall()
    take_damage(bran, "Bran", 25)
    button(bran.locator("#waiting"), "Cancel").tap()
    expect(bran.locator("#waiting")).to_contain_text("Cancelling")
    relay.cut()
    relay.mend()
    expect(bran.locator("#waiting")).to_be_empty()
    assert game["Bran"]["hp"] == 40


@pytest.mark.parametrize(("cancels", "said"), [(False, "Bran takes 7"), (True, "it had counted")])
def test_a_hit_whose_answer_was_lost_is_said_to_have_counted(game, gm, bran, relay, cancels, said):
    relay.stall(requests=False)
    take_damage(bran, "Bran", 7)
    expect(row(gm, "Bran")).to_contain_text("33 / 40")
    relay.cut()
    if cancels:
        button(bran.locator("#waiting"), "Cancel").tap()
    set_clock(bran, -45)
    relay.mend()
    expect(bran.locator("#toast")).to_contain_text(said)
    expect(bran.get_by_label("Amount for Bran")).to_have_value("")
    assert game["Bran"]["hp"] == 33


def test_a_late_answer_does_not_wipe_the_next_amount(bran, relay):
    with relay.stalled():
        take_damage(bran, "Bran", 3)
        bran.get_by_label("Amount for Bran").fill("4")
    expect(bran.locator(".hero")).to_contain_text("37 / 40")
    expect(bran.get_by_label("Amount for Bran")).to_have_value("4")


def test_amounts_typed_out_of_touch_stay_apart_and_a_refused_one_comes_back(game, bran, relay):
    amount = bran.get_by_label("Amount for Bran")
    relay.cut()
    expect(bran.get_by_text("Out of touch")).to_be_visible()
    for typed in ("2", "4", "2d"):
        amount.press_sequentially(typed)
        amount.press("Enter")
    relay.mend()
    expect(amount).to_have_value("2d")
    assert game["Bran"]["hp"] == 34


def test_two_quick_claims_whose_answers_are_lost_are_both_this_phones(open_page, server, relay):
    page = open_page(relay.link(server.links["player_link"]), PHONE)
    expect(button(page, "Pip")).to_be_visible()
    set_clock(page, 600)
    watcher = open_page(server.links["player_link"], PHONE)
    relay.stall(requests=False)
    button(page, "Bran").tap()
    button(page, "Pip").dispatch_event("click")
    expect(watcher.get_by_text("another phone")).to_be_visible()
    relay.cut()
    relay.mend()
    for name in ("Bran", "Pip"):
        expect(page.get_by_role("heading", name=name)).to_be_visible()


def test_typed_dice_outlast_a_cut_line_which_the_prompt_does_not_hide(game, bran, relay):
    game.settings(own_dice=["Bran"])
    expect(button(bran, "I roll real dice")).to_have_attribute("aria-pressed", "true")
    take_damage(bran, "Bran", "3d6")
    roll(bran, "die 1 of", 1)
    expect(bran.locator("#die")).to_contain_text("die 2 of")
    relay.cut()
    expect(bran.locator("#die").get_by_text("Out of touch")).to_be_visible()
    roll(bran, "die 2 of", 2)
    relay.mend()
    roll(bran, "die 3 of", 4)
    expect(bran.locator(".hero")).to_contain_text("33 / 40")


def test_keys_typed_ahead_of_the_answers_act_in_order(game, far_gm, relay):
    with relay.stalled():
        type_keys(far_gm, "e3⏎a7⏎")
        press(far_gm, "Control+z", "a", "9", "Enter", "a", "5", "Shift+Enter")
        press(far_gm, "Shift+F", "Shift+S")
    expect(far_gm.locator("#dialog")).to_be_visible()
    assert (game["Bran"]["hp"], game["Ulf"]["hp"]) == (36, 43)


def test_an_undo_typed_ahead_of_a_refused_hit_takes_back_nothing(game, far_gm, relay):
    game.do("hit", names=["Ulf"], amount=3)
    with relay.stalled():
        press(far_gm, "a", "2", "d", "Enter", "Control+z", "a", "1", "Enter")
    expect(row(far_gm, "Bran")).to_contain_text("39 / 40")
    assert game["Ulf"]["hp"] == 43


def test_keys_typed_as_a_dialog_opens_and_closes_are_kept(game, far_gm, relay):
    with relay.stalled():
        press(far_gm, "Shift+W")
        type_keys(far_gm, "12⏎a12⏎")
    expect(row(far_gm, "Bran")).to_contain_text("28 / 40")
    assert game.status()["minutes"] == 12 * 60


def test_keys_typed_as_a_die_is_asked_for_are_kept_and_the_next_hit_waits(game, far_gm, relay):
    game.settings(gm_rolls_dice=True)
    with relay.stalled():
        type_keys(far_gm, "p2d20⏎12⏎e3⏎")
    roll(far_gm, "die 2 of", 1)
    expect(row(far_gm, "Ulf")).to_contain_text("43 / 46")
    assert game["Ogre"]["hp"] == 21


def test_keys_meant_for_a_dialog_that_never_came_hit_nobody(game, far_gm, relay):
    relay.stall()
    press(far_gm, "Shift+M")
    type_keys(far_gm, "ape⇥20⏎")
    relay.cut()
    expect(far_gm.locator("#toast")).to_contain_text("out of touch")
    relay.mend()
    type_keys(far_gm, "b1⏎")
    expect(row(far_gm, "Wren")).to_contain_text("23 / 24")
    assert [game[name]["hp"] for name in ("Bran", "Ulf", "Ogre")] == [40, 46, 34]


@pytest.mark.parametrize("seed", [1, 2])
def test_the_saved_entries_are_the_intents_on_lines_that_fail_at_random(
    game, server, open_page, phone, seed
):
    """Each amount is used once, so it tells which intent an entry came from."""
    chance, lags, names = Random(seed), Random(seed), ("Ulf", "Bran", "Wren")
    for name in names:
        game.do("set", name=name, field="max-hp", value=9000)
        game.do("set", name=name, field="hp", value=9000)
    with ExitStack() as stack:
        relays = {name: stack.enter_context(Relay(server.port)) for name in names}
        pages = {"Ulf": open_page(relays["Ulf"].link(server.links["gm_link"]), LAPTOP)}
        pages |= {n: phone(n, relays[n].link(server.links["player_link"])) for n in names[1:]}
        for name, page in pages.items():
            relays[name].lag = lambda: lags.choice([0, 0, 0.01, 0.05])
            set_clock(page, 600)
            page.evaluate(RECORD_ANSWERS)
        meant = {name: [] for name in names}
        for amount in range(1, 46):
            name = chance.choice(names)
            relay, page = relays[name], pages[name]
            chance.choice(FAULTS)(relay)
            meant[name].append(amount)
            if name == "Ulf":
                row(page, name).locator("[name=names]").dispatch_event("click")
                page.locator("#amount").fill(str(amount))
                page.locator("#hit").dispatch_event("click")
                expect(page.locator("#amount")).to_have_value("")
            else:
                take_damage(page, name, amount)
            if chance.random() < 0.3:
                page.evaluate(CANCEL_THE_LAST, amount)
            page.wait_for_timeout(chance.choice([0, 30, 200]))
        for name, page in pages.items():
            relays[name].mend()
            settled(page)
        lines = [line["text"] for entry in game.log(limit=100) for line in entry["lines"]]
        for name, page in pages.items():
            saved = [int(m[1]) for text in lines if (m := re.match(rf"{name} takes (\d+)", text))]
            cancelled, done = page.evaluate("[cancelled, done]")
            assert saved == done
            assert saved == [amount for amount in meant[name] if amount in done]
            assert not Counter(meant[name]) - Counter(saved) - Counter(cancelled)
            expect(page.locator("#screen")).to_contain_text(f"{9000 - sum(saved)} / 9000")


FAULTS = (
    *[Relay.mend] * 4,
    Relay.stall,
    lambda relay: relay.stall(requests=False),
    Relay.cut,
    lambda relay: (relay.cut(), relay.mend()),
)
RECORD_ANSWERS = """() => {
  Object.assign(window, { done: [], cancelled: [] });
  document.addEventListener("answered", ({ detail: { request, answer } }) => {
    if (answer.entry) done.push(Number(request.data.amount));
  });
}"""
CANCEL_THE_LAST = """amount => {
  const rows = [...document.querySelectorAll("#waiting p")];
  const row = rows.find((p) => p.firstChild.textContent.split(" ").includes(`${amount}`));
  if (row) cancelled.push(amount);
  row?.querySelector("button").click();
}"""
