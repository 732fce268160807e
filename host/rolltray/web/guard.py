"""Keeps other websites out. Any page that the player visits can send requests to 127.0.0.1."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

API = "/api/v1"  # it checks origins and tokens for itself
_PAGES = ("/", "/overlay", "/tv")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    _has_api = True

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        names = ("127.0.0.1", "localhost")
        self._hosts = [f"{name}:{port}" for name in names] + list(names) * (port == 80)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and not self._is_ours(scope):
            refusal = JSONResponse({"error": "Only Rolltray's own page may ask that."}, 403)
            app = refusal if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _is_our_name(self, host: str) -> bool:
        return host in self._hosts

    def _is_ours(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()  # another name here is a rebound DNS entry
        if self._has_api and scope["path"].startswith(f"{API}/"):
            return self._is_our_name(host)
        if (
            not self._is_our_name(host)
            or headers.get("origin", f"http://{host}") != f"http://{host}"
        ):
            return False
        # An <img> on another site sends no Origin, but the browser says where it came from.
        followed_a_link = scope["path"] in _PAGES and headers.get("sec-fetch-dest") == "document"
        return followed_a_link or headers.get("sec-fetch-site", "none") in ("same-origin", "none")


class PlayersGuard(Guard):
    """A network may know the laptop by any name. That gains a website nothing, without a token."""

    _has_api = False

    def __init__(self, app: ASGIApp) -> None:
        super().__init__(app, 0)

    def _is_our_name(self, host: str) -> bool:
        return True
