"""Serves the API's operations. The token is checked for every reply, even on an open socket."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from rolltray.app.programs import events, pairing, requests
from rolltray.errors import RolltrayError
from rolltray.web import schema
from rolltray.web.api.description import openapi
from rolltray.web.api.models import Error, EventsQuery, Greeting
from rolltray.web.api.operations import EVENTS, OPERATIONS, Operation
from rolltray.web.api.origins import PairedOrigins
from rolltray.web.bodies import read_body
from rolltray.web.broadcast import Broadcaster
from rolltray.web.services import Services
from rolltray_core.refusal import Refusal

JSON_BYTES = 64_000
_GREETING_S = 10.0
_LOOK_S = 0.25  # between a held reply's looks at whether the server is stopping
_CLOSE_CODES = 4000  # a socket is closed with this plus the status that HTTP would have had
_STATUS = {
    pairing.NO_TOKEN: 401,
    pairing.WRONG_ORIGIN: 403,
    requests.UNKNOWN: 404,
    requests.CONFLICT: 409,
    requests.NOT_PLAYED: 409,
    requests.OLD_TRAY: 409,
    events.FOREIGN_CURSOR: 409,
    requests.BUSY: 429,
}
_KNOWN = (RolltrayError, Refusal, sqlite3.Error, HTTPException)


def build(services: Services, broadcaster: Broadcaster) -> Starlette:
    """Whoever serves it may set `state.is_stopping`, so that held replies do not delay the end."""
    routes: list[BaseRoute] = [
        *(Route(each.path, _endpoint(each), methods=[each.method]) for each in OPERATIONS),
        WebSocketRoute(EVENTS.path, _follow),
        Route("/openapi.json", _description),
    ]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(PairedOrigins, services)],
        exception_handlers=dict.fromkeys(_KNOWN, _refuse),
    )
    app.state.services, app.state.broadcaster = services, broadcaster
    app.state.is_stopping = lambda: False
    return app


def _endpoint(operation: Operation) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        token = _bearer(request)
        await _as_caller(request, token, lambda *_: None)  # before anything of theirs is read
        query = _query(request, operation.query)
        given = [query]
        if operation.body:
            given.append(schema.read(await read_body(request, JSON_BYTES), operation.body))
        until = time.monotonic() + query.wait
        if not query.wait:
            return _json(await _as_caller(request, token, operation.run, *given))
        with request.app.state.broadcaster.changes() as changed:
            while True:
                changed.clear()
                reply = await _as_caller(request, token, operation.run, *given)
                if operation.is_news(reply) or not await _has_changed(request, changed, until):
                    return _json(reply)

    return endpoint


async def _has_changed(request: Request, changed: asyncio.Event, until: float) -> bool:
    while (left := until - time.monotonic()) > 0 and not request.app.state.is_stopping():
        with suppress(TimeoutError):
            return await asyncio.wait_for(changed.wait(), min(left, _LOOK_S))
        if await request.is_disconnected():
            break
    return False


async def _description(request: Request) -> Response:
    return _json(await _as_caller(request, _bearer(request), lambda *_: openapi()))


async def _follow(socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        token = _bearer(socket) or await _greeting(socket)
        if token is None:
            return
        sending = asyncio.create_task(_send_events(socket, token))
        try:
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            sending.cancel()


async def _greeting(socket: WebSocket) -> str | None:
    """The token in a browser's first message, or an empty one. None if the browser has gone."""
    with suppress(TimeoutError, RolltrayError):
        message = await asyncio.wait_for(socket.receive(), _GREETING_S)
        if message["type"] == "websocket.disconnect":
            return None
        return schema.read(message.get("text") or "", Greeting).token
    return ""


async def _send_events(socket: WebSocket, token: str) -> None:
    """The first page goes out even if it is empty, so that the caller knows that they are in."""
    with suppress(WebSocketDisconnect), socket.app.state.broadcaster.changes() as changed:
        try:
            query, is_first = _query(socket, EventsQuery), True
            while True:
                changed.clear()
                page = await _as_caller(socket, token, EVENTS.run, query)
                if page.events or is_first:
                    await socket.send_text(msgspec.json.encode(page).decode())
                query.after, is_first = page.cursor, False
                if not page.more:
                    await changed.wait()
        except _KNOWN as error:
            status, refusal = _refusal(error)
            await socket.send_text(msgspec.json.encode(refusal).decode())
            await socket.close(_CLOSE_CODES + status)


async def _as_caller(
    connection: HTTPConnection, token: str, run: Callable[..., Any], *given: object
) -> Any:
    def work() -> Any:
        with connection.app.state.services.context() as context:
            caller = pairing.admit(context.logbook, token, connection.headers.get("origin"))
            return run(context, caller, *given)

    return await run_in_threadpool(work)


def _bearer(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _query(connection: HTTPConnection, kind: type) -> Any:
    """A query's values are all text, so those that are numbers are read as such."""
    given: dict[str, object] = {**connection.query_params, **connection.path_params}
    with suppress(KeyError, ValueError):
        given["after"] = int(str(given["after"]))
    return schema.convert(given, kind, strict=False)


def _refuse(_: Request, error: Exception) -> Response:
    status, refusal = _refusal(error)
    return _json(refusal, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)


def _refusal(error: Exception) -> tuple[int, Error]:
    if isinstance(error, HTTPException):
        return error.status_code, Error(error.detail, "invalid")
    if isinstance(error, sqlite3.Error):  # its words might name a file
        return 500, Error("Rolltray cannot use its logbook. Its page says why.", "logbook")
    code = error.code if isinstance(error, Refusal) and error.code in _STATUS else "invalid"
    return _STATUS.get(code, 400), Error(str(error), code)


def _json(reply: object, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(reply), status, headers, "application/json")
