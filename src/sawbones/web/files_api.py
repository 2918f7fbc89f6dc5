"""The routes by which files come and go."""

from collections.abc import Callable

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import Response

from sawbones import limits
from sawbones.exchange.backup import backup, restore
from sawbones.exchange.party_csv import TEMPLATE, party_csv
from sawbones.exchange.recap import recap
from sawbones.exchange.sheet import sheets
from sawbones.model.terms import Name, Note
from sawbones.rulesets.changes import starting_file
from sawbones.web.play_api import Positive
from sawbones.web.request import Visit
from sawbones.web.table_api import switch_to


class FileQuery(Struct):
    name: Name | None = None
    since: Positive = 1


class Upload(Struct):
    filename: Note = ""
    encoding: Name | None = None
    sheet: Note | None = None


FILES: dict[str, tuple[str, Callable[[Visit, FileQuery], bytes | str]]] = {
    "backup.json": ("application/json", lambda visit, _: backup(visit.campaign)),
    "party.csv": ("text/csv", lambda visit, _: party_csv(visit.campaign.party())),
    "template.csv": ("text/csv", lambda visit, _: TEMPLATE),
    "house-rules.toml": ("text/plain", lambda visit, _: starting_file()),
    "recap.md": ("text/markdown", lambda visit, asked: recap(visit.campaign, asked.since)),
    "sheets.html": (
        "text/html",
        lambda visit, asked: sheets(visit.campaign.party(), [asked.name] if asked.name else []),
    ),
}


async def get_file(visit: Visit) -> Response:
    if (name := visit.request.path_params["file"]) not in FILES:
        raise HTTPException(404, f"There is no such file. Ask for one of: {', '.join(FILES)}.")
    media_type, make = FILES[name]
    content = await run_in_threadpool(make, visit, visit.query(FileQuery))
    return Response(content, media_type=media_type)


async def post_backup(visit: Visit) -> Response:
    data = await visit.bytes(limits.BACKUP_BYTES)
    file = visit.shelf.file_for_backup(visit.query(Upload).filename)
    await run_in_threadpool(lambda: restore(data, file).close())
    return await switch_to(visit, file)
