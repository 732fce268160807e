"""Lets the pages of paired websites reach the API, and no others. A token is still needed."""

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from rolltray.app.programs import pairing
from rolltray.web.services import Services

_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, PUT, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Allow-Private-Network": "true",  # Chromium asks, for a public website
    "Access-Control-Max-Age": "600",
}
_NOT_PAIRED = {
    "error": "This website is not paired. Run: rolltray pair NAME --origin URL",
    "code": pairing.WRONG_ORIGIN,
}


class PairedOrigins:
    """Starlette's own CORS takes a fixed list, and this one changes while the server runs."""

    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app, self._services = app, services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_leave(message: Message) -> None:
            if message["type"] == "http.response.start" and origin:
                allowed = {"Access-Control-Allow-Origin": origin, "Vary": "Origin"}
                MutableHeaders(scope=message).update(allowed)
            await send(message)

        origin, is_http = Headers(scope=scope).get("origin"), scope["type"] == "http"
        if origin is not None and not await run_in_threadpool(self._is_paired, origin):
            refusal = JSONResponse(_NOT_PAIRED, 403) if is_http else WebSocketClose()
            await refusal(scope, receive, send)
        elif origin and is_http and scope["method"] == "OPTIONS":
            await Response(None, 204, _PREFLIGHT)(scope, receive, send_with_leave)
        else:
            await self._app(scope, receive, send_with_leave)

    def _is_paired(self, origin: str) -> bool:
        with self._services.context() as context:
            return pairing.is_paired(context.logbook, origin)
