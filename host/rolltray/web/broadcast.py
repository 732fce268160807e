"""Keeps open pages up to date: the host's, the overlay, televisions and phones.

One thread follows the logbook for all of them, so it sees every process's events, builds each state
once, and leaves the event loops free. A tab is sent only the parts that it lacks.
"""

import asyncio
import queue
import sqlite3
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from rolltray.app.players import throw_turn
from rolltray.errors import RolltrayError
from rolltray.logbook import database
from rolltray.logbook.damage import notice
from rolltray.tray import lease
from rolltray.web import state
from rolltray.web.services import Context, Services
from rolltray_core.types import Json

# SQLite cannot announce a write. These looks are most of what an idle table costs.
_LOOK_S = 0.036
_LOOK_WITH_DEVICES_S = 0.02
_UNWRITTEN_S = 0.25  # between looks at what changes with no write, such as a catch-up's progress
_UNWRITTEN_IDLE_S = 1.0
_LIVELY_S = 2.0  # for this long after a change, the devices are looked at as often as the logbook
_HEARTBEAT_S = 10.0  # so that a phone can tell a quiet table from a dead connection

Shared = dict[Hashable, Any]  # what one round's builders have worked out, for each other's use


@dataclass(frozen=True)
class View:
    """What some tabs show. Views with the same name are built once."""

    name: Hashable
    build: Callable[[Context, Shared], Json] = field(compare=False)
    stale_s: float = 60.0  # it is built again this often, even if nothing seems to have changed
    has_devices: bool = False
    has_heartbeat: bool = False


def stamp() -> float:
    """Orders states, so two must never be equal. On Windows, `monotonic` ticks every 15.6 ms."""
    return time.perf_counter()


PAGE = View("page", lambda context, _: state.page(context), stale_s=15.0, has_devices=True)
OVERLAY = View("overlay", lambda context, _: state.overlay(context))
_ANY_CHANGE = View("any change", lambda *_: {"at": stamp()})


class _Tab:
    def __init__(self, view: View) -> None:
        self.view = view
        self.news: Json = {}
        self.woken = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def is_stale(self, now: float) -> bool:
        return bool(self.news and now > self.news["stamp"] + self.view.stale_s)

    def tell(self, news: Json) -> None:
        was, self.news = self.news, news
        if news is not was and _changed(was, news):
            with suppress(RuntimeError):  # the server has just stopped
                self._loop.call_soon_threadsafe(self.woken.set)


class Broadcaster:
    """Its thread runs while any tab is open."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._tabs: list[_Tab] = []
        self._lock = threading.Lock()
        self._running = False
        self._wakes: queue.SimpleQueue[None] = queue.SimpleQueue()  # cheaper than an Event

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        await self.show(socket, OVERLAY if socket.url.path.startswith("/overlay") else PAGE)

    async def show(self, socket: WebSocket, view: View) -> None:
        """Until the socket closes. A state that has `closed` is the last that it is sent."""
        tab = _Tab(view)
        self._add(tab)
        sending = asyncio.create_task(_send(socket, tab))
        try:
            await socket.receive()  # a page sends nothing more but its goodbye
        finally:
            sending.cancel()
            with self._lock:
                self._tabs.remove(tab)

    @contextmanager
    def changes(self) -> Iterator[asyncio.Event]:
        """An event that is set whenever the logbook may have changed. The caller clears it."""
        tab = _Tab(_ANY_CHANGE)
        self._add(tab)
        try:
            yield tab.woken
        finally:
            with self._lock:
                self._tabs.remove(tab)

    def wake(self) -> None:
        """This process has written something, so there is no need to wait for the next look."""
        if self._running:
            self._wakes.put(None)

    def _add(self, tab: _Tab) -> None:
        with self._lock:
            self._tabs.append(tab)
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, name="pages", daemon=True).start()
        self.wake()

    def _open_tabs(self) -> list[_Tab]:
        with self._lock:
            self._running = bool(self._tabs)
            return list(self._tabs)

    def _run(self) -> None:
        while True:
            try:
                with self._services.context() as context:
                    self._follow(context)
                return
            except (RolltrayError, sqlite3.Error) as error:
                fault = {"stamp": stamp(), "fault": self._services.explain(error)}
            if not (tabs := self._open_tabs()):
                return
            for tab in tabs:
                if tab.view == PAGE:  # the words have a path in them, which is for the host alone
                    tab.tell(fault)
            time.sleep(_UNWRITTEN_S)

    def _follow(self, context: Context) -> None:
        built: dict[Hashable, Json] = {}  # by the view's name
        seen, unwritten, looked, changed, has_devices = None, None, 0.0, 0.0, False
        while tabs := self._open_tabs():
            now = stamp()
            is_lively = has_devices or now < changed + _LIVELY_S
            if now > looked + (_UNWRITTEN_S if is_lively else _UNWRITTEN_IDLE_S):
                unwritten, has_devices, looked = (
                    context.read(_unwritten),
                    _has_devices(context),
                    now,
                )
                stale = {tab.view.name for tab in tabs if tab.is_stale(now)}
                built = {name: news for name, news in built.items() if name not in stale}
            version = database.data_version(context.logbook.db)
            if (version, unwritten) != seen:
                seen, built, changed = (version, unwritten), {}, now
            if is_lively or now in (looked, changed):
                context.read(partial(_tell, tabs, built))
            try:
                self._wakes.get(timeout=_LOOK_WITH_DEVICES_S if has_devices else _LOOK_S)
            except queue.Empty:
                continue
            changed = stamp()


def stamped(build: Callable[[Context], Json], context: Context) -> Json:
    """A state and when it was read, so that a page can drop one that another has overtaken."""
    return {"stamp": stamp(), "state": context.read(build)}


def _tell(tabs: list[_Tab], built: dict[Hashable, Json], context: Context) -> None:
    shared: Shared = {}
    for tab in tabs:
        view = tab.view
        if view.name not in built:
            built[view.name] = {"stamp": stamp(), "state": view.build(context, shared)}
        news = built[view.name]
        tab.tell(news | state.devices(context) if view.has_devices else news)


def _has_devices(context: Context) -> bool:
    """Whether a camera or a tray is at work in this process."""
    camera, held = context.services.camera, lease.held_here(context.logbook)
    has_tray = context.services.trays.virtual or (held and held.holder)
    return bool(camera.is_watching or camera.demo or has_tray)


def _unwritten(context: Context) -> tuple[object, ...]:
    """What the states show that can change with no write. It is far cheaper than they are."""
    logbook, services = context.logbook, context.services
    trays, players = services.trays, services.players
    return (
        *(lease.running_holder(logbook), lease.trouble(logbook), notice.read(logbook.folder)),
        *(trays.said, trays.warning, trays.fetched, trays.virtual_url),
        *(players.url, players.connected.copy(), throw_turn.holder(logbook)),
        *(services.camera.is_watching, services.camera.pause.words(), services.requests.trouble),
    )


async def _send(socket: WebSocket, tab: _Tab) -> None:
    sent: Json = {}
    with suppress(WebSocketDisconnect):
        while "closed" not in sent.get("state", ()):
            try:
                async with asyncio.timeout(_HEARTBEAT_S if tab.view.has_heartbeat else None):
                    await tab.woken.wait()
            except TimeoutError:
                await socket.send_json({})
                continue
            tab.woken.clear()
            news = tab.news
            if changed := _changed(sent, news):
                sent = news
                await socket.send_json(changed | {"stamp": news["stamp"]})
        await socket.close()


def _changed(old: Json, new: Json) -> Json:
    return {
        key: value
        for key, value in new.items()
        if key != "stamp" and (key not in old or (old[key] is not value and old[key] != value))
    }
