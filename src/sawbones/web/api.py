"""The HTTP API as one table, from which both its routes and its OpenAPI schema are made."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct, inspect
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from sawbones.model.commands import COMMANDS, Command
from sawbones.odds import Forecast, Odds
from sawbones.page import downloads, seats
from sawbones.present.views import CharacterStatus, Result, Status
from sawbones.web import events, seats_api
from sawbones.web import files_api as files
from sawbones.web import play_api as play
from sawbones.web.request import Done, Endpoint, as_json, route

Schema = dict[str, Any]


class Operation(Struct, frozen=True):
    method: str
    path: str
    endpoint: Endpoint
    summary: str
    answer: type | str
    """A struct, or a media type."""
    body: type | None = None
    query: type | None = None
    gm_only: bool = False


class Error(Struct, omit_defaults=True):
    error: str
    fix: dict[str, Any] | None = None
    """For the GM, a command that would clear the way."""


def _seating(
    path: str,
    action: type[seats.Action],
    summary: str,
    answer: type[seats_api.Token | Done] = Done,
    *,
    gm_only: bool = False,
) -> Operation:
    endpoint = seats_api.performing(action, answer)
    body = action if action.__struct_fields__ else None
    return Operation("POST", path, endpoint, summary, answer, body, gm_only=gm_only)


OPERATIONS = (
    Operation("GET", "/api/status", play.get_status, "The party, as this token sees it.", Status),
    Operation("GET", "/api/events", events.get_events, "The status, live.", "text/event-stream"),
    Operation("POST", "/api/commands", play.post_command, "Play a command.", Result, Command),
    Operation(
        "POST",
        "/api/warnings",
        play.post_warnings,
        "What to know before playing a command. Nothing is played.",
        play.Warnings,
        Command,
    ),
    Operation(
        "GET",
        "/api/encounters",
        play.get_encounters,
        "The prepared encounters.",
        play.EncounterList,
        query=play.EncountersQuery,
        gm_only=True,
    ),
    Operation("GET", "/api/log", play.get_log, "The story so far.", play.Log, query=play.LogQuery),
    Operation("GET", "/api/odds", play.get_odds, "A PC's odds.", Odds, query=play.OddsQuery),
    Operation(
        "POST",
        "/api/forecast",
        play.post_forecast,
        "When a PC goes down.",
        Forecast,
        play.ForecastRequest,
        gm_only=True,
    ),
    _seating("/api/claims", seats.Claim, "Claim PCs.", seats_api.Token),
    _seating("/api/let-go", seats.LetGo, "Let go of PCs."),
    _seating("/api/take-over", seats.TakeOver, "Take a hireling over, in place of a dead PC."),
    _seating("/api/asks", seats.Ask, "Ask the GM for claimed PCs.", seats_api.Token),
    _seating("/api/answers", seats.Answer, "Answer a phone that asks.", gm_only=True),
    Operation(
        "GET", "/api/seats", seats_api.get_seats, "Who plays whom.", seats_api.Seating, gm_only=True
    ),
    _seating("/api/seats", seats.Seat, "Reassign a PC.", gm_only=True),
    _seating("/api/link", seats.RenewLink, "Renew the link.", seats_api.Token, gm_only=True),
    _seating("/api/settings", seats.ChangeSettings, "Set who rolls real dice, and who sees odds."),
    Operation(
        "POST",
        "/api/campaigns",
        files.post_campaign,
        "Switch to a campaign, or start one.",
        Done,
        files.CampaignChoice,
        gm_only=True,
    ),
    Operation(
        "GET",
        "/api/files/{file}",
        files.get_file,
        "A backup, the party, a recap, sheets or a template.",
        "*/*",
        query=downloads.FileQuery,
        gm_only=True,
    ),
    Operation(
        "POST",
        "/api/backups",
        files.post_backup,
        "Restore a backup as a new campaign, and switch to it.",
        Done,
        dict,
        files.Upload,
        gm_only=True,
    ),
)


def routes() -> list[Route]:
    async def get_schema(request: Request) -> Response:
        return as_json(openapi())

    guarded = [route(op.method, op.path, op.endpoint, gm_only=op.gm_only) for op in OPERATIONS]
    return [*guarded, Route("/api/openapi.json", get_schema)]


@cache
def openapi() -> Schema:
    from importlib.metadata import version

    named = [kind for op in OPERATIONS for kind in (op.answer, op.body, op.query)]
    kinds = [k for k in named if isinstance(k, type)]
    kinds += [*COMMANDS.values(), play.Sending, play.Needs, CharacterStatus, Error]
    references, components = msgspec.json.schema_components(kinds, ref_template=_REFERENCE)
    schemas: dict[type, Schema] = dict(zip(kinds, references, strict=True))
    _complete(components, schemas)
    paths: Schema = {}
    for op in OPERATIONS:
        paths.setdefault(op.path, {})[op.method.lower()] = _operation(op, schemas, components)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Sawbones", "version": version("sawbones")},
        "paths": paths,
        "security": [{"token": []}],
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


_REFERENCE = "#/components/schemas/{name}"


def _component(kind: type, schemas: dict[type, Schema], components: Schema) -> Schema:
    component: Schema = components[schemas[kind]["$ref"].rpartition("/")[2]]
    return component


def _complete(components: Schema, schemas: dict[type, Schema]) -> None:
    """Adds what the types do not say by themselves."""
    components["Command"] = {"oneOf": [schemas[kind] for kind in COMMANDS.values()]}
    components["Error"]["properties"]["fix"] = schemas[Command]
    # A sheet is an `add` that is not sent by itself.
    sheet = {"$ref": _REFERENCE.format(name="Sheet")}
    components["Sheet"] = components["Add"] | {"required": ["name", "hp"]}
    components["Recruit"]["properties"]["sheet"] = sheet
    components["EditEncounter"]["properties"]["monsters"]["items"] = sheet
    for kind in COMMANDS.values():
        command = _component(kind, schemas, components)
        command["properties"] = command["properties"] | components["Sending"]["properties"]
    characters = components["Status"]["properties"]["characters"]
    characters["items"] = {"anyOf": [schemas[CharacterStatus], characters["items"]]}
    components["Result"]["properties"]["events"]["items"] = {"type": "object"}


def _operation(op: Operation, schemas: dict[type, Schema], components: Schema) -> Schema:
    def content(kind: type | str) -> Schema:
        by_type = (
            {kind: {}} if isinstance(kind, str) else {"application/json": {"schema": schemas[kind]}}
        )
        return {"content": by_type}

    responses = {
        "200": {"description": "Done.", **content(op.answer)},
        "4XX": {"description": "Refused, with nothing changed.", **content(Error)},
        "503": {"description": "The campaign file cannot be used.", **content(Error)},
    }
    if op.answer is Result:
        responses["202"] = {"description": "A die is needed.", **content(play.Needs)}
    operation: Schema = {"summary": op.summary, "responses": responses, "parameters": []}
    if op.body:
        operation["requestBody"] = {"required": True, **content(op.body)}
    if op.query and isinstance(info := inspect.type_info(op.query), inspect.StructType):
        properties = _component(op.query, schemas, components)["properties"]
        operation["parameters"] = [
            {"name": f.name, "in": "query", "required": f.required, "schema": properties[f.name]}
            for f in info.fields
        ]
    if "{file}" in op.path:
        choice = {"type": "string", "enum": list(downloads.FILES)}
        operation["parameters"].append(
            {"name": "file", "in": "path", "required": True, "schema": choice}
        )
    return operation
