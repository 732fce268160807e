"""A campaign's file, as the page downloads it and sends it in."""

import tempfile
from pathlib import Path

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response

from rolltray.app import carrying
from rolltray.reports.export import file_stem
from rolltray.web import state
from rolltray.web.broadcast import stamped
from rolltray.web.services import Context

MAX_BYTES = 200_000_000  # it is held in memory; the command takes a larger one


def download(context: Context, request: Request, _: bytes) -> Response:
    name = request.query_params.get("name")
    campaign = context.read(lambda read: read.logbook.played_campaign(name))
    scratch = tempfile.TemporaryDirectory()
    path = Path(scratch.name, "campaign")
    context.read(lambda read: carrying.pack(read.logbook, campaign, path))
    called = f"{file_stem(campaign)}.{carrying.ENDING}"
    return FileResponse(path, filename=called, background=BackgroundTask(scratch.cleanup))


def take_in(context: Context, request: Request, body: bytes) -> Response:
    called = request.query_params.get("name", "")[:100] or "The file"
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "campaign")
        path.write_bytes(body)
        imported = carrying.take_in(context.logbook, path, shown_as=called)
    context.services.camera.look_again()
    return JSONResponse(stamped(state.page, context) | {"words": imported.words()})
