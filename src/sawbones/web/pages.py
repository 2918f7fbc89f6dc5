"""The routes behind the page. They answer with HTML fragments, and are no part of the API."""

from typing import get_args

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from sawbones import limits
from sawbones.exchange.files import as_text
from sawbones.model.commands import HouseRules
from sawbones.model.validation import convert
from sawbones.odds.advice import Topic, advice
from sawbones.rulesets.changes import changes, differences
from sawbones.rulesets.loading import chapter, house_rules
from sawbones.web.dialogs import FOR_EVERYONE, FOR_THE_GM
from sawbones.web.drawing import draw, screen
from sawbones.web.files_api import Upload
from sawbones.web.play_api import Sending, send
from sawbones.web.visit import Visit, as_json, route

_MOST_ODDS = 60


def routes() -> list[Route]:
    return [
        route("GET", "/page/events", _get_events),
        route("GET", "/page/odds", _get_odds),
        route("GET", "/page/dialog/{dialog}", _get_dialog),
        route("POST", "/page/roster", _preview_roster, gm_only=True),
        route("POST", "/page/house-rules", _preview_house_rules, gm_only=True),
        route("POST", "/page/common-rules", _change_common_rules, gm_only=True),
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
        roster = read_roster(data, upload.filename, party, upload.encoding)
        return _dialog(visit, "import-preview", roster=roster, recruits=preview(roster, party))

    return HTMLResponse(await run_in_threadpool(html))


async def _preview_house_rules(visit: Visit) -> Response:
    data = await visit.bytes(limits.HOUSE_RULES_BYTES)

    def html() -> str:
        toml = as_text(data) if data else ""
        changed = differences(house_rules(toml), visit.moment.party(visit.actor).rules)
        return _dialog(visit, "house-rules-preview", toml=toml, differences=changed)

    return HTMLResponse(await run_in_threadpool(html))


async def _change_common_rules(visit: Visit) -> Response:
    """Lays the form's settings over the house rules in force."""
    data = await visit.data()
    settings = convert(data.get("settings", {}), dict[str, bool | int | float | str | list[int]])
    toml = msgspec.toml.encode(changes(visit.moment.party(visit.actor).rules, chapter()) | settings)
    return await send(visit, HouseRules(toml.decode()), convert(data, Sending, "The request"))
