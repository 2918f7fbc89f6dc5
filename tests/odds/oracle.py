"""The odds worked out afresh in icepool, from the chapter and the rulings, as exact fractions.

It takes plain numbers, and imports nothing from Sawbones. Times are in minutes from now.
"""

from fractions import Fraction
from functools import cache
from itertools import islice
from typing import NamedTuple

from icepool import Die, d, d4, d6, d10, d20

DAY = 24 * 60


def modifier(score):
    if score > 18:
        return 3 + (score - 17) // 2
    return -3 + sum(score >= step for step in (5, 7, 9, 13, 15, 17))


def con_bonus(con):
    return max(0, modifier(con))


def check(score):
    return d20 <= min(score, 19)


def luck_save(luck, con):
    return d20 <= min(luck + modifier(con), 18)


def any_success(roll, tries):
    return (tries @ roll >= 1).probability(True)


def with_reroll(roll, rerolls):
    return any_success(roll, 2 if rerolls else 1)


def short_rest_hp(lost, con):
    return min(lost, lost // 2 + con_bonus(con))


def fates(*, max_hp, con, luck, rerolls, pairs_lost=0):
    """`pairs_lost` counts the rows, of 1 to 4, that have nothing left to take."""

    def injury(row, rerolls):
        if row <= pairs_lost or row == 7 or row >= 17:
            return "scarred"
        if row <= 4:
            save = luck_save(luck, con)
            return save.if_else("hurt", save.if_else("hurt", "maimed") if rerolls else "maimed")
        return (d10 >= max_hp).if_else("dead", "hurt") if row == 14 else "hurt"

    def table(rerolls):
        return d20.map(lambda row: injury(row, rerolls))

    second_try = check(con).if_else(table(rerolls - 1), "dead") if rerolls else "dead"
    fate = check(con).if_else(table(rerolls), second_try)
    return {name: fate.probability(name) for name in ("dead", "maimed", "hurt", "scarred")}


class Wound(NamedTuple):
    drained: int
    next_drain: int = DAY
    cured_at: int | None = None


def _dead_by_day(base_hp, wounds):
    # A state is each wound's loss, and the empty one is death.
    losses = Die([tuple(wound.drained for wound in wounds)])

    def drain(state, index):
        if not state:
            return state
        after = d10.map(lambda roll: _with(state, index, state[index] + roll))
        return after.map(lambda state: () if sum(state) >= base_hp else state, star=False)

    for start in range(0, 365 * DAY, DAY):
        events = []
        for index, wound in enumerate(wounds):
            minute = start + wound.next_drain
            if wound.cured_at is None or minute <= wound.cured_at:
                events.append((minute, "a drain", index))
            if wound.cured_at and start < wound.cured_at <= start + DAY:
                events.append((wound.cured_at, "then a cure", index))
        for _, event, index in sorted(events):
            if event == "a drain":
                losses = losses.map(lambda state, i=index: drain(state, i), star=False)
            else:
                losses = losses.map(lambda s, i=index: s and _with(s, i, 0), star=False)
        yield losses.probability(())


def _with(state, index, value):
    return (*state[:index], value, *state[index + 1 :])


def wound_kills_by_day(base_hp, wounds):
    return _until_certain(_dead_by_day(base_hp, wounds))


def wound_kills_if_tended(base_hp, wounds):
    chance = 0
    for days in (1, 2, 3):
        tended = [wound._replace(cured_at=wound.cured_at or days * DAY) for wound in wounds]
        chance += list(islice(_dead_by_day(base_hp, tended), 3))[-1] / Fraction(3)
    return chance


def fit_by_day(*, lost, con, inn, mends_in=(), tears_mend_in=(), rest_left=None, con_losses=()):
    """`mends_in` has the days of injuries that run their course, and `tears_mend_in` of those
    that a finished rest ends too. `con_losses` has (points, days) of any that outlast a rest.
    """
    length = d4 if inn else d6

    @cache
    def day_at_full_hp(day, lost):
        """Given that a rest ends on this day."""
        bonus = con_bonus(max(1, con - sum(points for points, days in con_losses if days > day)))
        left = (lost - lost // 2 - d4 - bonus).clip(0, None)
        return left.map(
            lambda left: length.map(lambda n: day_at_full_hp(day + n, left)) if left else day
        ).simplify()

    def day_fit(first_rest):
        whole = day_at_full_hp(first_rest, lost) if lost else Die([1])
        mended = max([1, *mends_in, *(min(days, first_rest) for days in tears_mend_in)])
        return whole.clip(mended, None)

    fit = (Die([rest_left]) if rest_left else length).map(day_fit)
    return _until_certain(fit.probability("<=", day) for day in range(1, 366))


def forecast(*, hp, max_hp, con, will, dice, sides, fights, days, plus=0):
    """The chance of having hit 0 HP by each fight, when each costs `dice`d`sides` + `plus`."""
    bonus = con_bonus(con)
    damage = (dice @ d(sides) + plus).clip(0, None)
    rests = [checks @ check(will) >= 1 for checks in (3 + bonus, 2, 1)]

    def healed(hp):
        return min(max_hp, hp + (max_hp - hp) // 2 + bonus) if hp else 0

    current, dropped = Die([hp]), []
    for _ in range(days):
        for fight in range(fights):
            current = (current - damage).clip(0, None)
            dropped.append(float(current.probability(0)))
            if fight < len(rests):
                current = rests[fight].if_else(current.map(healed), current)
    return dropped


def _until_certain(by_day):
    chances = []
    for chance in by_day:
        chances.append(chance)
        if chance > Fraction(9999, 10000):
            break
    return chances
