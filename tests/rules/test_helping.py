import pytest

from sawbones import Actor, BadInput, Forbidden, SawbonesError, commands
from tests.rules.moments import give, refused, rows

MIRA, BRAN, BOTH = (Actor(characters=frozenset(ids)) for ids in ({1}, {2}, {2, 3}))


@pytest.fixture
def party(table):
    table.add("Mira", 12, spells={1: 1}).add("Bran", 40).add("Pip", 9, level=3, hireling=True)
    return table.add("Ogre", 9, monster=True)


def as_player(table, actor, command, *dice):
    return table.campaign.do(command, actor=actor, dice=dice).entry.text


def test_a_spell_and_what_it_does_are_one_entry(party):
    give(party, "Bran", 15).cure("Bran", "minor-injury", by="mira", spend="spell-1")
    assert party.text.splitlines() == [
        "Mira cures Bran.",
        "Mira spends a level 1 spell: 1 → 0 of 1.",
        "Bran is rid of Sprained Ankle, by Cure Minor Injury.",
    ]
    assert (rows(party.undo(), "Bran"), party["Mira"].abilities["spell-1"].left) == ([15], 1)


def test_a_healer_can_heal_themselves(party):
    mira = party.hit("Mira", 5).heal("Mira", 3, by="Mira", spend="spell-1")["Mira"]
    assert (mira.hp, mira.abilities["spell-1"].left) == (10, 0)


@pytest.mark.parametrize(
    ("scene", "why"),
    [
        (lambda table: table.spend("Mira", "spell-1"), "no level 1 spell left"),
        (lambda table: table.hit("Mira", 12), "Mira is down, and can help nobody"),
        (lambda table: table.leave("Mira"), "Mira is away"),
        (lambda table: table.leave("Bran"), "Bran is away"),
        (lambda table: table.injure("Mira", 9), "owes a choice"),
    ],
)
def test_a_helper_must_be_able_or_nothing_happens(party, scene, why):
    before = scene(party.hit("Bran", 9, hazard=True)).party
    with pytest.raises(SawbonesError, match=why):
        party.heal("Bran", 5, by="Mira", spend="spell-1")
    assert party.party == before


def test_nothing_is_spent_by_nobody(party):
    with pytest.raises(BadInput, match="who does it"):
        party.heal("Bran", 5, spend="spell-1")


def test_a_player_helps_an_ally_through_their_own_character(party):
    party.drop("Bran").examine("Bran", dice=[1])
    assert as_player(party, MIRA, commands.Aid("Bran"), 1, 14, 2).startswith("Mira aids Bran.")
    assert as_player(party, MIRA, commands.Tend("Bran"), 1).startswith("Mira tends Bran.")
    as_player(party, MIRA, commands.Heal("Bran", 4, spend="spell-1"))
    assert (party["Bran"].hp, party["Mira"].abilities["spell-1"].left) == (5, 0)


@pytest.mark.parametrize(
    "command",
    [
        commands.Heal("Bran", 1, by="Mira", spend="spell-1"),
        commands.Heal("Ogre", 1),
        commands.Examine("Pip"),
        commands.Hit("Pip", 1),
        commands.Save("party"),
        commands.Promote("Pip"),
        commands.Encounter("Crypt"),
    ],
)
def test_a_player_never_acts_for_another(party, command):
    with pytest.raises(Forbidden):
        as_player(party.drop("Pip"), BRAN, command)


@pytest.mark.parametrize(
    "command",
    [commands.Heal("Bran", 5), commands.Aid("Bran"), commands.Cure("Bran", "minor-injury")],
)
def test_with_nobody_up_no_phone_helps_the_fallen(party, command):
    give(party, "Bran", 15).set("Bran", "state", "dying").leave(["Mira", "Pip"])
    assert party.campaign.status(BRAN)["Bran"].options == []
    with pytest.raises(Forbidden, match="Nobody is up"):
        as_player(party, BRAN, command)
    assert as_player(party.rejoin("Pip"), BRAN, command)


@pytest.mark.parametrize(
    ("scene", "has_fallen"),
    [
        (lambda table: table.kill("Bran").leave("party"), False),
        (lambda table: table.leave("party"), False),
        (lambda table: table.leave(["Mira", "Pip"]).hit("Bran", 40), True),
        (lambda table: table.kill("party"), True),
        (lambda table: table.remove("party"), False),
    ],
)
def test_the_party_has_not_fallen_while_the_living_are_only_away(party, scene, has_fallen):
    assert scene(party).status.party_has_fallen is has_fallen


def test_a_hireling_is_taken_over_once_the_pc_is_dead(party):
    with pytest.raises(Forbidden, match="only when your own character is dead"):
        as_player(party, BOTH, commands.Promote("Pip"))
    as_player(party.kill("Bran"), BOTH, commands.Promote("Pip"))
    assert (party["Pip"].hireling, party["Pip"].rerolls, party["Pip"].max_rerolls) == (False, 3, 3)
    with refused(match="no hireling"):
        party.promote("Pip")
