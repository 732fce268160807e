"""The routes of the host's address: the table page, the overlay and the television."""

import json
import sqlite3
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from rolltray.app import running
from rolltray.app.history import Filter
from rolltray.app.preview import preview
from rolltray.app.programs import foundry
from rolltray.errors import RolltrayError
from rolltray.logbook import drafts, pictures
from rolltray.parse import typed
from rolltray.reports import export, fairness
from rolltray.tray.remote import Unanswered
from rolltray.web import campaign_files, programs, schema, seats, state, taught
from rolltray.web.api import routes as api_routes
from rolltray.web.bodies import PHOTO_BYTES as PHOTO_BYTES
from rolltray.web.bodies import STATIC as STATIC
from rolltray.web.bodies import read_body
from rolltray.web.broadcast import Broadcaster, stamped
from rolltray.web.guard import API, Guard
from rolltray.web.players import routes as players_routes
from rolltray.web.players.state import television_view
from rolltray.web.requests import ACTIONS, field
from rolltray.web.services import Context, Services
from rolltray_core import check
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json

JSON_BYTES = 256_000

Handler = Callable[[Context, Request, bytes], Response]


def build(services: Services, port: int) -> Starlette:
    """The players' routes are an app of their own, in `state.players`."""

    async def television(socket: WebSocket) -> None:
        await socket.accept()
        await broadcaster.show(socket, television_view(None))

    broadcaster = Broadcaster(services)
    live = broadcaster.serve
    api = api_routes.build(services, broadcaster)
    routes = [
        Route("/", lambda _: FileResponse(STATIC / "table.html")),
        Route("/overlay", lambda _: FileResponse(STATIC / "overlay.html")),
        Route("/tv", lambda _: FileResponse(STATIC / "tv/index.html")),
        Mount("/static", StaticFiles(directory=STATIC)),
        WebSocketRoute("/live", live),
        WebSocketRoute("/overlay/live", live),
        WebSocketRoute("/tv/live", television),
        Mount(API, api),
        Route("/api/state", _endpoint(_state)),
        Route("/api/history", _endpoint(_history)),
        Route("/api/picture/{table}/{seq}", _endpoint(_picture)),
        Route("/api/fairness", _endpoint(_fairness)),
        Route("/api/export", _endpoint(_export)),
        Route("/api/campaign/file", _endpoint(campaign_files.download)),
        Route(
            "/api/campaign/import",
            _endpoint(campaign_files.take_in, campaign_files.MAX_BYTES),
            methods=["POST"],
        ),
        Route("/api/camera/list", _endpoint(_cameras)),
        Route("/api/camera/preview", _preview),
        Route("/api/camera/question/{id}", _question_picture),
        Route("/api/preview", _endpoint(_roll_preview), methods=["POST"]),
        Route("/api/photo", _endpoint(_photo, PHOTO_BYTES), methods=["POST"]),
        Route("/api/seats", _endpoint(_seats), methods=["POST"]),
        Route("/api/seats/addresses", _endpoint(_addresses)),
        Route("/api/seats/code", _qr_code),
        Route("/api/dice", _endpoint(_dice), methods=["GET", "POST"]),
        Route("/api/dice/sitting", _endpoint(_sitting)),
        Route("/api/dice/photo", _endpoint(_teaching_photo, PHOTO_BYTES), methods=["POST"]),
        Route("/api/programs", _endpoint(_programs), methods=["POST"]),
        Route("/api/entering", _endpoint(_entering), methods=["POST"]),
        Route("/api/programs/foundry.zip", _foundry_module),
        Route("/api/{action}", _endpoint(_act), methods=["POST"]),
    ]
    known = (RolltrayError, Refusal, sqlite3.Error, HTTPException, UnicodeEncodeError)
    app = Starlette(
        routes=routes,
        middleware=[Middleware(Guard, port)],
        exception_handlers=dict.fromkeys(known, _refuse),
    )
    app.state.services, app.state.broadcaster = services, broadcaster
    app.state.api = api
    app.state.players = players_routes.build(services, broadcaster)
    return app


def _endpoint(
    handler: Handler, limit: int = JSON_BYTES
) -> Callable[[Request], Awaitable[Response]]:
    def work(request: Request, body: bytes) -> Response:
        with request.app.state.services.context() as context:
            if request.method == "POST":  # so that the pages look at once, and then often
                request.app.state.broadcaster.wake()
            return handler(context, request, body)

    async def endpoint(request: Request) -> Response:
        return await run_in_threadpool(work, request, await read_body(request, limit))

    return endpoint


def _refuse(request: Request, error: Exception) -> Response:
    status, message = 400, str(error)
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, sqlite3.Error):
        status, message = 500, request.app.state.services.explain(error)
    elif isinstance(error, UnicodeEncodeError):  # JSON can hold half of a surrogate pair
        message = "The request holds broken text."
    elif isinstance(error, Unanswered):
        message = "The tray did not answer. Whether it did that will show when it is back."
    code = {"code": error.code} if isinstance(error, Refusal) else {}
    # As ASCII, since a message may quote text that is not valid Unicode.
    return Response(json.dumps({"error": message} | code), status, media_type="application/json")


def _state(context: Context, *_: object) -> Response:
    return JSONResponse(stamped(state.page, context))


def _act(context: Context, request: Request, body: bytes) -> Response:
    action = ACTIONS[check.one_of(request.path_params["action"], "The action", ACTIONS)]
    action(context, _object(body))
    request.app.state.broadcaster.wake()
    context.services.camera.look_again()
    return _state(context)


def _roll_preview(context: Context, _: Request, body: bytes) -> Response:
    asked = _object(body)
    table = running.table(context.logbook, context.campaign)
    shown = preview(table, field(asked, "fields", dict), str(asked.get("faces", "")))
    return Response(json.dumps(shown), media_type="application/json")


def _object(body: bytes) -> Json:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise RolltrayError("The request must be a JSON object.")
    schema.refuse_long_texts(fields)
    return fields


def _seats(context: Context, _: Request, body: bytes) -> Response:
    seats.take(context, body)
    context.services.camera.look_again()
    return _state(context)


def _programs(context: Context, _: Request, body: bytes) -> Response:
    reply = programs.take(context, body)
    context.services.camera.look_again()
    return JSONResponse(stamped(state.page, context) | reply)


def _entering(context: Context, _: Request, body: bytes) -> Response:
    return JSONResponse(programs.note_entering(context, drafts.HOST, body))


def _foundry_module(_: Request) -> Response:
    return Response(foundry.zipped(), media_type="application/zip")


def _addresses(context: Context, *_: object) -> Response:
    return JSONResponse({"addresses": context.services.players.choices()})


def _qr_code(request: Request) -> Response:
    return Response(seats.qr_code(request.query_params.get("link", "")), media_type="image/svg+xml")


def _history(context: Context, request: Request, _: bytes) -> Response:
    asked = request.query_params
    before = typed.number(asked["before"], "before") if asked.get("before") else None
    texts = {key: asked.get(key, "") for key in ("who", "game", "tone")}
    rolls, private = (asked.get(key) in ("1", "true") for key in ("rolls", "private"))
    wanted = Filter(asked.get("q", ""), **texts, rolls=rolls, private=private)
    return JSONResponse(context.read(lambda read: state.found(read, wanted, before)))


def _picture(context: Context, request: Request, _: bytes) -> Response:
    table, seq = request.path_params["table"], typed.number(request.path_params["seq"], "seq")
    entry = context.logbook.entry(table, seq)
    return _jpeg(pictures.jpeg(context.logbook, entry) if entry else None)


def _preview(request: Request) -> Response:
    """One frame a request. A stream would hold one of the browser's six connections for good."""
    return _jpeg(request.app.state.services.camera.preview("whole" in request.query_params))


def _question_picture(request: Request) -> Response:
    return _jpeg(request.app.state.services.camera.question_picture(request.path_params["id"]))


def _jpeg(data: bytes | None) -> Response:
    return Response(data, media_type="image/jpeg") if data else Response(status_code=204)


def _cameras(context: Context, *_: object) -> Response:
    return JSONResponse({"cameras": context.services.camera.cameras()})


def _photo(context: Context, request: Request, body: bytes) -> Response:
    name, key = (request.query_params.get(each, "")[:100] for each in ("name", "key"))
    context.services.camera.photo(body, name or "The photo", key or None)
    return _state(context)


def _dice(context: Context, request: Request, body: bytes) -> Response:
    is_a_step = request.method == "POST"
    return JSONResponse(
        taught.take(context, None, body) if is_a_step else taught.listed(context, None)
    )


def _sitting(context: Context, request: Request, _: bytes) -> Response:
    return JSONResponse(taught.sitting(context, None, request.query_params.get("key", "")))


def _teaching_photo(context: Context, request: Request, body: bytes) -> Response:
    return JSONResponse(taught.photo(context, None, request.query_params, body))


def _fairness(context: Context, *_: object) -> Response:
    return JSONResponse(context.read(lambda read: fairness.report(read.logbook, read.campaign)))


def _export(context: Context, request: Request, _: bytes) -> Response:
    form = check.one_of(request.query_params.get("format"), "The format", export.FORMATS)
    evening = request.query_params.get("evening")
    day = export.evening_named(evening) if evening else None
    encoding = export.FORMATS[form][1]
    scratch = tempfile.TemporaryDirectory()  # a long campaign need not fit in memory
    path = Path(scratch.name) / "export"
    with path.open("w", encoding=encoding, newline="") as out:
        exporting = export.Export(form, out, day, private=False)
        context.read(lambda read: exporting.write(read.logbook, read.campaign))
    name = context.read(lambda read: export.file_name(read.logbook, read.campaign, form, day))
    return FileResponse(path, filename=name, background=BackgroundTask(scratch.cleanup))
