"""Every figure equals icepool's, over a seeded spread of characters."""

from random import Random

import pytest

from sawbones.odds import forecast, odds
from tests.odds import oracle
from tests.odds.oracle import DAY, Wound
from tests.table import Table


def exactly(expected):
    if isinstance(expected, dict):
        return pytest.approx({k: float(v) for k, v in expected.items()}, abs=1e-9, rel=0)
    if isinstance(expected, list):
        return pytest.approx(list(map(float, expected)), abs=1e-9, rel=0)
    return pytest.approx(float(expected), abs=1e-9, rel=0)


@pytest.mark.parametrize("seed", range(60))
def test_checks_saves_and_the_fates_of_a_drop(table, seed):
    roll = Random(seed).randint
    max_hp, con, will = roll(2, 12 if seed % 2 else 150), roll(3, 24), roll(3, 22)
    luck, rerolls, lost, drained = roll(0, 20), roll(0, 3), roll(0, max_hp - 1), roll(0, 4)
    table.add("Wren", hp=max_hp, con=con, will=will, luck=luck, rerolls=rerolls)
    table.hit("Wren", lost).drain("Wren", "con", drained)
    con = max(1, con - drained)

    found = odds(table.party, "Wren")

    death, save = oracle.check(con), oracle.luck_save(luck, con)
    assert found.survives_drop == exactly(oracle.with_reroll(death, rerolls))
    for ours, die in ((found.death_check, death), (found.luck_save, save)):
        assert ours.plain == exactly(die.probability(True))
        assert ours.with_reroll == exactly(oracle.with_reroll(die, rerolls))
    assert found.drop == exactly(oracle.fates(max_hp=max_hp, con=con, luck=luck, rerolls=rerolls))
    assert found.short_rest_success == exactly(
        {checks: oracle.any_success(oracle.check(will), checks) for checks in (3, 2, 1)}
    )
    assert found.short_rest_hp == oracle.short_rest_hp(lost, con)
    assert found.wound_kills is None


def test_with_both_eyes_lost_that_row_can_take_no_more(table):
    table.add("Wren", hp=9, con=11, luck=7, rerolls=0)
    table.injure("Wren", 1, dice=[20]).injure("Wren", 1, dice=[20])
    expected = oracle.fates(max_hp=9, con=11, luck=7, rerolls=0, pairs_lost=1)
    assert odds(table.party, "Wren").drop == exactly(expected)


@pytest.mark.parametrize("seed", range(48))
def test_days_until_fit(seed):
    chance = Random(seed)
    roll, tears_end = chance.randint, seed % 3 > 0
    max_hp, con = roll(5, 140), roll(8, 19)
    lost = roll(1, max_hp - 1) if seed % 4 else 0
    with Table(f"long_rest_ends_attribute_injuries = {str(tears_end).lower()}") as table:
        table.add("Wren", hp=max_hp, con=con, luck=12, rerolls=0).hit("Wren", lost).end_fight()
        mends_in, tears = [], []
        for _ in range(roll(0, 2)):
            points, days = roll(1, 4), roll(2, 8)
            table.injure("Wren", 12, dice=[3, points, days])
            tears.append((points, days))
        table.drain("Wren", "con", roll(0, 3)).injure("Wren", 17)
        if chance.random() < 0.4:
            days = roll(2, 6)
            table.injure("Wren", 15, dice=[days])
            mends_in.append(days)
        if chance.random() < 0.4:
            days = roll(3, 10)
            table.injure("Wren", 8, dice=[1, days]).wait(5, "hours")
            mends_in.append(days)
        if seed % 8 == 1:
            table.injure("Wren", 4, dice=[1])
            mends_in.append(60)
        if seed % 8 == 2:
            table.injure("Wren", 4, dice=[20])
        rest_left = roll(1, 5) if chance.random() < 0.4 else None
        if rest_left:
            table.long_rest(days=1, dice=[rest_left + 1])
            mends_in, tears = [days - 1 for days in mends_in], [(p, d - 1) for p, d in tears]
        found = odds(table.party, "Wren").fit_by_day

    tear_days = [days for _, days in tears]
    if tears_end:
        injuries = {"mends_in": mends_in, "tears_mend_in": tear_days}
    else:
        injuries = {"mends_in": mends_in + tear_days, "con_losses": tears}
    for place in ("camp", "inn"):
        assert found[place] == exactly(
            oracle.fit_by_day(
                lost=lost, con=con, inn=place == "inn", rest_left=rest_left, **injuries
            )
        )


def assert_wounds_match(table, base_hp, wounds):
    found = odds(table.party, "Wren")
    assert found.fit_by_day is None
    assert found.wound_kills.tended == exactly(oracle.wound_kills_if_tended(base_hp, wounds))
    assert found.wound_kills.untended_by_day == exactly(oracle.wound_kills_by_day(base_hp, wounds))


@pytest.mark.parametrize("max_hp", [4, 9, 12, 21, 33, 60])
def test_one_wound(table, max_hp):
    table.add("Wren", hp=max_hp).injure("Wren", 14, dice=[3])
    assert_wounds_match(table, max_hp, [Wound(3)])


@pytest.mark.parametrize("seed", range(24))
def test_several_wounds_tended_at_different_times(table, seed):
    chance = Random(seed)
    roll, count = chance.randint, 3 if seed % 3 == 0 else 2
    max_hp = roll(10, 21 if count == 3 else 36)
    table.add("Wren", hp=max_hp)
    wounds = []
    for _ in range(count):
        wounds.append(Wound(roll(1, 3)))
        table.injure("Wren", 14, dice=[wounds[-1].drained])
        if chance.random() < 0.6:
            days = roll(1, 3)
            table.tend("Wren", dice=[days])
            wounds = [w._replace(cured_at=w.cured_at or days * DAY) for w in wounds]
        if minutes := chance.choice([0, 90, 400]):
            table.wait(minutes, "minutes")
            wounds = [
                Wound(w.drained, w.next_drain - minutes, w.cured_at and w.cured_at - minutes)
                for w in wounds
            ]
    assert_wounds_match(table, max_hp, wounds)


@pytest.mark.parametrize("seed", range(30))
def test_forecasts(table, seed):
    roll = Random(seed).randint
    max_hp, con, will = roll(4, 90), roll(5, 20), roll(3, 20)
    hp, dice, sides, plus = roll(1, max_hp), roll(1, 4), roll(2, 10), roll(-4, 3)
    plan = {"fights": roll(1, 5), "days": roll(1, 4)}
    table.add("Wren", hp=max_hp, con=con, will=will).set("Wren", "hp", hp)
    table.set("Wren", "short-rests", "1")
    found = forecast(table.party, "Wren", damage=f"{dice}d{sides}{plus:+}", **plan)
    assert found.dropped_by_fight == exactly(
        oracle.forecast(
            hp=hp, max_hp=max_hp, con=con, will=will, dice=dice, sides=sides, plus=plus, **plan
        )
    )


def test_a_month_long_forecast_with_a_wound_and_lost_attributes(table):
    table.add("Bran", hp=135, con=16, will=14).injure("Bran", 14, dice=[5])
    table.injure("Bran", 12, dice=[3, 3, 1]).drain("Bran", "will", 2)
    found = forecast(table.party, "Bran", fights=4, damage="5d10", days=30)
    assert found.dropped_by_fight == exactly(
        oracle.forecast(hp=130, max_hp=130, con=13, will=12, dice=5, sides=10, fights=4, days=30)
    )
