"""The released modules of the page's server: `room`, `view`, `actions`, `live` and `app`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.websockets import WebSocket

from rolltray._released.keywords import with_old_keywords
from rolltray.app import running
from rolltray.app.keepers import Keeper, LaptopKeeper
from rolltray.app.tray_service import TrayService
from rolltray.capture.service import CameraService
from rolltray.logbook.book import Logbook
from rolltray.web import broadcast, requests, routes, state
from rolltray.web.requests import ACTIONS, Action, T, field  # noqa: F401
from rolltray.web.routes import JSON_BYTES, PHOTO_BYTES, STATIC, Handler  # noqa: F401
from rolltray.web.services import Context, Services, start_services
from rolltray.web.state import PAGE  # noqa: F401
from rolltray_core.table import Table


class Room(Services):
    def __init__(self, folder: Path, trays: TrayService, lookout: CameraService) -> None:
        super().__init__(folder, trays, lookout)

    @property
    def lookout(self) -> CameraService:
        return self.camera

    @contextmanager
    def visit(self) -> Iterator["Visit"]:
        with Logbook(self.folder) as logbook:
            yield Visit(self, logbook)


class Visit(Context):
    def __init__(self, room: Services, logbook: Logbook) -> None:
        super().__init__(room, logbook)

    @property
    def room(self) -> Services:
        return self.services

    @property
    def laptop(self) -> LaptopKeeper:
        return LaptopKeeper(self.logbook, self.campaign)

    def tray_table(self) -> Table | None:
        return running.tray_table(self.logbook, self.campaign)

    def keeper(self, seen: object = None) -> Keeper:
        return self.seat(seen).keeper


@contextmanager
def open_room(folder: Path, port: str, virtual: bool) -> Iterator[Room]:
    with start_services(folder, port, virtual) as services:
        yield Room(services.folder, services.trays, services.camera)


def build(room: Services, port: int) -> Starlette:
    app = routes.build(room, port)
    app.state.room = room
    return app


async def live(socket: WebSocket) -> None:
    await broadcast.Broadcaster(socket.app.state.room).serve(socket)


def _taking_a_visit(function: Callable[..., Any]) -> Callable[..., Any]:
    return with_old_keywords(function, visit="context")


RULES = state.rules()
stamped = _taking_a_visit(broadcast.stamped)
page = _taking_a_visit(state.page)
overlay = _taking_a_visit(state.overlay)
history = _taking_a_visit(state.history)
virtual_tray = _taking_a_visit(state.virtual_tray)
command = _taking_a_visit(requests.command)
set_up = _taking_a_visit(requests.set_up)
campaign = _taking_a_visit(requests.campaign)
tray = _taking_a_visit(requests.tray)
virtual = _taking_a_visit(requests.virtual)
camera = _taking_a_visit(requests.camera)
discord = _taking_a_visit(requests.discord)
