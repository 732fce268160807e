"""Keeps open pages up to date.

One thread follows the logbook for all of them, so it sees every process's events, builds each state
once, and leaves the event loop free. A tab is sent only the parts that it lacks.
"""

import asyncio
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from rolltray.errors import RolltrayError
from rolltray.web import state
from rolltray.web.services import Context, Services
from rolltray_core.types import Json

_LOOK_S = 0.02  # SQLite cannot announce another process's write
_REFRESH_S = 0.25  # for what changes with no write: a catch-up's progress, a process that died


class _Tab:
    def __init__(self, is_overlay: bool) -> None:
        self.is_overlay = is_overlay
        self.news: Json = {}
        self.woken = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def tell(self, news: Json) -> None:
        self.news = news
        with suppress(RuntimeError):  # the server has just stopped
            self._loop.call_soon_threadsafe(self.woken.set)


class Broadcaster:
    """Its thread runs while any tab is open."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._tabs: list[_Tab] = []
        self._lock = threading.Lock()
        self._running = False

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        tab = _Tab(socket.url.path.startswith("/overlay"))
        self._add(tab)
        sending = asyncio.create_task(_send(socket, tab))
        try:
            await socket.receive()  # a page sends nothing but its goodbye
        finally:
            sending.cancel()
            with self._lock:
                self._tabs.remove(tab)

    def _add(self, tab: _Tab) -> None:
        with self._lock:
            self._tabs.append(tab)
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, name="pages", daemon=True).start()

    def _open_tabs(self) -> list[_Tab]:
        with self._lock:
            self._running = bool(self._tabs)
            return list(self._tabs)

    def _run(self) -> None:
        while True:
            with suppress(RolltrayError, sqlite3.Error), self._services.context() as context:
                self._follow(context)
                return
            time.sleep(_REFRESH_S)  # a request reports what is wrong with the logbook
            if not self._open_tabs():
                return

    def _follow(self, context: Context) -> None:
        states: dict[bool, Json] = {}  # by whether it is the overlay's
        version, refreshed = None, 0.0
        while tabs := self._open_tabs():
            now = context.logbook.db.execute("PRAGMA data_version").fetchone()
            if now != version or time.monotonic() > refreshed + _REFRESH_S:
                version, refreshed, states = now, time.monotonic(), {}
                context.services.trays.follow(
                    context.campaign
                )  # a terminal may have opened another
            for is_overlay in {tab.is_overlay for tab in tabs}:
                if is_overlay not in states:
                    states[is_overlay] = stamped(
                        state.overlay if is_overlay else state.page, context
                    )
                news = states[is_overlay] | ({} if is_overlay else state.devices(context))
                for tab in tabs:
                    if tab.is_overlay == is_overlay and _changed(tab.news, news):
                        tab.tell(news)
            time.sleep(_LOOK_S)


def stamped(build: Callable[[Context], Json], context: Context) -> Json:
    """A state and when it was read, so that a page can drop one that another has overtaken."""
    return {"stamp": time.monotonic(), "state": build(context)}


async def _send(socket: WebSocket, tab: _Tab) -> None:
    sent: Json = {}
    with suppress(WebSocketDisconnect):
        while await tab.woken.wait():
            tab.woken.clear()
            news = tab.news
            if changed := _changed(sent, news):
                sent = news
                await socket.send_json(changed | {"stamp": news["stamp"]})


def _changed(old: Json, new: Json) -> Json:
    return {k: v for k, v in new.items() if k != "stamp" and (k not in old or old[k] != v)}
