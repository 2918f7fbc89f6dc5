"""What each dialog of the page needs, beyond what every screen has."""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct

from sawbones import limits
from sawbones.errors import BadInput, Forbidden, SawbonesError
from sawbones.exchange.recap import recap
from sawbones.model.terms import ATTRIBUTES, Name, Note, Points
from sawbones.odds import Forecast, forecast, odds
from sawbones.odds.advice import roll_line, short_rest_line
from sawbones.page.views import phones
from sawbones.page.views.asked import Asked
from sawbones.page.views.odds import require_odds
from sawbones.page.views.screens import draw
from sawbones.present import rulebook
from sawbones.rules.checks import luck_test
from sawbones.rules.clock import timers_run
from sawbones.rules.short_rest import benefits
from sawbones.rulesets.changes import as_toml, differences
from sawbones.rulesets.loading import EXAMPLES, chapter, house_rules, packaged

Context = dict[str, Any]

_MOST_FORECAST = 12


class _Who(Struct):
    name: Name
    bonus: Points = 0


class _Story(Struct):
    name: Name | None = None
    day: int | None = None
    before: int | None = None
    limit: int = 20
    since: int = 1


class _ForecastForm(Struct):
    fights: int = 4
    damage: Note = "2d6"
    days: int = 2
    compare: Literal["", "book", "gritty", "gentle", "own"] = ""


def _nothing(asked: Asked) -> Context:
    return {}


def _character(asked: Asked) -> Context:
    return {"c": asked.status[asked.character().name]}


def _roll(asked: Asked) -> Context:
    character, rules = asked.character(), asked.party.rules
    saves = {
        name: roll_line(luck_test(character, name, rules), character, rules)
        for name in ((None, *ATTRIBUTES) if asked.sees_odds else ())
    }
    return _character(asked) | {"saves": saves}


def _short_rest(asked: Asked) -> Context:
    character, rules = asked.character(), asked.party.rules
    seen = _character(asked)
    bonus = min(asked.query(_Who).bonus, seen["c"].bonus_checks)
    gains = benefits(character, rules)
    chances = {
        checks: short_rest_line(character, rules, checks + bonus)
        for checks in (seen["c"].short_rests if asked.sees_odds and gains else ())
    }
    return seen | {"bonus": bonus, "chances": chances, "gains": gains}


def _passing_time(asked: Asked) -> Context:
    party = asked.party
    ticking = [c for c in party.characters if timers_run(c, party.rules)]
    return {
        "wounded": [c.name for c in ticking if c.has_wound],
        "untended": [c.name for c in ticking if c.has_untended_wound],
    }


def _odds(asked: Asked) -> Context:
    require_odds(asked.snapshot, asked.actor)
    return _character(asked) | {"odds": odds(asked.party, asked.character().name)}


def _forecast(asked: Asked) -> Context:
    form, party = asked.query(_ForecastForm), asked.party
    members = [c for c in party.characters if c.in_party and c.base_hp <= limits.ODDS_HP]
    ours = as_toml(party.rules)
    toml = packaged(form.compare) if form.compare in EXAMPLES else ""
    if form.compare == "own":
        toml = asked.params.get("toml", ours)
    found: list[Forecast] = []
    problem, other = "", None
    try:
        other = house_rules(toml) if form.compare else None
        span = {"fights": form.fights, "days": form.days}
        found = [
            forecast(party, c.name, damage=form.damage, house_rules=other, **span)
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


def _log(asked: Asked) -> Context:
    q = asked.query(_Story)
    return {
        "entries": asked.campaign.log(q.name, day=q.day, before=q.before, actor=asked.actor),
        "asked": q,
    }


def _rulebook(asked: Asked) -> Context:
    rules = asked.party.rules
    return {
        "procedures": rulebook.procedures(rules),
        "table": rulebook.table(rules),
        "differences": differences(rules, chapter()),
    }


def _house_rules(asked: Asked) -> Context:
    examples = {name: packaged(name) for name in EXAMPLES}
    toml = as_toml(asked.party.rules)
    return {"toml": toml, "examples": examples, "book": chapter()}


def _campaigns(asked: Asked) -> Context:
    is_demo = asked.campaign.path == asked.folder.demo
    return {"campaigns": asked.folder.files(), "is_demo": is_demo, "file": asked.campaign.path}


def _recap(asked: Asked) -> Context:
    since = asked.query(_Story).since
    return {"since": since, "markdown": recap(asked.campaign, since)}


def _settings(asked: Asked) -> Context:
    return {"settings": asked.snapshot.settings}


FOR_EVERYONE: dict[str, Callable[[Asked], Context]] = {
    "roll": _roll,
    "short-rest": _short_rest,
    "injuries": _character,
    "odds": _odds,
    "log": _log,
    "rulebook": _rulebook,
}
FOR_THE_GM: dict[str, Callable[[Asked], Context]] = {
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
    "settings": _settings,
}


def dialog(name: str, asked: Asked) -> str:
    if name in (*FOR_THE_GM, "phones") and not asked.actor.gm:
        raise Forbidden("Only the GM can do that.")
    if name in ("phones", "claim"):
        return phones.phones(asked) if name == "phones" else phones.claim(asked)
    if (context := (FOR_EVERYONE | FOR_THE_GM).get(name)) is None:
        raise BadInput("There is no such dialog. Reload the page.")
    return draw(f"dialogs/{name}.html", asked.snapshot, asked.actor, **context(asked))
