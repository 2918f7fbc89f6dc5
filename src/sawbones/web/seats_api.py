"""The routes that seat the players, and set how the table plays."""

from msgspec import Struct
from starlette.responses import Response

from sawbones.page import seats
from sawbones.web.request import ApiRequest, Done, Endpoint, as_json


class Token(Struct):
    token: str


class Seating(Struct):
    phones: list[tuple[str, ...]]
    asking: list[seats.Asking]


async def get_seats(request: ApiRequest) -> Response:
    keys, party = request.snapshot.keys, request.party
    return as_json(Seating(seats.phones(keys, party), seats.asking(keys, party)))


def performing(kind: type[seats.Action], answer: type[Token | Done]) -> Endpoint:
    async def endpoint(request: ApiRequest) -> Response:
        action = await request.body(kind) if kind.__struct_fields__ else seats.RenewLink()

        def perform() -> str:
            request.live.table.store_keys()
            return seats.perform(request.campaign, request.token, action)

        token = await request.live.write(perform)
        return as_json(Token(token) if answer is Token else Done())

    return endpoint
