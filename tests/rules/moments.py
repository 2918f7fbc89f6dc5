"""Short ways to set a scene, and to read what came of it."""

from contextlib import contextmanager

import pytest

from sawbones import Refused

HOUR = 60
DAY = 24 * HOUR

# Each save succeeds, each loss is 2 points, and each clock that is rolled shows 3 days.
_DICE = {
    **{row: [1] for row in (1, 2, 3, 4)},
    5: [1, 1, 1],
    6: [1, 1, 1],
    8: [1, 3],
    12: [1, 2, 3],
    13: [1, 2, 3],
    14: [2],
    15: [3],
    16: [3],
}


def give(table, name, *rows):
    """Gives the injuries of these rows, with no choice left open."""
    for row in rows:
        table.injure(name, row, dice=_DICE.get(row, []))
        if row in (9, 10, 11):
            table.choose(name, "magical" if row == 11 else "mundane")
    return table


def rows(table, name):
    return [injury.row for injury in table[name].injuries]


def owed(table):
    return [(debt.command, debt.name) for debt in table.status.owed]


def told(table, kind):
    """The last command's events of this kind."""
    return [event for event in table.result.events if isinstance(event, kind)]


def the(table, kind):
    (event,) = told(table, kind)
    return event


def span(change):
    return change.before, change.after, change.maximum


@contextmanager
def refused(*fix, match=None):
    """The rules say no, and point to this command as the way on."""
    with pytest.raises(Refused, match=match) as refusal:
        yield
    assert refusal.value.fix == fix
