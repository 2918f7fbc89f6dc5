"""The routes that play the game and read it."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from sawbones import limits
from sawbones.access import Actor
from sawbones.dice.notation import Amount
from sawbones.dice.sources import DieNeeded
from sawbones.engine.targets import targets_of
from sawbones.errors import SawbonesError
from sawbones.model import commands
from sawbones.model.terms import Name
from sawbones.model.validation import convert
from sawbones.odds import forecast, odds
from sawbones.page.snapshot import Snapshot
from sawbones.present.dice_words import die_wanted
from sawbones.present.views import Entry
from sawbones.rulesets.loading import house_rules
from sawbones.web.request import Visit, as_json

Positive = Annotated[int, Meta(ge=1, lt=2**31)]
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


class OddsQuery(Struct):
    name: Name


class ForecastRequest(Struct, forbid_unknown_fields=True):
    name: Name
    fights: Annotated[int, Meta(ge=1, le=limits.FORECAST_FIGHTS)]
    damage: Amount
    days: Annotated[int, Meta(ge=1, le=limits.ODDS_DAYS)] = 1
    house_rules: Annotated[str, Meta(max_length=limits.HOUSE_RULES_BYTES)] | None = None


async def get_status(visit: Visit) -> Response:
    return as_json(await run_in_threadpool(visit.campaign.status, visit.actor))


async def get_events(visit: Visit) -> Response:
    return visit.stream(_status_line)


def _status_line(moment: Snapshot, actor: Actor) -> str:
    return msgspec.json.encode(moment.status(actor)).decode()


async def post_command(visit: Visit) -> Response:
    data = await visit.data()
    beside = {field: data.pop(field) for field in Sending.__struct_fields__ if field in data}
    command, sending = commands.command_from(data), convert(beside, Sending, "The request")
    ask = _rolls_own_dice(visit, command) if sending.ask == "as-set" else sending.ask
    try:
        result = await visit.write(
            lambda: visit.campaign.do(
                command,
                dice=sending.dice,
                ask=ask,
                actor=visit.actor,
                request_id=sending.request_id,
            )
        )
    except DieNeeded as needed:
        return as_json(Needs(needed.sides, die_wanted(needed)), 202)
    return as_json(result)


def _rolls_own_dice(visit: Visit, command: commands.Command) -> bool:
    """A character's own rolls go by that character's setting, on any screen."""
    settings = visit.moment.settings
    is_gms_roll = isinstance(command, commands.Drain) or not isinstance(command, commands.OnOne)
    if visit.actor.gm and (settings.gm_rolls_dice or is_gms_roll):
        return settings.gm_rolls_dice
    try:
        targets = targets_of(visit.moment.party(visit.actor), command)
    except SawbonesError:
        return False
    return any(target.id in settings.own_dice for target in targets)


async def get_log(visit: Visit) -> Response:
    return as_json(Log(await run_in_threadpool(read_log, visit)))


def read_log(visit: Visit) -> list[Entry]:
    asked = visit.query(LogQuery)
    return visit.campaign.log(
        asked.name, day=asked.day, before=asked.before, limit=asked.limit, actor=visit.actor
    )


async def get_odds(visit: Visit) -> Response:
    visit.require_odds()
    party = visit.moment.party(visit.actor)
    return as_json(await run_in_threadpool(odds, party, visit.query(OddsQuery).name))


async def post_forecast(visit: Visit) -> Response:
    asked = await visit.body(ForecastRequest)

    def work() -> object:
        return forecast(
            visit.moment.party(visit.actor),
            asked.name,
            fights=asked.fights,
            damage=asked.damage,
            days=asked.days,
            house_rules=None if asked.house_rules is None else house_rules(asked.house_rules),
        )

    return as_json(await run_in_threadpool(work))
