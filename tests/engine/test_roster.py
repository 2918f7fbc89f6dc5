import pytest

from sawbones import BadInput, State, events, limits
from sawbones.model.commands import Add, Recruit
from tests.rules.moments import give, refused, the


def names(table):
    return [character.name for character in table.status.characters]


def test_a_new_character_is_level_1_with_every_attribute_10(table):
    bran = table.add("Bran", hp=40)["Bran"]
    assert (bran.kind, bran.state, bran.level, bran.hp, bran.max_hp) == ("pc", State.UP, 1, 40, 40)
    assert bran.attributes == dict.fromkeys(["str", "dex", "con", "int", "perc", "will", "cha"], 10)
    assert the(table, events.Joined) == events.Joined(40, 40, 1, 11, 1, who="Bran")


@pytest.mark.parametrize(("level", "luck"), [(0, 10), (1, 11), (2, 11), (3, 12), (12, 16)])
def test_luck_is_10_plus_half_the_level_and_rerolls_one_per_level(table, level, luck):
    bran = table.add("Bran", hp=40, level=level)["Bran"]
    assert (bran.luck, bran.max_luck, bran.rerolls, bran.max_rerolls) == (luck, luck, level, level)


@pytest.mark.parametrize(("flag", "kind"), [("hireling", "pc"), ("monster", "monster")])
def test_hirelings_and_monsters_have_no_reroll_dice(table, flag, kind):
    pip = table.add("Pip", hp=4, level=3, **{flag: True})["Pip"]
    assert (pip.max_rerolls, pip.kind, pip.hireling) == (0, kind, flag == "hireling")


def test_both_maximums_can_be_given(table):
    pip = table.add("Pip", hp=4, hireling=True, luck=0, rerolls=2)["Pip"]
    assert (pip.max_luck, pip.max_rerolls) == (0, 2)


def test_abilities_come_first_then_spells_by_level_and_none_without_uses(table):
    table.add("Ash", hp=9, abilities={"Sense": 2, "Unlearned": 0}, spells={2: 1, 1: 3})
    assert [(name, uses.left, uses.max) for name, uses in table["Ash"].abilities.items()] == [
        ("Sense", 2, 2),
        ("spell-1", 3, 3),
        ("spell-2", 1, 1),
    ]


def test_several_monsters_are_numbered_from_1_and_more_number_on(table):
    table.add("Goblin", hp=5, monster=True, hidden=True, count=2)
    table.add("Goblin", hp=5, monster=True, more=True)
    assert names(table) == ["Goblin-1", "Goblin-2", "Goblin-3"]
    assert [goblin.hidden for goblin in table.status.characters] == [True, True, False]


def test_a_lone_monster_counts_as_the_first(table):
    table.add("Ogre", hp=5, monster=True, more=True).add("Ogre", hp=5, monster=True, more=True)
    assert names(table) == ["Ogre", "Ogre-2"]


@pytest.mark.parametrize(
    ("name", "fields", "way_on"),
    [
        ("ÉOWYN", {}, "Pick another"),
        ("Rat", {"count": 2}, "is taken"),
        ("-x", {}, "letter or digit"),
        ("Ash", {"hidden": True}, "Only a monster"),
        ("Ash", {"monster": True, "hireling": True}, "not both"),
        ("Ash", {"abilities": {"Ward": 1, "Rage": 1, "rage": 2}}, "'rage' is given twice"),
        ("Ash", {"abilities": {"Spell 1": 1}, "spells": {1: 2}}, "twice"),
        ("Ash", {"abilities": {"a;b": 1}}, "semicolon"),
        *[
            ("Ash", {"abilities": {word: 1}}, "Rename")
            for word in ("hp", "Luck", "done", "Reroll die", "max-rage", "injury-1", "rest-3")
        ],
    ],
)
def test_a_sheet_that_makes_no_sense_is_refused(table, name, fields, way_on):
    table.add("Eowyn", hp=9).add("Rat-2", hp=1, monster=True)
    with pytest.raises(BadInput, match=way_on):
        table.add(name, hp=9, **fields)
    assert names(table) == ["Eowyn", "Rat-2"]


def test_characters_and_abilities_have_limits(table, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 3)
    monkeypatch.setattr(limits, "ABILITIES", 2)
    with pytest.raises(BadInput, match="Give fewer"):
        table.add("Ash", hp=9, spells={1: 1, 2: 1, 3: 1})
    table.add("Ash", hp=9, spells={1: 1, 2: 1}).add("Rat", hp=1, count=2)
    with pytest.raises(BadInput, match="Add fewer"):
        table.add("Bran", hp=9)


@pytest.mark.parametrize(("typed", "meant"), [("ann", "Ann"), ("ANNA", "Annabel"), ("eo", "Éowyn")])
def test_an_exact_name_wins_and_then_a_unique_start(table, typed, meant):
    table.add("Annabel", hp=9).add("Ann", hp=9).add("Éowyn", hp=9).hit(typed, 1)
    assert the(table, events.Damaged).who == meant


@pytest.mark.parametrize("typed", ["an", "Zed"])
def test_an_ambiguous_or_unknown_name_is_told_the_candidates(table, typed):
    with pytest.raises(BadInput, match="Annabel or Ann"):
        table.add("Annabel", hp=9).add("Ann", hp=9).hit(typed, 1)


def test_an_empty_roster_points_to_add(table):
    with pytest.raises(BadInput, match="Add a character"):
        table.hit("Bran", 1)


def recruit(table, *recruits):
    return getattr(table, "import")(list(recruits))


def test_an_imported_character_keeps_what_stands_below_the_maximums(table):
    sheet = Add("Bran", 40, level=4, str=15, abilities={"Rage": 3})
    current = {"hp": 6, "luck": 9, "rerolls": 4, "str": 11, "dex": 9, "Rage": 1}
    bran = recruit(table, Recruit(sheet, current), Recruit(Add("Wren", 12), {"hp": 0}))["Bran"]
    assert (bran.hp, bran.max_hp, bran.luck, bran.max_luck, bran.rerolls) == (6, 40, 9, 12, 4)
    assert (bran.attributes["str"], bran.attributes["dex"], bran.abilities["Rage"].left) == (
        11,
        9,
        1,
    )
    assert (bran.state, table["Wren"].state) == (State.UP, State.DOWN)


@pytest.mark.parametrize(
    ("second", "reason"),
    [
        (Recruit(Add("Wren", 12), {"hp": 13}), "maximum of 12"),
        (Recruit(Add("Wren", 12), {"Rage": 1}), "maximum of 0"),
        (Recruit(Add("bran", 12)), "taken"),
    ],
)
def test_one_bad_recruit_refuses_the_whole_import(table, second, reason):
    with pytest.raises(BadInput, match=reason):
        recruit(table, Recruit(Add("Bran", 40)), second)
    assert names(table) == []


@pytest.mark.parametrize(
    ("level", "hireling", "luck", "rerolls"), [(4, False, 1, 1), (3, False, 0, 1), (4, True, 1, 0)]
)
def test_a_level_raises_current_and_maximum_alike(table, level, hireling, luck, rerolls):
    table.add("Bran", hp=40, level=level, hireling=hireling, luck=14, rerolls=6)
    bran = table.edit("Bran", {"hp": 9, "luck": 5, "rerolls": 2}).level_up("Bran", 7)["Bran"]
    assert (bran.level, bran.hp, bran.max_hp) == (level + 1, 16, 47)
    assert (bran.luck, bran.max_luck) == (5 + luck, 14 + luck)
    assert (bran.rerolls, bran.max_rerolls) == (2 + rerolls, 6 + rerolls)


def test_a_level_leaves_a_wounds_drain_in_place(table):
    give(table.add("Bran", hp=40), "Bran", 14).level_up("Bran", 7)
    assert (table["Bran"].max_hp, table["Bran"].base_hp) == (45, 47)


@pytest.mark.parametrize(("level", "hp"), [(limits.SCORE - 1, 9), (1, limits.NUMBER - 1)])
def test_levels_and_hit_points_have_limits(table, level, hp):
    table.add("Bran", hp=hp, level=level).level_up("Bran", 1)
    with pytest.raises(BadInput, match="stop at"):
        table.level_up("Bran", 1)


def test_those_left_resting_together_share_a_roll_and_rejoin_mid_rest(table):
    table.add("Bran", hp=40).add("Wren", hp=12).leave(["Bran", "Wren"], inn=True, dice=[3])
    assert (table["Wren"].away, table["Wren"].left_resting) == (True, "inn")
    bran = table.rejoin("Bran")["Bran"]
    assert (bran.away, bran.left_resting, bran.long_rest_days_left) == (False, None, 3)


def test_nobody_is_left_resting_in_a_fight_or_while_down(table):
    table.add("Wren", hp=12).hit("Wren", 12)
    with refused("end-fight"):
        table.leave("Wren", resting=True)
    with refused(match="must be up"):
        table.end_fight().leave("Wren", resting=True)


def test_the_removed_are_gone_and_their_names_free(table):
    table.add("Bran", hp=40).add("Wren", hp=12).add("Ash", hp=9).remove(["Bran"])
    assert the(table, events.Removed).who == "Bran"
    assert names(table.remove(["Ash", "Wren"]).add("Bran", hp=5)) == ["Bran"]
