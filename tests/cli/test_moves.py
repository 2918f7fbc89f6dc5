import json
import os
import subprocess
import sys

import openpyxl
import pytest

from sawbones.cli.main import SECTIONS
from sawbones.cli.terminal import shell_words
from sawbones.model.commands import COMMANDS
from sawbones.store.locations import default_campaign
from tests.server import SAWBONES

EVERY_COMMAND = [name for names in SECTIONS.values() for name in names]


@pytest.fixture(autouse=True)
def _party(cli):
    cli("add Bran --hp 40 --level 4 --con 13 --will 12 --ability Adaptable:4")
    cli("add Branwen --hp 12 --con 8")
    cli("add Éowyn --hp 20 --spells 1:3")


def test_every_move_is_on_the_command_line():
    assert {verb for verb, kind in COMMANDS.items() if kind.example} <= set(EVERY_COMMAND)


@pytest.mark.parametrize("name", EVERY_COMMAND)
def test_help_has_an_example_that_is_good_usage(cli, name):
    example = cli(f"{name} --help").rpartition("Example: sawbones ")[2].strip()
    assert example.split()[0] == name
    if name != "serve":
        assert cli.run(example).exit_code in (0, 1)


def test_a_result_shows_its_dice_and_its_sum(cli):
    assert "16 damage (2d6+7: 4, 5 typed): 40 → 24 of 40." in cli("hit bran 2d6 + 7 --dice 4,5")
    assert "24 → 6 of 40. Now Staggered!" in cli("hit Bran 18")
    cli("end-fight")
    cli("short-rest Bran --bonus 1 --dice 5,18,12,13")
    recovered = cli("choose Bran hp")
    assert "Bran recovers 18 HP (half of 34 lost, +1 Con): 6 → 24 of 40." in recovered
    assert "No longer Staggered." in recovered


def test_the_last_line_is_the_command_that_is_owed(cli):
    cli("set Branwen name 'Old Tom'")
    line = "hit Old 12"
    tom = shell_words(["Old Tom"])
    for owed in ["end-fight", f"examine {tom}"]:
        assert cli(line).splitlines()[-1] == f"  sawbones {owed}"
        line = owed
    assert cli(f"{line} --dice 1").splitlines()[-1] == f"  sawbones aid {tom}"


def test_a_hint_names_the_campaign_that_was_named(cli):
    cli("new other.sawbones")
    cli("--campaign other.sawbones add Ash --hp 3")
    hint = cli("hit Ash 3 --campaign other.sawbones").splitlines()[-1]
    assert hint == "  sawbones end-fight --campaign other.sawbones"


def test_with_nobody_up_nothing_is_urged(cli):
    told = cli("hit Bran Branwen eowyn 99 --hazard")
    assert told.endswith("The whole party has fallen.\n")


def test_a_missing_option_is_named(cli):
    assert "--hp is missing. Example: sawbones add" in cli.run("add Troll --monster").output


def test_a_number_in_a_monsters_name_is_not_dropped(cli):
    assert "Give 3 as --count" in cli.run("add '3 wolves' --monster --hp 9").output
    assert "Give 2 as --count" in cli.run("add 'two ogres' --encounter Cave --hp 9").output
    assert "Bat-3 appears" in cli("add 'Bat x3' --monster --hp 1 --count 3")
    assert "3 wolves" in cli("add '3 wolves' --monster --hp 9 --count 1")


@pytest.mark.parametrize(
    "line",
    [
        "hit Bran 2-8",
        "heal Bran '8 \N{EN DASH} 12'",
        "add Ghoul --monster --hp 9 --count 1-4",
        "add Ghoul --monster --hp 8-12",
        "afflict Bran Fever --days 2-5",
        "forecast Bran --fights 1 --damage 2-8",
    ],
)
def test_a_printed_range_is_not_a_subtraction(cli, line):
    assert "looks like a range" in cli.run(line).output
    assert "takes 9 damage" in cli("hit Bran 12-3")


def test_a_seed_makes_a_run_repeatable(cli):
    first = cli("hit Bran 9d4 --seed 7")
    cli("undo")
    assert cli("hit Bran 9d4 --seed 7") == first
    cli("undo")
    assert cli("hit Bran 9d4 --seed 8") != first


def test_keywords_are_read_in_any_spelling(cli):
    assert cli.json("check Bran CONSTITUTION")["entry"]["summary"] == "check Bran con"
    assert cli.json("wait 1 Day")["status"]["minutes"] == 1440


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("hit Nobody 3", "Choose Bran, Branwen or Éowyn"),
        ("hit bra 3", "Bran or Branwen"),
        ("hit Bran banana", "like 2d6+3"),
        ("hit Bran -5", "negative"),
        ("hit Bran 99999999999999999999", "too large"),
        ("hit Bran 999999d6", "1 to 200 dice"),
        ("hit Bran 1d6 --dice 7", "cannot show 7"),
        ("hit Bran 1d6 --dice 3,3", "left over"),
        ("hit Bran 1d6 --dice x", "like 14,3"),
        ("hit Bran 1d6 --ask --json", "--dice"),
        ("undo --dice 3", "left over"),
        ("add eowyn --hp 5", "taken"),
        ("add Ash --hp -5", "negative"),
        ("add Ash --hp many", "whole number"),
        ("add Ash --hp 5 --con 0", "Con must be"),
        ("add Ash --hp 5 --ability Rage", "NAME:USES"),
        ("add Ash --hp 5 --count 9000", "5,000"),
        ("add '' --hp 5", "name"),
        (f"add {'n' * 61} --hp 5", "60"),
        ("add 'A\x1b[2Jsh' --hp 5", "control character"),
        ("add 'A\udcffsh' --hp 5", ""),
        ("hit 'A\x1b[2Jsh' 5", "no character"),
        ("cure Bran prayer", "minor-injury"),
        ("aid Bran", "is up"),
        ("hit 5 Bran", "Names come first"),
        ("hit Bran 2d6 --dice 3 4", "take commas"),
        ("check Bran luck", "save"),
        ("wait 99999 days", "3,660 days"),
        ("wait 3 fortnights", "hours"),
        ("log --day -1", "count from 1"),
        ("status --campaign nowhere.sawbones", "sawbones new nowhere.sawbones"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_bad_input_gets_one_line_and_changes_nothing(cli, line, reason):
    before = default_campaign().read_bytes()
    refusal = cli.refusal(line)
    assert reason in refusal
    assert refusal.strip().isprintable()
    assert default_campaign().read_bytes() == before


@pytest.mark.parametrize("line", ["hit", "hit Bran 3 --hazzard", "add Ash", "hitt Bran 3"])
def test_wrong_usage_exits_with_2(cli, line):
    assert cli.run(line).exit_code == 2


def test_the_shell_completes_names_and_keywords(cli):
    def completions(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        env = os.environ | words | {"_SAWBONES_COMPLETE": "bash_complete", "PYTHONUTF8": "1"}
        output = subprocess.run(SAWBONES, env=env, capture_output=True, encoding="utf-8").stdout
        return [line.removeprefix("plain,") for line in output.splitlines()]

    assert completions("sawbones hit br") == ["Bran", "Branwen"]
    assert completions("sawbones hit Bran e") == ["'Éowyn'"]
    assert completions("sawbones set Bran max-a") == ["max-Adaptable"]
    assert completions("sawbones check Bran d") == ["dex"]
    assert completions("sawbones spend Bran a") == ["Adaptable"]
    assert completions("sawbones check Bran dex --for m") == ["movement"]
    cli("add 'Old Tom' --hp 5")
    assert completions("sawbones hit o") == ["'Old Tom'"]
    assert completions("sawbones cure Bran m") == ["malady", "minor-injury"]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_console_without_utf8_is_served(encoding):
    def run(*words):
        env = os.environ | {"PYTHONIOENCODING": encoding}
        return subprocess.run([*SAWBONES, *words], env=env, capture_output=True, check=True).stdout

    assert b"40 -> 35 of 40" in run("hit", "Bran", "5")
    assert b"35/40" in run("status")
    assert json.loads(run("status", "--json"))["characters"][2]["name"] == "Éowyn"


def test_a_hit_does_not_wait_for_the_odds_of_a_wound(cli):
    assert "if tended now" in cli("injure Bran 14 --dice 1")
    words = [sys.executable, "-X", "importtime", "-m", "sawbones", "hit", "Bran", "1"]
    hit = subprocess.run(words, capture_output=True, check=True)
    assert b"takes 1 damage" in hit.stdout
    assert b"numpy" not in hit.stderr


def test_a_scripted_hit_imports_nothing_heavy():
    words = [sys.executable, "-X", "importtime", "-m", "sawbones", "hit", "Bran", "1", "--json"]
    imported = subprocess.run(words, capture_output=True, text=True, check=True).stderr
    assert "sawbones.rules.damage" in imported
    heavy = ("numpy", "starlette", "jinja2", "tomllib", "sawbones.odds", "sawbones.exchange")
    assert [name for name in heavy if name in imported] == []


def test_monsters_are_named_as_a_pack_or_without_the_hyphen(cli):
    cli("add Wolf --hp 9 --monster --count 3")
    cli("hit wolf2 9")
    assert cli.json("hit wolves Bran 1")["entry"]["summary"] == "hit Wolf-1, Wolf-3 and Bran 1"
    assert "one at a time" in cli.refusal("attempt wolves attack")


def test_a_plain_check_names_the_injury_that_a_situation_would_bring_in(cli):
    cli("injure Bran eye --dice 1")
    assert "Eye Injury would hamper a check for sight." in cli("check Bran perc")
    assert "would hamper" not in cli("check Bran perc --for hearing") + cli("check Bran str")


def test_weeks_pass_and_a_level_is_rolled(cli):
    assert cli.json("wait 2 weeks")["status"]["minutes"] == 14 * 1440
    assert "level 5: +6 HP (1d6+2: 4 typed), +1 Luck" in cli("level-up Bran --hp 1d6+2 --dice 4")


def test_a_default_campaign_that_is_gone_is_never_swapped_for_another(cli):
    friday = default_campaign().with_stem("Friday")
    cli(["new", friday])
    assert "sawbones campaigns Friday" in cli.refusal("status --campaign Friday")
    assert cli.json("campaigns fri")["default"] == "Friday"
    friday.unlink()
    assert "is gone" in cli.refusal("hit Bran 1")
    cli("campaigns campaign")
    assert cli.json("status")["characters"][0]["hp"] == 40


def test_house_rules_in_force_are_saved_to_a_file_that_gives_them_back(cli):
    cli("rules --use gritty")
    gritty = cli("rules")
    for line in ("rules --save ours.toml", "rules --use book", "rules --use ours.toml"):
        cli(line)
    assert cli("rules") == gritty


def test_a_workbooks_first_roster_is_read_unless_another_is_named(cli):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes"])
    for title, rows in [
        ("Party", [["Name", "HP", "WIL"], ["Ash", 9, 14]]),
        ("Monsters", [["Name", "HP", "Str", "Dex"], ["Ogre", 30, 18, 8]]),
    ]:
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save("ours.xlsx")
    (ash,) = cli.json("import ours.xlsx")["read"]
    assert (ash["sheet"]["name"], ash["sheet"]["will"]) == ("Ash", 14)
    assert "Ogre" in cli("import ours.xlsx --sheet monsters")


def test_a_name_is_found_by_any_whole_word_of_it(cli):
    cli("add 'Brother Odo' --hp 9")
    cli("add 'Orc 2' --hp 9 --monster")
    assert "Brother Odo takes 1" in cli("hit odo 1")
    assert "no character called 'od'" in cli.refusal("hit od 1")
    assert "no character called '2'" in cli.refusal("hit Bran 2 4")
    cli("add 'Sister Odo' --hp 9")
    assert "could be Brother Odo or Sister Odo" in cli.refusal("hit odo 1")


def test_party_means_the_living_pcs_who_are_here(cli):
    for line in ["add Ogre --hp 9 --monster", "leave Branwen", "add Ash --hp 3", "kill Ash"]:
        cli(line)
    characters = cli.json("hit party 2")["status"]["characters"]
    assert [character["hp"] for character in characters] == [38, 12, 18, 9, 0]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("spend eowyn spell 1", "a level 1 spell"),
        ("injure Bran sprained ankle --dice 2", "Sprained Ankle"),
        ("hit Bran 2d6 -1 --dice 3,4", "takes 6 damage"),
        ("hit Bran 2d6 +1 --dice 3,4", "takes 8 damage"),
    ],
)
def test_words_that_belong_together_need_no_quotes(cli, line, told):
    assert told in cli(line)


@pytest.mark.parametrize(
    ("line", "way_on"),
    [
        ("end fight", "Did you mean end-fight?"),
        ("backup x.json", "Did you mean export?"),
        ("wren hit 3", "To hit, put that word first."),
        ("add Old Tom --hp 3", "'Tom' is left over. A name with spaces needs quotes."),
        ("end-fight now", "'now' is left over."),
        ("long-rest 3", "--days 3"),
    ],
)
def test_a_slip_is_shown_the_way_on(cli, line, way_on):
    result = cli.run(line)
    assert result.exit_code
    assert way_on in result.stderr


def test_a_hit_on_a_dead_monster_does_not_urge_reviving_it(cli):
    cli("add Rat --hp 1 --monster")
    cli("hit Rat 1")
    assert cli.refusal("hit Rat 1") == "Rat is dead already. Pick another target, or revive it.\n"


def test_a_reroll_is_answered_with_yes_or_no(cli):
    cli("save Bran --dice 20")
    assert "rerolled" in cli("choose Bran yes --dice 1")


@pytest.mark.parametrize("sign", ["--count 2d6", "--hidden"])
def test_monsters_do_not_join_the_party_for_want_of_a_flag(cli, sign):
    assert "add --monster" in cli.refusal(f"add goblins --hp 1d8 {sign}")
