"""Keeps an open page up to date. It follows the logbook, so it sees every process's events."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from rolltray.web import state
from rolltray.web.services import PageSeat, Services
from rolltray_core.shapes import Json

_LOOK_S = 0.02
_REFRESH_S = 0.25  # for what changes with no write: a catch-up's progress, a process that died


def stamped(build: Callable[[PageSeat], Json], visit: PageSeat) -> Json:
    """A state and when it was read, so that a page can drop one that another has overtaken."""
    return {"stamp": time.monotonic(), "state": build(visit)}


async def live(socket: WebSocket) -> None:
    room: Services = socket.app.state.room
    for_overlay = socket.url.path.startswith("/overlay")
    await socket.accept()
    closed = asyncio.create_task(socket.receive())  # a page sends nothing but its goodbye
    sent: Json = {}
    version, refreshed = None, 0.0
    with room.visit() as visit, suppress(WebSocketDisconnect):
        while not closed.done():
            news: Json = {}
            if not for_overlay:
                news = {"virtual": state.virtual_tray(visit), "camera": room.lookout.state()}
            now = visit.logbook.db.execute("PRAGMA data_version").fetchone()
            if now != version or time.monotonic() > refreshed + _REFRESH_S:
                version, refreshed = now, time.monotonic()
                news |= stamped(state.overlay if for_overlay else state.page, visit)
                if not room.trays.follows(visit.campaign):  # a terminal opened another
                    await asyncio.to_thread(room.trays.follow, visit.campaign)
            changed = {key: news[key] for key in news if key not in sent or sent[key] != news[key]}
            if changed.keys() - {"stamp"}:
                sent |= changed
                await socket.send_json(changed)
            await asyncio.wait([closed], timeout=_LOOK_S)
