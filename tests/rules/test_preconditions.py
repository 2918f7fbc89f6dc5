import pytest

from sawbones import Refused, commands
from tests.rules.moments import give, refused

MOVES = [
    commands.Hit("Wren", 1, hazard=True),
    commands.Heal("Wren", 1),
    commands.Examine("Wren"),
    commands.Aid("Wren"),
    commands.Choose("Wren", "none"),
    commands.Check("Wren", "dex"),
    commands.Save("Wren"),
    commands.Attempt("Wren", "act"),
    commands.Spend("Wren", "luck"),
    commands.Drain("Wren", "str", 1),
    commands.Injure("Wren", 7),
    commands.Afflict("Wren", "Gout"),
    commands.Annotate("Wren", "deep"),
    commands.Cure("Wren", "fiat", 1),
    commands.Tend("Wren"),
    commands.ShortRest("Wren"),
    commands.SkipRest("Wren"),
    commands.LevelUp("Wren", 1),
    commands.Promote("Wren"),
    commands.Leave("Wren"),
    commands.Rejoin("Wren"),
    commands.Kill("Wren"),
    commands.Revive("Wren"),
    commands.Set("Wren", "level", 2),
    commands.Edit("Wren", {"level": 2}),
    commands.Remove("Wren"),
]

ALWAYS = {"set", "edit", "remove"}
LIVING = ALWAYS | {"hit", "kill", "leave"}
CARE = LIVING | {"drain", "injure", "afflict", "annotate", "cure", "tend"}
DEEDS = {"heal", "check", "save", "attempt", "spend"}
UP = CARE | DEEDS | {"level-up"}
FALLEN = CARE | {"revive"}
OWING = LIVING | {"choose"}

STEPS = {
    "up": lambda table: table,
    "fight": lambda table: table.hit("Bran", 1),
    "called": lambda table: table.hit("Wren", 2, hazard=True, nonphysical=True).call_rest(),
    "away": lambda table: table.leave("Wren"),
    "owing": lambda table: table.injure("Wren", 9),
    "down": lambda table: table.set("Wren", "state", "down"),
    "dying": lambda table: table.set("Wren", "state", "dying"),
    "dead": lambda table: table.kill("Wren"),
    "hired": lambda table: table.set("Wren", "hireling", True),
    "cured": lambda table: table.cure("Wren", "fiat"),
    "monster": lambda table: table.remove("Wren").add("Wren", hp=9, monster=True),
}


def play(table, scene):
    """Wren has a wound and a fight behind her; then come the steps of the scene."""
    give(table.add("Bran", hp=40).add("Wren", hp=30), "Wren", 14).end_fight()
    for step in scene.split():
        STEPS[step](table)
    return table


def is_accepted(table, move):
    try:
        table.campaign.do(move)
    except Refused:
        return False
    table.undo()
    return True


@pytest.mark.parametrize(
    ("scene", "allowed"),
    [
        ("up", UP | {"short-rest"}),
        ("cured", UP - {"annotate", "cure", "tend"} | {"short-rest"}),
        ("called", UP | {"short-rest", "skip-rest"}),
        ("fight", UP),
        ("fight hired", UP | {"promote"}),
        ("away", UP | {"rejoin"}),
        ("owing", OWING),
        ("called owing", OWING),
        ("owing away", OWING),
        ("owing down", OWING),
        ("owing dying", OWING),
        ("down", FALLEN | {"examine"}),
        ("down fight", FALLEN),
        ("down away", FALLEN | {"rejoin"}),
        ("dying", FALLEN | {"aid", "heal"}),
        ("dying fight", FALLEN),
        ("dying away", FALLEN | {"heal", "rejoin"}),
        ("dead", ALWAYS | {"revive", "annotate"}),
        ("monster", ALWAYS | DEEDS | {"hit", "kill", "drain", "afflict"}),
        ("monster down", ALWAYS | {"hit", "kill", "drain", "afflict", "heal", "revive"}),
        ("monster dead", ALWAYS | {"revive"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_offered_is_accepted_and_the_rest_refused(table, scene, allowed):
    play(table, scene)
    assert set(table["Wren"].options) == allowed
    assert {move.verb() for move in MOVES if is_accepted(table, move)} == allowed


@pytest.mark.parametrize(
    ("scene", "move", "fix"),
    [
        ("dead", commands.Hit("Wren", 1), "revive Wren"),
        ("dead", commands.Examine("Wren"), "revive Wren"),
        ("down", commands.Aid("Wren"), "examine Wren"),
        ("dying", commands.Examine("Wren"), "aid Wren"),
        ("dying", commands.Check("Wren", "str"), "aid Wren"),
        ("down fight", commands.Examine("Wren"), "end-fight"),
        ("dying fight", commands.Aid("Wren"), "end-fight"),
        ("dying fight", commands.Heal("Wren", 5), "end-fight"),
        ("fight", commands.ShortRest("Wren"), "end-fight"),
        ("down away", commands.Examine("Wren"), "rejoin Wren"),
        ("away", commands.LongRest("Wren"), "rejoin Wren"),
        ("dead", commands.LongRest("Wren"), "revive Wren"),
        ("owing", commands.Heal("Wren", 5), "choose Wren"),
        ("owing fight", commands.Heal("Wren", 5), "choose Wren"),
        ("monster down", commands.Save("Wren"), "heal Wren 1"),
    ],
)
def test_a_refusal_names_the_command_that_clears_the_way(table, scene, move, fix):
    play(table, scene)
    with refused(*fix.split()):
        table.campaign.do(move)


@pytest.mark.parametrize(
    ("scene", "move", "reason"),
    [
        ("up", commands.Examine("Wren"), "Wren is up"),
        ("up", commands.Aid("Wren"), "Wren is up"),
        ("monster", commands.LongRest("Wren"), "PCs only"),
        ("monster", commands.ShortRest("Wren"), "PCs only"),
    ],
)
def test_a_move_that_no_command_would_allow_says_why(table, scene, move, reason):
    play(table, scene)
    with refused(match=reason):
        table.campaign.do(move)


def test_aid_to_a_spared_monster_points_to_healing(table):
    with refused("heal", "Wren", "1", match="Heal it"):
        play(table, "monster down").aid("Wren")


def test_one_with_nothing_left_is_not_offered_to_spend(table):
    table.add("Pip", hp=4, luck=0, rerolls=0, abilities={"Rage": 1}).spend("Pip", "Rage")
    assert "spend" not in table["Pip"].options
    assert "spend" in table.edit("Pip", {"max-rerolls": 1, "rerolls": 1})["Pip"].options
