"""The routes by which files and campaigns come and go."""

from asyncio import to_thread

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.responses import Response

from sawbones import limits
from sawbones.model.terms import Name, Note
from sawbones.page.downloads import FILES, FileQuery
from sawbones.web.request import ApiRequest, Done, as_json


class Upload(Struct):
    filename: Note = ""


class CampaignChoice(Struct, forbid_unknown_fields=True):
    name: Name
    create: bool = False


async def get_file(request: ApiRequest) -> Response:
    if (download := FILES.get(request.http.path_params["file"])) is None:
        raise HTTPException(404, f"There is no such file. Ask for one of: {', '.join(FILES)}.")
    content = await to_thread(download.make, request.campaign, request.query(FileQuery))
    return Response(content, media_type=download.media_type)


async def post_backup(request: ApiRequest) -> Response:
    data, upload = await request.bytes(limits.BACKUP_BYTES), request.query(Upload)
    await request.live.write(lambda: request.live.table.restore(data, upload.filename))
    return as_json(Done())


async def post_campaign(request: ApiRequest) -> Response:
    choice, table = await request.body(CampaignChoice), request.live.table
    await request.live.write(lambda: (table.start if choice.create else table.switch)(choice.name))
    return as_json(Done())
