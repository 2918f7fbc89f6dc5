import pytest

from sawbones.access import WATCHER


@pytest.fixture(autouse=True)
def _party(table):
    table.add("Bran", 40, level=4, con=13, cha=9).add("Ogre", 30, monster=True)


def for_players(table):
    return [entry.text for entry in table.campaign.log(actor=WATCHER)]


def test_a_check_says_why_it_is_at_disadvantage(table):
    table.injure("Bran", 7).check("Bran", "cha", skilled=True, dice=[3, 10])
    assert table.text == (
        "Bran's Cha check at disadvantage (Nasty Scar) needs 10 or less (Cha 9, +1 skill);"
        " d20: 3, 10 typed, keeps 10. Success."
    )


def test_a_luck_save_shows_its_sum_and_its_cost(table):
    assert table.save("Bran", "con", dice=[13]).text == (
        "Bran's Luck (Con) save needs 13 or less (Luck 12, +1 Con); d20: 13 typed. Success.\n"
        "Bran spends 1 Luck: 12 → 11 of 12."
    )


def test_an_injury_shows_every_roll_and_what_it_does(table):
    told = table.injure("Bran", dice=[8, 6, 4]).text
    assert "(serious madness): passes in 4 days (severity d6: 6 typed; days 1d10: 4 typed)" in told


def test_months_of_downtime_are_a_line_for_each_with_the_detail_apart(table):
    table.add("Wren", 9).hit("Bran", 30, hazard=True).injure("Wren", 15, dice=[6])
    table.loose = True
    entry = table.long_rest(days=60, dice=[6, 4, 6, 4, 6, 4, *[6] * 7]).result.entry
    assert [line.text for line in entry.lines] == [
        "Wren is rid of Sprained Ankle, by rest.",
        "Bran has finished 10 long rests: HP 10 → 40 of 40.",
        "Wren has finished 10 long rests.",
        "After 60 days, it is day 61 at 00:00.",
    ]
    assert entry.details[-1].text.startswith("9 long rests follow one another for Bran and Wren")
    assert sum(line.kind == "Recovered" for line in entry.details) == 2


def test_players_read_of_a_monster_without_its_numbers(table):
    table.hit("Ogre", 15).set("Ogre", "hp", 14)
    assert for_players(table)[1:] == [
        "Ogre appears.",
        "A fight begins.\nOgre is hit. Now Staggered!",
    ]


def test_what_a_monster_did_in_hiding_stays_secret_once_it_shows(table):
    table.add("Lurker", 9, monster=True, hidden=True).hit("Lurker", 1, hazard=True)
    table.set("Lurker", "hidden", False)
    assert for_players(table)[2:] == ["Lurker appears."]


def test_a_monster_that_is_hidden_late_stays_out_of_the_log_after_it_has_gone(table):
    table.set("Ogre", "hidden", True).remove("Ogre")
    assert "Ogre" not in "".join(for_players(table))


@pytest.mark.parametrize(
    "slip",
    [
        lambda table: table.add("Dragon", 150),
        lambda table: table.afflict("Bran", "Dragon pox"),
        lambda table: table.injure("Bran", 7, note="Dragon"),
    ],
)
def test_what_is_undone_leaves_the_players_log(table, slip):
    before = for_players(table)
    assert for_players(slip(table).undo()) == [*before, "The GM took something back."]
    assert "Dragon" in "".join(for_players(table.redo()))
    assert "Dragon" not in "".join(for_players(table.undo()))


def test_players_do_not_hear_of_the_undo_of_a_secret(table):
    before = for_players(table)
    assert for_players(table.set("Ogre", "gm-note", "a coward").undo().redo()) == before


@pytest.mark.parametrize(
    "then",
    [
        lambda table: table.set("Ogre", "name", "Shape").set("Shape", "hidden", False),
        lambda table: table.remove("Ogre"),
        lambda table: table.kill("Ogre").end_fight(),
    ],
)
def test_a_hidden_monsters_old_lines_never_return(table, then):
    then(table.hit("Ogre", 20).set("Ogre", "hidden", True))
    assert "Ogre" not in "".join(for_players(table))
    assert not table.campaign.log(before=4, kinds=["MonsterDamaged"], actor=WATCHER)


def test_undoing_the_hiding_brings_the_lines_back(table):
    before = for_players(table.hit("Ogre", 20))
    assert for_players(table.set("Ogre", "hidden", True).undo()) == before


def test_undoing_a_reveal_hides_what_followed_it(table):
    table.add("Lurker", 9, monster=True, hidden=True).set("Lurker", "hidden", False)
    table.hit("Lurker", 9).end_fight().undo(4)
    assert "Lurker" not in "".join(for_players(table))


def test_nothing_of_preparing_or_of_a_monsters_reminder_reaches_players(table):
    before = for_players(table)
    table.add("Wight", "2d8", count="1d2", when_staggered="It shrieks", encounter="Crypt")
    assert for_players(table) == before
    table.encounter("Crypt", dice=[1, 4, 4]).afflict("Wight", "Blinded").hit("Wight", 5)
    assert "Wight is Staggered: It shrieks" in table.text
    table.heal("Wight", 1, by="Bran")
    seen = repr((table.campaign.log(actor=WATCHER), table.campaign.status(WATCHER)))
    assert not any(secret in seen for secret in ("Crypt", "shrieks", "Blinded", "1d2", "2d8"))


def verdicts(table):
    return [
        (ln.who, ln.die, ln.target, ln.verdict) for ln in table.result.entry.lines if ln.verdict
    ]


def test_a_verdict_belongs_to_its_own_check(table):
    table.add("Wren", 9, con=8, rerolls=0).hit("party", 40).end_fight()
    assert verdicts(table.examine("Bran", dice=[14])) == [("Bran", 14, 13, "waiting")]
    assert verdicts(table.examine("Wren", dice=[4])) == [("Wren", 4, 8, "dying")]
    assert verdicts(table.choose("Bran", "accept")) == [("Bran", 14, 13, "dead")]
    assert verdicts(table.undo().choose("Bran", "reroll", dice=[19])) == [("Bran", 19, 13, "dead")]
    assert verdicts(table.kill("Wren")) == []


@pytest.mark.parametrize(
    ("play", "title"),
    [
        (lambda t: t.add("Rat", 2, monster=True, count=18), "Add Rat-1, Rat-2, Rat-3 and 15 more"),
        (lambda t: t.wait(1, "days"), "Pass 1 day"),
        (lambda t: t.hit(["b", "o"], "2d6", dice=[1, 1]), "Hit Bran and Ogre for 2d6"),
        (lambda t: t.set("Bran", "max-hp", 50), "Bran's maximum HP: 40 → 50."),
    ],
)
def test_a_title_names_the_whole_entry(table, play, title):
    assert play(table).result.entry.title == title


def test_a_line_has_a_tone_and_a_gist(table):
    (_, hit) = table.hit("Bran", 20).result.entry.lines
    assert hit.tone == "warning"
    (line,) = table.afflict(
        "Bran", "Gout", "Cannot run (save 1d6)", "1d4", dice=[2]
    ).result.entry.lines
    assert line.gist == "Bran suffers Gout: 2 days of rest to mend. Cannot run (save 1d6)"
