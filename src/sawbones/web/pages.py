"""The routes behind the page. They answer with HTML fragments, and are no part of the API."""

from collections.abc import Callable
from typing import get_args

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from sawbones import limits
from sawbones.exchange.files import as_text
from sawbones.model.ruleset import Ruleset
from sawbones.odds.advice import Topic, advice
from sawbones.page.views.screens import draw, screen
from sawbones.rulesets.changes import as_toml, differences
from sawbones.rulesets.loading import house_rules, overlay, read_toml
from sawbones.web.dialogs import FOR_EVERYONE, FOR_THE_GM
from sawbones.web.files_api import Upload
from sawbones.web.request import Visit, as_json, route

_MOST_ODDS = 60


def routes() -> list[Route]:
    return [
        route("GET", "/page/events", _get_events),
        route("GET", "/page/odds", _get_odds),
        route("GET", "/page/dialog/{dialog}", _get_dialog),
        route("POST", "/page/roster", _preview_roster, gm_only=True),
        route("POST", "/page/rules-file", _preview_rules_file, gm_only=True),
        route("POST", "/page/rules-form", _preview_rules_form, gm_only=True),
    ]


async def _get_events(visit: Visit) -> Response:
    return visit.stream(screen)


async def _get_odds(visit: Visit) -> Response:
    """The lines for a page's `topic:name` slots. Pages ask after an update, never before it."""
    visit.require_odds()
    party = visit.moment.party(visit.actor)
    slots = {f"{topic}:{c.name}": (c, topic) for c in party.characters for topic in get_args(Topic)}
    wanted = [slot for slot in visit.request.query_params.getlist("slot") if slot in slots]

    def lines() -> dict[str, str]:
        return {s: advice(slots[s][0], party.rules, slots[s][1]) for s in wanted[:_MOST_ODDS]}

    return as_json(await run_in_threadpool(lines))


async def _get_dialog(visit: Visit) -> Response:
    name = visit.request.path_params["dialog"]
    if name in FOR_THE_GM:
        visit.require_gm()
    if (context := (FOR_EVERYONE | FOR_THE_GM).get(name)) is None:
        raise HTTPException(404, "There is no such dialog. Reload the page.")
    html = await run_in_threadpool(lambda: _dialog(visit, name, **context(visit)))
    return HTMLResponse(html)


def _dialog(visit: Visit, name: str, /, **context: object) -> str:
    return draw(f"dialogs/{name}.html", visit.moment, visit.actor, **context)


async def _preview_roster(visit: Visit) -> Response:
    from sawbones.exchange.roster import preview, read_roster

    data, upload = await visit.bytes(limits.ROSTER_BYTES), visit.query(Upload)
    party = visit.moment.party(visit.actor)

    def html() -> str:
        roster = read_roster(data, upload.filename, party, upload.encoding, upload.sheet)
        return _dialog(visit, "import-preview", roster=roster, recruits=preview(roster, party))

    return HTMLResponse(await run_in_threadpool(html))


class _RulesForm(Struct):
    toml: str | None = None
    """Given only if the text was edited."""
    settings: dict[str, bool | int | float | str | list[int]] = {}


async def _preview_rules_file(visit: Visit) -> Response:
    data = await visit.bytes(limits.HOUSE_RULES_BYTES)
    return await _preview_rules(visit, lambda: house_rules(as_text(data) if data else ""))


async def _preview_rules_form(visit: Visit) -> Response:
    form = await visit.body(_RulesForm)
    toml = as_toml(visit.moment.party(visit.actor).rules) if form.toml is None else form.toml
    return await _preview_rules(visit, lambda: overlay(read_toml(toml) | form.settings))


async def _preview_rules(visit: Visit, read: Callable[[], Ruleset]) -> Response:
    def html() -> str:
        rules = read()
        changed = differences(rules, visit.moment.party(visit.actor).rules)
        return _dialog(visit, "house-rules-preview", toml=as_toml(rules), differences=changed)

    return HTMLResponse(await run_in_threadpool(html))
