"""How many inputs the moves of a fight take. A click is one, and so is a typed field."""

import pytest
from playwright.sync_api import expect

from tests.page.browser.hands import button, row


class Hand:
    def __init__(self):
        self.inputs = 0

    def click(self, control):
        self.inputs += 1
        control.click()

    def type(self, field, text):
        """With a keyboard, the field must have the focus already, or that is one input more."""
        self.inputs += 1
        expect(field).to_be_focused()
        field.page.keyboard.type(text)

    def tap_in(self, field, *keys):
        self.inputs += 1
        field.tap()
        for key in keys:
            field.page.locator(".pad.floating").get_by_role("button", name=key, exact=True).tap()


def lost(game, *names):
    return [game[name]["max_hp"] - game[name]["hp"] for name in names]


def test_seven_goblins_with_rolled_hit_points_take_three(game, gm):
    hand = Hand()
    hand.click(button(gm, "+ Monsters"))
    hand.type(gm.get_by_label("How many, what"), "7 goblins, 1d100 HP")
    hand.click(gm.get_by_role("button", name="Add", exact=True))
    expect(row(gm, "Goblin-11")).to_be_visible()
    assert len({game[f"Goblin-{number}"]["hp"] for number in range(5, 12)}) > 1
    assert hand.inputs == 3


def test_a_prepared_encounter_takes_two(game, gm):
    game.do("add", name="Skeleton", hp="1d8", count=3, encounter="The crypt")
    hand = Hand()
    hand.click(button(gm, "+ Monsters"))
    hand.click(gm.get_by_role("button", name="Bring in The crypt", exact=True))
    expect(row(gm, "Skeleton-3")).to_be_visible()
    expect(gm.locator("#dialog")).to_be_hidden()
    assert hand.inputs == 2


def test_four_targets_of_which_two_take_half_take_six(game, gm):
    hand = Hand()
    for label in ("Pick Bran", "Half damage for Wren", "Pick Ulf", "Half damage for Ogre"):
        hand.click(gm.get_by_label(label))
    hand.type(gm.get_by_label("Amount"), "9")
    hand.click(gm.locator("#hit"))
    expect(row(gm, "Ogre")).to_contain_text("30 / 34")
    assert lost(game, "Bran", "Wren", "Ulf", "Ogre") == [9, 4, 9, 4]
    assert hand.inputs == 6
    expect(gm.locator(".line :checked")).to_have_count(0)


def test_unpicking_a_row_takes_its_half_mark_away(game, gm):
    for label in ("Half damage for Wren", "Pick Wren", "Pick Wren"):
        gm.get_by_label(label).click()
    gm.keyboard.type("8\n")
    expect(row(gm, "Wren")).to_contain_text("16 / 24")


def test_a_blast_on_the_whole_party_with_its_saves_takes_five(game, gm):
    party = ["Bran", "Wren", "Isolde", "Ulf", "Pip"]
    game.do("set", name="party", field="rerolls", value=0)
    hand = Hand()
    hand.click(button(gm, "Pick all: The party"))
    hand.click(button(gm, "Roll or more"))
    hand.click(button(gm, "Luck (Dex)"))
    hand.type(gm.get_by_label("Damage, rolled once"), "7")
    passed = game.status()["blast"]["passed"]
    hand.click(button(gm, "Deal it"))
    expect(gm.locator("#undo")).to_contain_text("for 7")
    assert lost(game, *party) == [3 if name in passed else 7 for name in party]
    assert hand.inputs == 5


def test_a_player_heals_an_ally_with_a_spell_in_four(server, game, phone):
    game.do("hit", names=["Bran"], amount=20)
    isolde, hand = phone("Isolde"), Hand()
    hand.click(button(isolde, "Help Bran"))
    hand.click(isolde.get_by_label("Level 1 spell"))
    hand.tap_in(isolde.get_by_label("Hit points healed"), "1", "2")
    hand.click(isolde.locator("#dialog").get_by_role("button", name="Heal", exact=True))
    expect(isolde.locator("#story")).to_contain_text("Isolde heals Bran")
    assert (game["Bran"]["hp"], game["Isolde"]["abilities"]["spell-1"]["left"]) == (32, 2)
    assert hand.inputs == 4


def test_a_player_cures_an_ally_and_pays_in_the_same_entry(server, game, phone):
    game.do("afflict", name="Ulf", title="Marsh fever")
    isolde = phone("Isolde")
    button(isolde, "Help Ulf").tap()
    isolde.get_by_label("Level 2 spell").tap()
    button(isolde, "Cure Malady").tap()
    expect(isolde.locator("#story")).to_contain_text("Isolde cures Ulf")
    assert (game["Ulf"]["injuries"], game["Isolde"]["abilities"]["spell-2"]["left"]) == ([], 0)


def test_a_blast_follows_a_reroll_made_on_a_phone(server, game, gm, phone):
    wren = phone("Wren")
    game.do("save", name=["Bran", "Wren"], dice=[1, 20])
    button(gm, "Deal the damage").click()
    expect(gm.locator("#dialog")).to_contain_text("Waiting for Wren")
    gm.get_by_label("Damage, rolled once").fill("10")
    button(wren, "Accept the failure").tap()
    expect(gm.get_by_label("Half for Wren")).not_to_be_checked()
    button(gm, "Deal it").click()
    expect(row(gm, "Wren")).to_contain_text("14 / 24")
    expect(row(gm, "Bran")).to_contain_text("35 / 40")


def test_a_long_result_leaves_the_blasts_box_in_view(gm):
    gm.get_by_label("Pick all: The party").click()
    gm.get_by_label("Pick all: Monsters").click()
    button(gm, "Roll or more").click()
    button(gm, "Luck (Dex)").click()
    expect(gm.locator("#dialog #toast")).to_contain_text("more lines")
    toast = gm.locator("#toast").bounding_box()
    assert toast["y"] + toast["height"] <= gm.locator("#dialog").bounding_box()["y"]


def test_the_keys_go_back_to_the_blasts_box_after_an_answer(game, gm):
    game.do("save", name=["Bran", "Wren"], dice=[1, 20])
    button(gm, "Deal the damage").click()
    gm.locator("#dialog").get_by_role("button", name="Accept the failure").click()
    expect(gm.get_by_label("Damage, rolled once")).to_be_focused()


def test_a_blast_outlasts_a_scratch_and_comes_back_with_an_undo(server, game, gm):
    game.do("save", name=["Bran", "Wren"], dice=[1, 1])
    button(gm, "Deal the damage").click()
    gm.get_by_label("Damage, rolled once").fill("20")
    game.do("hit", names=["Wren"], amount=1)
    expect(row(gm, "Wren")).to_contain_text("23 / 24")
    button(gm, "Deal it").click()
    expect(row(gm, "Bran")).to_contain_text("30 / 40")
    gm.locator("#undo").click()
    button(gm, "Deal the damage").click()
    expect(gm.get_by_label("Half for Bran")).to_be_checked()


@pytest.mark.parametrize("where", ["dialog", "bar"])
def test_dealing_a_blast_before_a_reroll_asks_first(server, game, gm, phone, where):
    wren, questions = phone("Wren"), []
    game.do("save", name=["Bran", "Wren"], dice=[1, 20])
    expect(button(wren, "Accept the failure")).to_be_visible()
    expect(button(gm, "Deal the damage")).to_be_visible()
    if where == "dialog":
        button(gm, "Deal the damage").click()
        expect(button(gm, "Deal it without waiting")).to_be_visible()
    else:
        gm.get_by_label("Pick Bran").click()
        gm.get_by_label("Pick Wren").click()

    def answer(question):
        questions.append(question.message)
        question.accept() if len(questions) > 1 else question.dismiss()

    gm.on("dialog", answer)
    gm.keyboard.type("1\n0\n")
    expect(row(gm, "Wren")).to_contain_text("14 / 24")
    assert ["Wren" in question for question in questions] == [True, True]
    expect(button(wren, "Accept the failure")).to_be_hidden()


def test_an_encounter_is_written_edited_found_and_brought_in_hidden(game, gm):
    game.do("add", name="Rat", hp=1, encounter="The cellar")
    button(gm, "+ Monsters").click()
    button(gm, "Prepare an encounter").click()
    gm.get_by_label("Title", exact=True).fill("The crypt")
    first = gm.get_by_role("group", name="Kind 1")
    for label, text in [("How many", "2"), ("Monster", "Wight"), ("HP each", "4d1")]:
        first.get_by_label(label).fill(text)
    button(gm.locator("#dialog"), "Save").click()
    button(gm, "Edit The crypt").click()
    first.get_by_label("Remind me").fill("it howls")
    button(gm.locator("#dialog"), "Save").click()
    gm.get_by_label("Hidden from the players").check()
    gm.get_by_label("Search by title").fill("wight")
    expect(gm.locator("#encounters li")).to_have_count(1)
    button(gm, "Bring in The crypt").click()
    expect(row(gm, "Wight-2")).to_contain_text("Hidden")
    game.do("hit", names=["Wight-1"], amount=2)
    expect(gm.locator("#owed")).to_contain_text("it howls")


def test_a_pack_is_hidden_and_a_party_levelled_as_one_entry_each(game, gm):
    button(gm, "Pick all: Monsters").click()
    button(gm, "Roll or more").click()
    button(gm, "Hide").click()
    expect(gm.locator(".foes .hidden")).to_have_count(6)
    button(gm, "Pick all: The party").click()
    button(gm, "Roll or more").click()
    gm.get_by_label("A new level raises").fill("5")
    button(gm, "Go up a level").click()
    expect(row(gm, "Pip")).to_contain_text("14 / 14")
    assert [entry["command"] for entry in game.log(2)] == ["set", "level-up"]


def test_luck_is_drained_and_an_affliction_says_what_cures_it(game, gm):
    def harm():
        button(gm, "Open Bran").click()
        button(gm, "Injure, afflict or drain").click()

    harm()
    gm.get_by_label("What is drained").select_option("luck")
    gm.get_by_label("Points").fill("3")
    gm.get_by_role("button", name="Drain", exact=True).click()
    expect(gm.locator("#dialog")).to_be_hidden()
    harm()
    gm.get_by_label("Called").fill("Rot")
    gm.get_by_label("Regenerate").check()
    gm.get_by_role("button", name="Afflict", exact=True).click()
    expect(row(gm, "Bran")).to_contain_text("Rot")
    assert game["Bran"]["luck"] == 9
    assert game["Bran"]["injuries"][0]["cures"] == ["malady", "regenerate", "fiat"]
