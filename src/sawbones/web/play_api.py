"""The routes that play the game and read it."""

from asyncio import to_thread
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict
from starlette.responses import Response

from sawbones import limits
from sawbones.dice.notation import Amount
from sawbones.dice.sources import DiceSource, DieNeeded
from sawbones.model.commands import Command, command_from
from sawbones.model.party import PreparedEncounter
from sawbones.model.terms import Name, Note
from sawbones.model.validation import convert
from sawbones.odds import forecast, odds
from sawbones.page.messages import Positive
from sawbones.page.real_dice import dice_for
from sawbones.page.views.odds import require_odds
from sawbones.present.dice_words import die_wanted
from sawbones.present.views import Caution, Entry
from sawbones.rulesets.loading import house_rules
from sawbones.web.request import ApiRequest, as_json

Face = Annotated[int, Meta(ge=1, le=limits.DIE_SIDES)]


class Sending(Struct):
    """What may stand beside any command's own fields."""

    dice: Annotated[list[Face], Meta(max_length=limits.TYPED_DICE)] = []
    ask: bool | Literal["as-set"] = False
    request_id: Annotated[str, Meta(min_length=1, max_length=100)] | None = None


class Needs(Struct):
    """Nothing was stored. Send the command again, with this die added to `dice`."""

    sides: int
    prompt: str


class LogQuery(Struct):
    name: Name | None = None
    day: Positive | None = None
    before: Positive | None = None
    limit: Annotated[int, Meta(ge=1, le=500)] = 20


class Log(Struct):
    entries: list[Entry]


class Warnings(Struct):
    warnings: list[Caution]


class EncountersQuery(Struct):
    search: Note = ""


class EncounterList(Struct):
    encounters: list[PreparedEncounter]


class OddsQuery(Struct):
    name: Name


class ForecastRequest(Struct, forbid_unknown_fields=True):
    name: Name
    fights: Annotated[int, Meta(ge=1, le=limits.FORECAST_FIGHTS)]
    damage: Amount
    days: Annotated[int, Meta(ge=1, le=limits.ODDS_DAYS)] = 1
    house_rules: Annotated[str, Meta(max_length=limits.HOUSE_RULES_BYTES)] | None = None


async def get_status(request: ApiRequest) -> Response:
    return as_json(await to_thread(request.campaign.status, request.actor))


async def post_command(request: ApiRequest) -> Response:
    command, sending = await _command(request)
    actor, request_id = request.actor, sending.request_id
    dice: Sequence[int] | DiceSource = sending.dice
    if sending.ask == "as-set":
        dice = dice_for(request.snapshot, actor, command, sending.dice, request_id)
    try:
        result = await request.live.write(
            lambda: request.campaign.do(
                command, dice=dice, ask=sending.ask is True, actor=actor, request_id=request_id
            )
        )
    except DieNeeded as needed:
        return as_json(Needs(needed.sides, die_wanted(needed)), 202)
    return as_json(result)


async def post_warnings(request: ApiRequest) -> Response:
    command, _ = await _command(request)
    return as_json(Warnings(await to_thread(request.campaign.warnings, command, request.actor)))


async def get_encounters(request: ApiRequest) -> Response:
    asked = request.query(EncountersQuery)
    return as_json(EncounterList(await to_thread(request.campaign.encounters, asked.search)))


async def _command(request: ApiRequest) -> tuple[Command, Sending]:
    data = await request.data()
    beside = {field: data.pop(field) for field in Sending.__struct_fields__ if field in data}
    return command_from(data), convert(beside, Sending, "The request")


async def get_log(request: ApiRequest) -> Response:
    asked = asdict(request.query(LogQuery))
    return as_json(Log(await to_thread(request.campaign.log, **asked, actor=request.actor)))


async def get_odds(request: ApiRequest) -> Response:
    require_odds(request.snapshot, request.actor)
    return as_json(await to_thread(odds, request.party, request.query(OddsQuery).name))


async def post_forecast(request: ApiRequest) -> Response:
    asked = await request.body(ForecastRequest)

    def work() -> object:
        return forecast(
            request.party,
            asked.name,
            fights=asked.fights,
            damage=asked.damage,
            days=asked.days,
            house_rules=None if asked.house_rules is None else house_rules(asked.house_rules),
        )

    return as_json(await to_thread(work))
