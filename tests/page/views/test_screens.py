"""What the GM's screen and the phones show."""

import pytest

from sawbones.access import GM
from sawbones.page.views.forms import command_from_form
from tests.page.views.seeing import dialog, parts, player, screen


def stages(table, actor=GM):
    return screen(table, actor, "stages")


def press(table, seen, label, actor=GM):
    table.campaign.do(command_from_form(seen.command(label)), actor=actor)


def test_a_hit_changes_only_its_row_the_log_and_undo(table):
    before = parts(table.hit("Ogre", 1))
    after = parts(table.hit("Bran", 1))
    changed = {key for key in after if after[key] != before.get(key)}
    assert changed == {"row-1", f"entry-{table.result.entry.id}", "log", "history"}


def test_rows_show_spells_abilities_and_a_monsters_affliction(table):
    table.spend("Isolde", "spell-1").afflict("Ogre", "Blinded")
    assert "Level 1 spells 2/3, level 2 spells 1/1" in screen(table, part="party").text
    assert "Blinded" in screen(table, part="monsters").text


def test_a_monsters_reminder_is_put_before_the_gm_alone(table):
    table.set("Ogre", "when-staggered", "it hurls a table")
    assert "hurls" not in screen(table, part="monsters").text
    table.hit("Ogre", 17)
    assert "it hurls a table" in screen(table, part="owed").text
    assert "hurls" not in screen(table, player(table, "Bran")).html
    table.hit("Bran", 1).hit("Bran", 1).hit("Bran", 1)
    assert screen(table, part="owed").text.endswith("Nothing needs you.")
    assert "When Staggered: it hurls a table" in screen(table, part="monsters").text


def test_prepared_encounters_are_on_no_screen(table):
    table.add("Dragon", 150, encounter="Lair")
    assert "Dragon" not in screen(table, player(table, "Bran")).html
    assert "Dragon" not in screen(table, part="monsters").html


def test_the_fallen_are_one_card_without_odds_until_there_is_a_choice(table):
    table.hit(["Bran", "Wren"], 99)
    owed = screen(table, part="owed")
    assert "Needs you · 1 Bran and Wren have fallen." in owed.text
    assert "data-odds" not in owed.html
    assert 'data-odds="death:Wren"' in screen(table.end_fight(), part="owed").html


def test_the_screens_follow_a_house_rule_and_a_renamed_row(table):
    table.house_rules('magic_wakes_the_down = true\n[injuries.wound]\nname = "Grave Rot"')
    table.injure("Ulf", "Grave Rot").hit("Wren", 99)
    ulf = player(table, "Ulf")
    for seen in (screen(table), screen(table, ulf), dialog(table, "odds?name=Ulf")):
        assert "Pestilent" not in seen.text.partition("The story")[0] + seen.hints
    assert "Only healing magic can help" in screen(table, part="owed").text
    assert "Hit points healed" in dialog(table, "help?name=Wren", ulf).text


def test_picks_wait_for_the_fight_and_cannot_be_given_up_by_a_slip(table):
    table.hit("Bran", 30).end_fight().short_rest("Bran", successes=2).hit("Ogre", 1)
    for seen in (screen(table, part="owed"), screen(table, player(table, "Bran"), "waiting-cards")):
        assert not seen.buttons
        assert "data-odds" not in seen.html
    assert "wait" in screen(table, player(table, "Bran")).text
    assert "Recover hit points" in screen(table.end_fight(), part="owed").buttons


def test_what_waits_for_one_of_two_characters_stands_above_both(table):
    table.hit("Pip", 3).end_fight().call_rest()
    html = screen(table, player(table, "Bran", "Pip")).html
    assert html.index("Pip is called to a short rest") < html.index("<h2>Bran")


def test_a_player_who_is_up_aids_a_dying_ally_in_one_tap(table):
    table.drop("Wren").examine("Wren", dice=[1])
    bran = player(table, "Bran")
    press(table, screen(table, bran), "Bran gives aid", bran)
    assert table["Wren"].state == "up"
    assert "Bran aids Wren" in screen(table).text


def test_the_fallen_are_offered_no_way_to_help(table):
    table.hit("Bran", 5).hit("Wren", 99)
    assert "Help Bran" in screen(table, player(table, "Ulf")).buttons
    assert "Help Bran" not in screen(table, player(table, "Wren")).buttons


def test_a_dead_pcs_player_reads_the_cause_and_is_offered_the_hireling(table):
    seen = screen(table.kill("Wren"), player(table, "Wren"), "self-2")
    assert seen.text.startswith(table.text)
    assert seen.buttons["Play on as Pip"]["data-to"] == "take-over"


def test_a_death_after_a_passed_check_shows_its_cause_and_no_die(table):
    table.drop("Wren").examine("Wren", dice=[4]).kill("Wren")
    first, second = stages(table).html.split("</dialog>")[:2]
    assert "Rolled 4" in first
    assert "Mostly Dead" in first
    assert "All Dead" in second
    assert "needs" not in second


def test_a_waiting_check_gives_way_to_its_own_verdict(table):
    table.hit(["Bran", "Wren"], 99).end_fight().examine("Wren", dice=[19]).examine("Bran", dice=[2])
    assert [s["data-verdict"] for s in stages(table).each("dialog")] == ["waiting", "dying"]
    assert "Accept death" in stages(table, player(table, "Wren")).buttons
    assert "Accept death" not in stages(table, player(table, "Bran")).buttons
    table.choose("Wren", "accept")
    assert [s["aria-label"] for s in stages(table).each("dialog")] == [
        "Bran: Mostly Dead",
        "Wren: All Dead",
    ]
    assert "Rolled 19" in stages(table).hints


def test_another_question_is_not_shown_as_a_death_check(table):
    table.injure("Wren", "Damaged Weapon").hit("Wren", 99)
    assert stages(table).each("dialog") == []


def test_an_undone_check_has_no_verdict(table):
    table.drop("Wren").examine("Wren", dice=[4]).undo()
    assert stages(table).each("dialog") == []


def test_a_long_rest_tells_a_death_first_and_each_line_under_its_day(table):
    table.hit("Bran", 5).end_fight().injure("Pip", 14, dice=[1])
    table.long_rest(days=4, dice=[3, 1, 10])
    entry = screen(table, part=f"entry-{table.result.entry.id}").text
    assert entry.startswith("Day 3 Pip ")
    assert entry.index("Day 1 ") < entry.index("Day 2 ")


def test_months_of_downtime_are_a_few_lines_with_the_rest_on_request(table):
    table.hit("party", 8).end_fight().long_rest(days=60)
    entry = screen(table, part=f"entry-{table.result.entry.id}")
    assert len(entry.each("p")) <= 12
    assert "unfold" in entry.buttons["Day by day"]["data-dialog"]


@pytest.mark.parametrize(
    ("play", "named"),
    [
        (lambda table: table.remove(["Ogre", "Lurker", "Pip"]), ["Ogre", "Lurker", "Pip"]),
        (lambda table: table.wait(1, "days"), ["1 day"]),
    ],
)
def test_undo_names_the_whole_entry(table, play, named):
    history = screen(play(table), part="history").text
    assert all(name in history for name in named)


def test_the_timeline_has_a_key_to_what_it_draws(table):
    table.injure("Ulf", 6).injure("Isolde", 14, dice=[1])
    text = screen(table, part="timeline").text
    assert text.endswith("a wound, with ▼ for each drain mends only with rest")


def test_an_empty_campaign_offers_the_sample_party(table):
    table.remove([c.name for c in table.party.characters])
    seen = screen(table)
    assert seen.buttons["Try the sample party"]["data-to"] == "sample"
    assert "Undo" in seen.buttons


def test_a_blast_is_offered_until_it_is_dealt_and_again_after_an_undo(table):
    table.save(["Bran", "Wren"], dice=[1, 1]).hit("Bran", 1).heal("Bran", 1)
    assert "Deal the damage" in screen(table).buttons
    assert "Deal the damage" not in screen(table.hit(["Bran", "Wren"], 8)).buttons
    assert "Deal the damage" in screen(table.undo()).buttons


def test_clearing_the_monsters_asks_only_if_some_are_hidden(table):
    assert "Lurker" in screen(table).buttons["Clear them"]["data-confirm"]
    assert "data-confirm" not in screen(table.remove("Lurker")).buttons["Clear them"]


def test_of_timers_due_together_a_phone_shows_its_own(table):
    def timer(name):
        return screen(table, player(table, name), "clock").text

    table.end_fight().short_rest("Bran", successes=0).short_rest("Wren", successes=0)
    assert "Wren's" in timer("Wren")
    assert "Bran's" in timer("Bran")
    table.injure("Ulf", 14, dice=[1])
    assert "Ulf's wound drains" in timer("Wren")


def test_no_damage_dismisses_a_blast_from_its_card_or_its_dialog(table):
    table.save(["Bran", "Wren"], dice=[1, 1])
    assert dialog(table, "blast").command("No damage") == screen(table).command("No damage")
    press(table, screen(table), "No damage")
    assert "Deal the damage" not in screen(table).buttons


@pytest.fixture
def picks_in_a_fight(table):
    table.hit("Bran", 9).end_fight().short_rest("Bran", dice=[1, 1, 1])
    return table.hit("Pip", 99)


def test_picks_that_wait_for_a_fight_need_nobody(picks_in_a_fight):
    table, phone = picks_in_a_fight, player(picks_in_a_fight, "Bran", "Wren")
    assert screen(table, phone, "tabs").text == "Bran 31 HP Wren 24 HP"
    assert "picks" not in screen(table, part="owed").text
    assert screen(table.end_fight(), phone, "tabs").text == "Bran needs you Wren 24 HP"


def test_help_is_offered_only_from_one_who_is_free_to_give_it(picks_in_a_fight):
    table = picks_in_a_fight.end_fight().examine("Pip", dice=[1])
    assert not {"Bran gives aid", "Help Pip"} & screen(table, player(table, "Bran")).buttons.keys()
    both = player(table, "Bran", "Wren")
    press(table, screen(table, both), "Wren gives aid", both)
    assert table["Pip"].state == "up"


def test_one_of_a_phones_two_characters_helps_the_other(table):
    both = player(table, "Bran", "Pip")
    assert "Help from Bran" not in screen(table, both).buttons
    path = screen(table.hit("Pip", 3), both).buttons["Help from Bran"]["data-dialog"]
    assert dialog(table, path, both).text.startswith("Bran helps Pip")
    assert "Help from Pip" not in screen(table, both).buttons


def test_a_dying_ally_comes_before_a_rests_picks(picks_in_a_fight):
    table = picks_in_a_fight.end_fight().examine("Pip", dice=[1])
    owed = screen(table, part="owed").text
    assert owed.index("Give aid") < owed.index("Recover hit points")
    waiting = screen(table, player(table, "Bran"), "waiting-cards").text
    assert waiting.startswith("Pip is dying. Bran can help once the choice below is made.")


def test_a_row_says_once_that_someone_is_away(table):
    table.leave("Wren").leave("Ulf", resting=True, inn=True)
    party = screen(table, part="party").text
    assert party.lower().count("away") == 2
    assert "Resting at an inn" in party


def test_a_fight_says_that_it_calls_a_rest_off(table):
    assert "called off" not in table.hit("Wren", 9).text
    table.end_fight().call_rest().hit("Ogre", 1)
    assert "A fight begins, and the short rest is called off." in table.text
    assert "A fight is on" in dialog(table, "short-rest?name=Wren", player(table, "Wren")).text


def test_ending_a_fight_asks_first_if_saves_wait_for_their_damage(table):
    ways = ("End the fight", "End it as trivial")
    assert not any("data-confirm" in screen(table.hit("Ogre", 1)).buttons[way] for way in ways)
    seen = screen(table.save(["Bran", "Ulf"], dice=[1, 1]))
    assert all("wait for their damage" in seen.buttons[way]["data-confirm"] for way in ways)


def test_the_partys_rest_says_who_is_left_out_and_why(table):
    table.hit(["Bran", "Wren"], 9).end_fight().save("Wren", dice=[20])
    assert "Wren owes a choice. Answer it first." in dialog(table, "party-rest").text


def test_a_reminder_ends_with_its_fight(table):
    table.add("Troll", 10, monster=True, when_staggered="It roars.").hit("Troll", 6)
    assert "It roars." in screen(table, part="owed").text
    assert "It roars." not in screen(table.end_fight(), part="owed").text
