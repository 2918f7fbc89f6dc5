"""What each dialog of the page needs, beyond what every screen has."""

from collections.abc import Callable
from typing import Any, Literal

import segno
from msgspec import Struct

from sawbones import limits
from sawbones.engine.targets import find
from sawbones.errors import Forbidden, SawbonesError
from sawbones.exchange.recap import recap
from sawbones.model.character import Character
from sawbones.model.terms import ATTRIBUTES, Name, Note, Points
from sawbones.odds import Forecast, forecast, odds
from sawbones.odds.advice import roll_line, short_rest_line
from sawbones.present import rulebook
from sawbones.rules.checks import luck_test
from sawbones.rules.clock import timers_run
from sawbones.rules.short_rest import benefits
from sawbones.rulesets.changes import as_toml, differences
from sawbones.rulesets.loading import EXAMPLES, chapter, house_rules, packaged
from sawbones.web.files_api import FileQuery
from sawbones.web.play_api import LogQuery, read_log
from sawbones.web.request import Visit

Context = dict[str, Any]

_MOST_FORECAST = 12


class _Who(Struct):
    name: Name
    bonus: Points = 0


class _ForecastForm(Struct):
    fights: int = 4
    damage: Note = "2d6"
    days: int = 2
    compare: Literal["", "book", "gritty", "gentle", "own"] = ""


def _named(visit: Visit) -> Character:
    (character,) = find(visit.moment.party(visit.actor), [visit.query(_Who).name])
    if not (visit.actor.gm or character.id in visit.actor.characters):
        raise Forbidden(f"{character.name} is not your character.")
    return character


def _nothing(visit: Visit) -> Context:
    return {}


def _character(visit: Visit) -> Context:
    return {"c": visit.moment.status(visit.actor)[_named(visit).name]}


def _roll(visit: Visit) -> Context:
    character, rules = _named(visit), visit.moment.party(visit.actor).rules
    saves = {
        name: roll_line(luck_test(character, name, rules), character, rules)
        for name in ((None, *ATTRIBUTES) if visit.sees_odds else ())
    }
    return _character(visit) | {"saves": saves}


def _short_rest(visit: Visit) -> Context:
    character, rules = _named(visit), visit.moment.party(visit.actor).rules
    seen = _character(visit)
    bonus = min(visit.query(_Who).bonus, seen["c"].bonus_checks)
    gains = benefits(character, rules)
    chances = {
        checks: short_rest_line(character, rules, checks + bonus)
        for checks in (seen["c"].short_rests if visit.sees_odds and gains else ())
    }
    return seen | {"bonus": bonus, "chances": chances, "gains": gains}


def _passing_time(visit: Visit) -> Context:
    party = visit.moment.party(visit.actor)
    ticking = [c for c in party.characters if timers_run(c, party.rules)]
    return {
        "wounded": [c.name for c in ticking if c.has_wound],
        "untended": [c.name for c in ticking if c.has_untended_wound],
    }


def _odds(visit: Visit) -> Context:
    visit.require_odds()
    return _character(visit) | {"odds": odds(visit.moment.party(visit.actor), _named(visit).name)}


def _forecast(visit: Visit) -> Context:
    form, party = visit.query(_ForecastForm), visit.moment.party(visit.actor)
    members = [c for c in party.characters if c.in_party and c.base_hp <= limits.ODDS_HP]
    ours = as_toml(party.rules)
    toml = packaged(form.compare) if form.compare in EXAMPLES else ""
    if form.compare == "own":
        toml = visit.request.query_params.get("toml", ours)
    found: list[Forecast] = []
    problem, other = "", None
    try:
        other = house_rules(toml) if form.compare else None
        asked = {"fights": form.fights, "days": form.days}
        found = [
            forecast(party, c.name, damage=form.damage, house_rules=other, **asked)
            for c in members[:_MOST_FORECAST]
        ]
    except SawbonesError as error:
        problem = error.reason
    return {
        "form": form,
        "forecasts": found,
        "problem": problem,
        "members": len(members),
        "ours": ours,
        "differences": differences(other, party.rules) if other else [],
    }


def _log(visit: Visit) -> Context:
    return {"entries": read_log(visit), "asked": visit.query(LogQuery)}


def _rulebook(visit: Visit) -> Context:
    rules = visit.moment.party(visit.actor).rules
    return {
        "procedures": rulebook.procedures(rules),
        "table": rulebook.table(rules),
        "differences": differences(rules, chapter()),
    }


def _house_rules(visit: Visit) -> Context:
    examples = {name: packaged(name) for name in EXAMPLES}
    toml = as_toml(visit.moment.party(visit.actor).rules)
    return {"toml": toml, "examples": examples, "book": chapter()}


def _campaigns(visit: Visit) -> Context:
    is_demo = visit.campaign.path == visit.shelf.demo
    return {"campaigns": visit.shelf.files(), "is_demo": is_demo, "file": visit.campaign.path}


def _recap(visit: Visit) -> Context:
    since = visit.query(FileQuery).since
    return {"since": since, "markdown": recap(visit.campaign, since)}


def _phones(visit: Visit) -> Context:
    keys, party = visit.moment.keys, visit.moment.party(visit.actor)
    links = [f"{url}/#join={keys.player}" for url in visit.request.app.state.lan_urls]
    code = segno.make(links[0]).svg_inline(omitsize=True, light="#fff") if links else ""
    phones = [[c.name for c in party.characters if c.id in ids] for ids in keys.phones.values()]
    return {
        "links": links,
        "local_link": f"/#join={keys.player}",
        "code": code,
        "phones": list(filter(None, phones)),
    }


def _settings(visit: Visit) -> Context:
    return {"settings": visit.moment.settings}


FOR_EVERYONE: dict[str, Callable[[Visit], Context]] = {
    "roll": _roll,
    "short-rest": _short_rest,
    "injuries": _character,
    "odds": _odds,
    "log": _log,
    "rulebook": _rulebook,
    "claim": _nothing,
}
FOR_THE_GM: dict[str, Callable[[Visit], Context]] = {
    "character": _character,
    "edit": _character,
    "harm": _character,
    "add": _nothing,
    "monsters": _nothing,
    "import": _nothing,
    "party-rest": _nothing,
    "long-rest": _passing_time,
    "wait": _passing_time,
    "forecast": _forecast,
    "house-rules": _house_rules,
    "campaigns": _campaigns,
    "recap": _recap,
    "phones": _phones,
    "settings": _settings,
}
