"""The odds beside choices, the dialog of a character's odds, and the forecast."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal, get_args

from msgspec import Struct

from sawbones import limits
from sawbones import odds as chances
from sawbones.access import Actor
from sawbones.errors import Forbidden, SawbonesError
from sawbones.model.names import sentence_case
from sawbones.model.terms import PLACES, Note
from sawbones.odds.advice import FATES, Topic, advice, first_day, percent
from sawbones.page.snapshot import Snapshot
from sawbones.page.views import charts
from sawbones.page.views.asked import Asked
from sawbones.page.views.drawing import draw
from sawbones.present import words
from sawbones.rulesets.changes import as_toml, differences
from sawbones.rulesets.loading import EXAMPLES, house_rules, packaged

_MOST_LINES = 60
_MOST_FORECAST = 12
_COMPARISONS = {
    "": "nothing",
    "gritty": "the grittier rules",
    "gentle": "the gentler rules",
    "book": "the book",
    "own": "rules typed here",
}


class _ForecastForm(Struct):
    fights: int = 4
    damage: Note = "2d6"
    days: int = 2
    compare: Literal["", "book", "gritty", "gentle", "own"] = ""


class _Figure(Struct, frozen=True):
    name: str
    chance: str
    against: str
    outlook: str
    chart: charts.Rising


def require_odds(snapshot: Snapshot, actor: Actor) -> None:
    if not snapshot.shows_odds(actor):
        raise Forbidden("The GM has turned the odds off for players.")


def lines(snapshot: Snapshot, actor: Actor, slots: Iterable[str]) -> dict[str, str]:
    """The line for each `topic:name` slot. A page asks after an update, so as not to delay it."""
    require_odds(snapshot, actor)
    party = snapshot.party(actor)
    known = {f"{topic}:{c.name}": (c, topic) for c in party.characters for topic in get_args(Topic)}
    wanted = islice((slot for slot in slots if slot in known), _MOST_LINES)
    return {slot: advice(known[slot][0], party.rules, known[slot][1]) for slot in wanted}


def odds(asked: Asked) -> str:
    require_odds(asked.snapshot, asked.actor)
    name = asked.character().name
    found = chances.odds(asked.party, name)
    if wound := found.wound_kills:
        label = "The chance that the wound has killed, by day"
        chart = charts.rising(label, charts.until_settled(wound.untended_by_day))
    else:
        assert found.fit_by_day is not None
        camp, inn = (charts.until_settled(found.fit_by_day[place]) for place in PLACES)
        chart = charts.rising("The chance of being fit, by day", camp, inn)
    return draw(
        "dialogs/odds.html",
        name=name,
        fates=[_bar(FATES[fate], chance) for fate, chance in found.drop.items()],
        rests=[_bar(words.rest_name(n), chance) for n, chance in found.short_rest_success.items()],
        tended=[_bar("if tended now", wound.tended)] if wound else None,
        chart=chart,
    )


def _bar(label: str, chance: float) -> tuple[str, float, str]:
    return sentence_case(label), chance, percent(chance)


def forecast(asked: Asked) -> str:
    form, party = asked.query(_ForecastForm), asked.party
    members = [c.name for c in party.characters if c.in_party and c.base_hp <= limits.ODDS_HP]
    ours = as_toml(party.rules)
    toml = packaged(form.compare) if form.compare in EXAMPLES else ""
    if form.compare == "own":
        toml = asked.params.get("toml", ours)
    found: list[chances.Forecast] = []
    problem, other = "", None
    try:
        other = house_rules(toml) if form.compare else None
        found = [
            chances.forecast(
                party,
                name,
                fights=form.fights,
                days=form.days,
                damage=form.damage,
                house_rules=other,
            )
            for name in members[:_MOST_FORECAST]
        ]
    except SawbonesError as error:
        problem = error.reason
    changed = differences(other, party.rules) if other else []
    some = f", for the first {len(found)} of the party" if len(members) > len(found) else ""
    return draw(
        "dialogs/forecast.html",
        form=form,
        comparisons=_COMPARISONS,
        ours=ours,
        problem=problem,
        changed="; ".join([*changed[:4], "and more"] if changed[4:] else changed)
        or "Nothing differs",
        figures=[_figure(each, form.fights) for each in found],
        model=f"The chance of having hit 0 HP{some}. {found[0].model}" if found else "",
    )


def _figure(found: chances.Forecast, fights_a_day: int) -> _Figure:
    ours, theirs = found.dropped_by_fight, found.with_house_rules
    even = first_day(ours, 0.5)
    when = f"by {words.fight_name(even, fights_a_day)}" if even else "to stay up"
    label = f"The chance that {found.name} has dropped, by fight"
    return _Figure(
        found.name,
        percent(ours[-1]),
        percent(theirs[-1]) if theirs else "",
        f"Likelier than not {when}",
        charts.rising(label, ours, theirs, fights_a_day),
    )
