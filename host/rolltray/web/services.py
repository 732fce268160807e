"""What the page's server keeps running, and what one request has to work with."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from rolltray import locks
from rolltray.app import running
from rolltray.app.backups import schedule
from rolltray.app.damage import DamageReader
from rolltray.app.keepers import Keeper
from rolltray.app.programs.service import RequestService
from rolltray.app.seat import Seat
from rolltray.app.tray_service import TrayService
from rolltray.capture.service import CameraService
from rolltray.capture.teaching.sittings import Sittings
from rolltray.discord import courier
from rolltray.errors import RolltrayError
from rolltray.logbook import database
from rolltray.logbook.book import Campaign, Logbook
from rolltray.web.lan import PlayersListener

T = TypeVar("T")


@dataclass(frozen=True)
class Services:
    folder: Path
    trays: TrayService
    camera: CameraService
    players: PlayersListener = field(default_factory=PlayersListener)
    sittings: Sittings = field(init=False)
    requests: RequestService = field(init=False)
    damage: DamageReader = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "sittings", Sittings(self.camera))
        object.__setattr__(self, "requests", RequestService(self.folder, self.camera.look_again))
        object.__setattr__(self, "damage", DamageReader(self.folder))

    @contextmanager
    def context(self) -> Iterator["Context"]:
        with self.damage.explaining(), Logbook(self.folder) as logbook:
            yield Context(self, logbook)

    def explain(self, error: RolltrayError | sqlite3.Error) -> str:
        """For the host: why the logbook cannot be used, and the way out."""
        if isinstance(error, RolltrayError):
            return str(error)
        found = self.damage.words if database.is_damage(error) else ""
        return found or database.explain(error, self.folder / database.FILE_NAME)


@dataclass(frozen=True)
class Context:
    """For one thread. It always acts on the open campaign, as the terminal does."""

    services: Services
    logbook: Logbook

    @property
    def campaign(self) -> Campaign:
        return self.logbook.campaign()

    def read(self, reading: Callable[["Context"], T]) -> T:
        """If the logbook turns out to be damaged, it is done again on what can be read."""

        def on(logbook: Logbook) -> T:
            return reading(self if logbook is self.logbook else Context(self.services, logbook))

        return self.services.damage.read(on, self.logbook)

    def seat(self, seen: object = None) -> Seat:
        """`seen` is the table that the player was looking at."""
        campaign = self.campaign
        return Seat(self.logbook, campaign, running.keeper(self.logbook, campaign, seen))

    def keeper_if_any(self) -> Keeper | None:
        """None while the tray in play cannot be reached."""
        try:
            return self.seat().keeper
        except RolltrayError:
            return None


@contextmanager
def start_services(folder: Path, port: str, virtual: bool) -> Iterator[Services]:
    with ExitStack() as stack:
        # While one connection stays open, SQLite need not set its log up again for each request.
        logbook = stack.enter_context(Logbook(folder))
        with suppress(OSError):  # a folder that cannot be written can still be read
            if lock := locks.claim(folder / locks.PAGE):  # no restore while the page runs
                stack.callback(lock.release)
        stack.enter_context(schedule.running(folder))
        trays = stack.enter_context(closing(TrayService(folder, port)))
        camera = CameraService(lambda own: nullcontext(running.keeper(own, own.campaign())), folder)
        stack.enter_context(camera)
        if virtual:
            trays.plug_virtual()
        trays.follow(logbook.campaign())
        stack.enter_context(courier.running(folder))
        camera.resume()
        services = Services(folder, trays, camera)
        stack.enter_context(services.damage)
        stack.enter_context(closing(services.requests)).wake()  # some may have outlived a restart
        yield services
