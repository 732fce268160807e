"""What the page's server keeps running, and what one request has to work with."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from rolltray.app import running
from rolltray.app.keepers import Keeper
from rolltray.app.programs.service import RequestService
from rolltray.app.seat import Seat
from rolltray.app.tray_service import TrayService
from rolltray.capture.service import CameraService
from rolltray.capture.teaching.sittings import Sittings
from rolltray.discord import courier
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Campaign, Logbook
from rolltray.web.lan import PlayersListener


@dataclass(frozen=True)
class Services:
    folder: Path
    trays: TrayService
    camera: CameraService
    players: PlayersListener = field(default_factory=PlayersListener)
    sittings: Sittings = field(init=False)
    requests: RequestService = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "sittings", Sittings(self.camera))
        object.__setattr__(self, "requests", RequestService(self.folder, self.camera.look_again))

    @contextmanager
    def context(self) -> Iterator["Context"]:
        with Logbook(self.folder) as logbook:
            yield Context(self, logbook)


@dataclass(frozen=True)
class Context:
    """For one thread. It always acts on the open campaign, as the terminal does."""

    services: Services
    logbook: Logbook

    @property
    def campaign(self) -> Campaign:
        return self.logbook.campaign()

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
        trays = stack.enter_context(closing(TrayService(folder, port)))
        camera = CameraService(lambda own: nullcontext(running.keeper(own, own.campaign())), folder)
        stack.enter_context(camera)
        if virtual:
            trays.plug_virtual()
        trays.follow(logbook.campaign())
        stack.enter_context(courier.running(folder))
        camera.resume()
        services = Services(folder, trays, camera)
        stack.enter_context(closing(services.requests)).wake()  # some may have outlived a restart
        yield services
