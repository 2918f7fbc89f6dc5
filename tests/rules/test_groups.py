import pytest

from sawbones import BadInput, Refused, commands, events
from tests.rules.moments import refused, the, told


@pytest.fixture
def party(table):
    table.add("Bran", 40, rerolls=0).add("Wren", 40, rerolls=1).add("Ulf", 40, rerolls=0)
    return table.add("Goblin", 7, monster=True, count=2)


def hp(table):
    return [character.hp for character in table.status.characters]


def test_a_group_rolls_in_roster_order_as_one_entry(party):
    party.check(["Ulf", "Bran"], "dex", dice=[1, 20])
    assert [(t.who, t.success) for t in told(party, events.Tested)] == [
        ("Bran", True),
        ("Ulf", False),
    ]
    assert party.result.entry.id == 5


def test_the_fallen_and_the_away_make_no_save_with_the_party(party):
    party.leave("Ulf").hit("Bran", 40).save("party", dice=[1])
    assert the(party, events.Tested).who == "Wren"


def test_a_blast_follows_the_rerolls_and_ends_with_its_damage(party):
    blast = party.save("party", "dex", dice=[3, 19, 19]).status.blast
    assert (blast.names, blast.passed, blast.waiting) == (
        ["Bran", "Wren", "Ulf"],
        ["Bran"],
        ["Wren"],
    )
    blast = party.choose("Wren", "reroll", dice=[2]).hit("Goblin-1", 1).status.blast
    assert (blast.passed, blast.waiting) == (["Bran", "Wren"], [])
    party.hit(blast.names, "3d6", half=blast.passed, dice=[6, 5, 4])
    assert (hp(party)[:3], party.status.blast) == ([33, 33, 25], None)
    assert "Bran takes 7 damage, half of 15 (3d6: 6, 5, 4 typed): 40 → 33 of 40." in party.text


def test_only_a_target_takes_half(party):
    with pytest.raises(BadInput, match="Hit Wren too"):
        party.hit("Bran", 5, half="Wren")
    assert hp(party.hit(["Bran", "goblins"], 5, half="goblins")) == [35, 40, 40, 5, 5]


def test_half_of_one_point_hurts_no_ribs(party):
    party.injure("Bran", 6, dice=[1, 1, 1]).hit("Bran", 1, half="Bran")
    assert not told(party, events.Tested)


def test_a_pack_is_hidden_killed_and_revived_and_a_party_levels_up(party):
    assert [c.hidden for c in party.set("goblins", "hidden", True).status.characters[3:]] == [
        True
    ] * 2
    assert hp(party.kill("goblins"))[3:] == [0, 0]
    assert hp(party.revive("goblins").level_up("party", "1d6", dice=[1, 2, 3])) == [
        41,
        42,
        43,
        1,
        1,
    ]


@pytest.mark.parametrize(("modifier", "needs"), [(-3, 7), (2, 12), (30, 19), (-30, 0)])
def test_a_modifier_moves_the_number_needed(party, modifier, needs):
    party.check("Bran", "str", modifier=modifier, dice=[10])
    assert f"needs {needs} or less (Str 10, {modifier:+} modifier" in party.text


def test_a_modified_save_is_rerolled_against_the_same_number(party):
    party.save("Wren", modifier=-4, dice=[8]).choose("Wren", "reroll", dice=[8])
    assert (the(party, events.Tested).test.target, the(party, events.Tested).success) == (7, False)


def test_luck_is_drained_to_no_less_than_nothing(party):
    assert party.drain("party", "luck", "1d4", dice=[2])["Ulf"].luck == 9
    assert party.drain("Ulf", "luck", 50)["Ulf"].luck == 0


def test_a_reminder_comes_when_they_become_staggered_and_only_then(party):
    assert not told(party.set("Bran", "when-staggered", "Rage!").hit("Bran", 19), events.Reminder)
    assert the(party.hit("Bran", 1), events.Reminder).text == "Rage!"
    assert not told(party.hit("Bran", 1), events.Reminder)


def test_a_group_leaves_out_the_down_but_not_one_who_owes_a_choice(party):
    assert hp(party.hit("party", 9).hit("Wren", 40).heal("party", 3))[:3] == [34, 0, 34]
    with refused("choose", "Ulf"):
        party.injure("Ulf", 9).heal("party", 3)


def test_half_for_those_who_passed_is_one_word_and_is_warned_of_if_left_out(party):
    party.save("party", "dex", dice=[3, 19, 19])
    warned = party.campaign.warnings(commands.Hit("party", 8))
    assert [(c.kind, c.name) for c in warned] == [("passed", "Bran"), ("save-open", "Wren")]
    party.choose("Wren", "accept")
    assert party.campaign.warnings(commands.Hit("party", 8, half="passed")) == []
    assert hp(party.hit("party", 8, half="passed"))[:3] == [36, 32, 32]


@pytest.mark.parametrize("name", ["Bran", "Wren", "Ulf"])
def test_another_blow_on_one_saver_leaves_the_blast_waiting(party, name):
    blast = party.save("party", "dex", dice=[3, 19, 19]).status.blast
    assert party.campaign.warnings(commands.Hit([name, "Goblin-1"], 1)) == []
    assert party.hit([name, "Goblin-1"], 1).status.blast == blast


def test_a_blast_can_be_dealt_to_one_at_a_time(party):
    party.save(["Bran", "Ulf"], "dex", dice=[3, 3])
    assert party.hit("Bran", 8, half="Bran").status.blast.names == ["Ulf"]
    assert [c.kind for c in party.campaign.warnings(commands.Hit("Ulf", 8))] == ["passed"]
    assert party.hit("Ulf", 8).status.blast is None


def test_a_hit_on_two_savers_ends_the_blast_even_if_one_falls(party):
    party.save("party", "dex", dice=[3, 19, 19]).hit(["Bran", "Ulf"], 40, half="Bran")
    assert party.status.blast is None


def test_dealing_a_blast_closes_its_open_rerolls_and_undo_opens_them(party):
    blast = party.save("party", "dex", dice=[3, 19, 19]).status.blast
    party.hit("party", 8, half="passed")
    assert (party["Wren"].pending, party["Wren"].rerolls) == (None, 1)
    assert "Wren accepts the failed Luck (Dex) save." in party.text
    assert party.undo().status.blast == blast


def test_dealing_a_blast_leaves_the_reroll_of_another_roll_open(party):
    party.save("party", "dex", dice=[3, 19, 19]).choose("Wren", "accept")
    party.check("Wren", "str", skilled=True, dice=[20])
    assert party.status.blast.waiting == []
    assert party.hit("party", 8, half="passed")["Wren"].pending.kind == "check"


def test_saves_with_no_damage_are_dismissed_once_and_keep_their_rerolls(party):
    party.save("party", "dex", dice=[3, 19, 19]).no_damage()
    assert (party.status.blast, party["Wren"].pending.kind) == (None, "Luck save")
    with pytest.raises(Refused, match="nothing to dismiss"):
        party.no_damage()


@pytest.mark.parametrize("dice", [[], [1, 1, 1]], ids=["called", "rolled"])
def test_a_called_rest_is_titled_by_who_takes_it(party, dice):
    party.hit("Ulf", 9).end_fight().call_rest(roll=bool(dice), dice=dice)
    assert party.result.entry.title == "A short rest for Ulf"


def test_a_save_of_ones_own_leaves_ones_part_in_the_blast_alone(party):
    blast = party.save("party", dice=[3, 19, 19]).choose("Wren", "accept").status.blast
    assert party.save("Bran", dice=[20]).save("Wren", dice=[20]).status.blast == blast
    assert party.choose("Wren", "reroll", dice=[1]).status.blast == blast
