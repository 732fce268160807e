"""The routes of the players' address.

The pages and their scripts hold no secret, and are open to anyone. Everything else needs a seat's
token or one of the table's codes: as a bearer token, or as a WebSocket's first message. There are
no cookies, so another website that a phone visits has nothing to borrow.
"""

import asyncio
import json
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from starlette.websockets import WebSocket, WebSocketDisconnect

from rolltray.app import running
from rolltray.app.players import joining, permission, seating
from rolltray.app.players.seat import seated
from rolltray.app.players.seating import TELEVISION, NotAdmitted
from rolltray.app.visibility import Player
from rolltray.capture import players_dice
from rolltray.errors import RolltrayError
from rolltray.logbook import seats
from rolltray.logbook.book import Logbook
from rolltray.logbook.seats import SeatRecord
from rolltray.parse import typed
from rolltray.web import programs, schema, taught
from rolltray.web import state as hosts_state
from rolltray.web.bodies import PHOTO_BYTES, STATIC, read_body
from rolltray.web.broadcast import Broadcaster, stamp, stamped
from rolltray.web.guard import PlayersGuard
from rolltray.web.players import state
from rolltray.web.players.admission import Admission
from rolltray.web.players.requests import ACTIONS, Action, Join, Photo, Preview
from rolltray.web.services import Context, Services
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json

JSON_BYTES = 64_000
SOCKETS_A_SEAT = 8
_GREETING_S = 5.0
_LAPTOP_FAULT = "The laptop cannot use its logbook, so nothing was done. Tell the host."

T = TypeVar("T")
Check = Callable[[Logbook, str], T]  # of a secret; it raises `NotAdmitted`
Handler = Callable[[Context, T, Request, bytes], Json]

_watching = partial(seating.require_code, kind=TELEVISION)


def build(services: Services, broadcaster: Broadcaster) -> Starlette:
    routes: list[BaseRoute] = [
        Route("/", lambda _: FileResponse(STATIC / "phone/index.html")),
        Route("/tv", lambda _: FileResponse(STATIC / "tv/index.html")),
        Mount("/static", _PlayersFiles(directory=STATIC)),
        WebSocketRoute("/tv/live", _television),
        Route("/join", _endpoint(joining.admit, _party)),
        Route("/join", _endpoint(joining.admit, _join), methods=["POST"]),
        WebSocketRoute("/seat/live", _live),
        Route("/seat/state", _endpoint(seating.admit, _state)),
        Route("/seat/history", _endpoint(seating.admit, _history)),
        Route("/seat/preview", _endpoint(seating.admit, _preview), methods=["POST"]),
        Route("/seat/entering", _endpoint(seating.admit, _entering), methods=["POST"]),
        Route("/seat/photo", _endpoint(seating.admit, _photo, PHOTO_BYTES), methods=["POST"]),
        Route("/seat/dice", _endpoint(seating.admit, _dice), methods=["GET", "POST"]),
        Route("/seat/dice/sitting", _endpoint(seating.admit, _sitting)),
        Route("/seat/dice/photo", _endpoint(seating.admit, _teach, PHOTO_BYTES), methods=["POST"]),
        *(
            Route(f"/seat/{name}", _endpoint(seating.admit, partial(_act, kind)), methods=["POST"])
            for name, kind in ACTIONS.items()
        ),
    ]
    known = (RolltrayError, Refusal, sqlite3.Error, HTTPException, ClientDisconnect)
    app = Starlette(
        routes=routes,
        middleware=[Middleware(PlayersGuard)],
        exception_handlers=dict.fromkeys(known, _refuse),
    )
    app.state.services, app.state.broadcaster = services, broadcaster
    app.state.admission = Admission()
    return app


class _PlayersFiles(StaticFiles):
    _FOLDERS = (
        "phone", "tv", "components", "games", "lib", "play", "taught", "styles", "vendor",
        "icon.svg",
    )  # fmt: skip

    async def get_response(self, path: str, scope: Scope) -> Response:
        if path.replace("\\", "/").split("/")[0] not in self._FOLDERS:
            raise HTTPException(404)
        return await super().get_response(path, scope)


def _admit(connection: HTTPConnection, secret: str, check: Check[T]) -> T:
    def checked(given: str) -> T:
        with connection.app.state.services.context() as context:
            return check(context.logbook, given)

    client = connection.client.host if connection.client else ""
    admission: Admission = connection.app.state.admission
    return admission.admit(client, secret, checked)


def _endpoint(
    check: Check[T], handler: Handler[T], limit: int = JSON_BYTES
) -> Callable[[Request], Awaitable[Response]]:
    def work(request: Request, secret: str, body: bytes) -> Response:
        with request.app.state.services.context() as context:
            # Again, since the seat may have been revoked while its body was on the way.
            return JSONResponse(handler(context, check(context.logbook, secret), request, body))

    async def endpoint(request: Request) -> Response:
        secret = request.headers.get("authorization", "").removeprefix("Bearer ")
        await run_in_threadpool(_admit, request, secret, check)  # before any upload is taken in
        return await run_in_threadpool(work, request, secret, await read_body(request, limit))

    return endpoint


def _party(context: Context, *_: object) -> Json:
    campaign = context.campaign
    return {
        "campaign": campaign.name,
        "id": campaign.table_id,
        "characters": seating.choices(context.logbook, campaign),
        "rules": hosts_state.rules(),
        "uses_pools": running.table(context.logbook, campaign).party.uses_pools(),
    }


def _join(context: Context, secret: str, request: Request, body: bytes) -> Json:
    join, logbook, campaign = schema.read(body, Join), context.logbook, context.campaign

    def sit() -> SeatRecord:
        if join.new:
            return seating.make(logbook, campaign, join.character, join.pools, join.id)
        return seating.pick(logbook, campaign, join.character, join.id)

    seat = joining.join(logbook, secret, join.id, sit)
    request.app.state.broadcaster.wake()
    return {"token": seat.token}


def _state(context: Context, record: SeatRecord, *_: object) -> Json:
    return stamped(lambda read: state.phone(state.Common(read), record), context)


def _history(context: Context, record: SeatRecord, request: Request, _: bytes) -> Json:
    seated(context.logbook, record)
    before = typed.number(request.query_params.get("before", ""), "before")

    def page(read: Context) -> Json:
        common = state.Common(read)
        return common.history(common.visible(Player(record.id), before), record.id)

    return context.read(page)


def _act(
    kind: type[Action], context: Context, record: SeatRecord, request: Request, body: bytes
) -> Json:
    action = schema.read(body, kind)
    if action.was_taken(context.logbook, record):  # it stands, whichever campaign is open by now
        return _state(context, record)
    seat = seated(context.logbook, record)
    action.take(seat, context)
    request.app.state.broadcaster.wake()
    return _state(context, seats.numbered(context.logbook.db, record.id) or seat.record)


def _preview(context: Context, record: SeatRecord, _: Request, body: bytes) -> Json:
    asked = schema.read(body, Preview)
    return seated(context.logbook, record).preview(asked.fields, asked.faces)


def _entering(context: Context, record: SeatRecord, _: Request, body: bytes) -> Json:
    return programs.note_entering(context, seats.draft_name(record.id), body)


def _photo(context: Context, record: SeatRecord, request: Request, body: bytes) -> Json:
    phones_id = schema.convert(dict(request.query_params), Photo).key
    request.app.state.admission.count_photo(record.token)
    players_dice.photo(seated(context.logbook, record), body, phones_id)
    return _state(context, record)


def _dice(context: Context, record: SeatRecord, request: Request, body: bytes) -> Json:
    record = seated(context.logbook, record).record
    is_a_step = request.method == "POST"
    return taught.take(context, record, body) if is_a_step else taught.listed(context, record)


def _sitting(context: Context, record: SeatRecord, request: Request, _: bytes) -> Json:
    key = request.query_params.get("key", "")
    return taught.sitting(context, seated(context.logbook, record).record, key)


def _teach(context: Context, record: SeatRecord, request: Request, body: bytes) -> Json:
    request.app.state.admission.count_photo(record.token)
    return taught.photo(context, seated(context.logbook, record).record, request.query_params, body)


async def _live(socket: WebSocket) -> None:
    if not (greeted := await _greet(socket, seating.admit)):
        return None
    token, record = greeted
    connected = socket.app.state.services.players.connected
    if connected[record.id] >= SOCKETS_A_SEAT:
        return await socket.close()
    connected[record.id] += 1
    try:
        await socket.app.state.broadcaster.show(socket, state.phone_view(token))
    finally:
        connected[record.id] -= 1
        socket.app.state.broadcaster.wake()


async def _television(socket: WebSocket) -> None:
    if greeted := await _greet(socket, _watching):
        await socket.app.state.broadcaster.show(socket, state.television_view(greeted[0]))


async def _greet(socket: WebSocket, check: Check[T]) -> tuple[str, T] | None:
    """The secret that a socket opens with, and what it admits to. Else the socket is closed."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            async with asyncio.timeout(_GREETING_S):
                secret = await socket.receive_text()
            return secret, await run_in_threadpool(_admit, socket, secret, check)
        except NotAdmitted as error:
            await socket.send_json({"stamp": stamp(), "state": {"closed": str(error)}})
        except (TimeoutError, KeyError, HTTPException, RolltrayError, sqlite3.Error):
            pass  # it said nothing, or no text, or must wait; it may try again
        await socket.close()
    return None


def _refuse(request: HTTPConnection, error: Exception) -> Response:
    """A phone sends a request again after a 429 or a 503, and gives it up after any other."""
    status, message = 400, str(error)
    code = error.code if isinstance(error, Refusal) else None
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, NotAdmitted):
        status = 401
    elif code in (permission.FORBIDDEN, permission.NOT_OPEN):
        status = 403
    elif isinstance(error, sqlite3.Error) or str(request.app.state.services.folder) in message:
        status, message = 500, _LAPTOP_FAULT
    # As ASCII, since a message may quote text that is not valid Unicode.
    reply = json.dumps({"error": message, "code": code})
    return Response(reply, status, media_type="application/json")
