"""The routes that seat the players, and set how the table plays."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from sawbones.campaign import Campaign
from sawbones.engine.targets import find
from sawbones.errors import BadInput, Forbidden
from sawbones.model.character import Character
from sawbones.model.party import Settings
from sawbones.model.terms import Name
from sawbones.page.keys import Keys, new_token
from sawbones.web.request import Visit, as_json


class Claim(Struct, forbid_unknown_fields=True):
    names: Annotated[list[Name], Meta(min_length=1, max_length=100)]


class Token(Struct):
    token: str


class Seat(Struct, forbid_unknown_fields=True):
    name: Name
    beside: Name | None = None
    """Moves the character to the phone that holds this one. Without it, they are free to claim."""


class SettingsChange(Struct, forbid_unknown_fields=True):
    odds_for_players: bool | None = None
    gm_rolls_dice: bool | None = None
    own_dice: dict[Name, bool] = {}


class CampaignChoice(Struct, forbid_unknown_fields=True):
    name: Name
    create: bool = False


class Done(Struct):
    done: bool = True


def _pcs(visit: Visit, names: list[str]) -> list[Character]:
    characters = find(visit.moment.party(visit.actor), names)
    if monsters := [character.name for character in characters if character.monster]:
        raise Forbidden(f"{monsters[0]} is a monster, and the GM's to play. Pick a PC.")
    return characters


async def _change_keys(visit: Visit, change: Callable[[Keys], Keys]) -> Keys:
    def write() -> Keys:
        with visit.campaign.transaction(write=True) as database:
            keys = change(database.read("keys", Keys))
            database.write("keys", keys)
        return keys

    return await visit.write(write)


async def post_claim(visit: Visit) -> Response:
    wanted = _pcs(visit, (await visit.body(Claim)).names)
    token = visit.token if visit.actor.characters else new_token()

    def claim(keys: Keys) -> Keys:
        if keys.actor(visit.token) is None:
            raise Forbidden("The GM has just renewed the link. Scan the new code.")
        for character in wanted:
            if keys.holder(character.id) not in (None, token) and not visit.actor.gm:
                raise Forbidden(f"{character.name} is on another phone. The GM can change that.")
        return keys.handed([character.id for character in wanted], token)

    await _change_keys(visit, claim)
    return as_json(Token(token))


async def post_seat(visit: Visit) -> Response:
    seat = await visit.body(Seat)
    (character,) = _pcs(visit, [seat.name])
    phone = visit.moment.keys.holder(_pcs(visit, [seat.beside])[0].id) if seat.beside else None
    if seat.beside and phone is None:
        raise BadInput(f"{seat.beside} is on no phone. Pick a character who is.")
    await _change_keys(visit, lambda keys: keys.handed([character.id], phone))
    return as_json(Done())


async def post_link(visit: Visit) -> Response:
    return as_json(Token((await _change_keys(visit, Keys.renewed)).player))


async def post_settings(visit: Visit) -> Response:
    change = await visit.body(SettingsChange)
    own_dice = {_pcs(visit, [name])[0].id: on for name, on in change.own_dice.items()}
    switches = {"odds_for_players": change.odds_for_players, "gm_rolls_dice": change.gm_rolls_dice}
    given = {name: on for name, on in switches.items() if on is not None}
    if given or not own_dice or not own_dice.keys() <= visit.actor.characters:
        visit.require_gm()

    def write() -> None:
        with visit.campaign.transaction(write=True) as database:
            settings = visit.campaign.settings()
            ids = dict.fromkeys(settings.own_dice, True) | own_dice
            changed: Settings = replace(settings, own_dice=frozenset(filter(ids.get, ids)), **given)
            database.write("settings", changed)

    await visit.write(write)
    return as_json(Done())


async def post_campaign(visit: Visit) -> Response:
    choice = await visit.body(CampaignChoice)
    file = visit.shelf.new_file(choice.name) if choice.create else visit.shelf.find(choice.name)
    if choice.create:
        await run_in_threadpool(lambda: Campaign.create(file).close())
    return await switch_to(visit, file)


async def switch_to(visit: Visit, file: Path) -> Response:
    await visit.live.switch_to(file)
    visit.shelf.remember(file)
    return as_json(Done())
