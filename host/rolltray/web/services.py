"""What the page's server keeps running, and what one request has to work with."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from rolltray.app.keepers import Keeper, LaptopKeeper
from rolltray.app.tray_service import TrayService
from rolltray.capture.service import CameraService
from rolltray.discord import courier
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Campaign, Logbook
from rolltray.tray.follower import AWAY
from rolltray.tray.importer import mirror_of
from rolltray.tray.lease import running_holder
from rolltray.tray.remote import TrayKeeper
from rolltray_core.table import Table


@dataclass(frozen=True)
class Services:
    folder: Path
    trays: TrayService
    lookout: CameraService

    @contextmanager
    def visit(self) -> Iterator["PageSeat"]:
        with Logbook(self.folder) as logbook:
            yield PageSeat(self, logbook)


@contextmanager
def start_services(folder: Path, port: str, virtual: bool) -> Iterator[Services]:
    with ExitStack() as stack:
        trays = stack.enter_context(closing(TrayService(folder, port)))
        lookout = CameraService(
            lambda logbook: nullcontext(PageSeat(room, logbook).keeper()), folder
        )
        room = Services(folder, trays, stack.enter_context(lookout))
        visit = stack.enter_context(room.visit())
        if virtual:
            room.trays.plug_virtual()
        room.trays.follow(visit.campaign)
        stack.enter_context(courier.running(folder))
        lookout.start()
        yield room


@dataclass(frozen=True)
class PageSeat:
    """For one thread. It always acts on the open campaign, as the terminal does."""

    room: Services
    logbook: Logbook

    @property
    def campaign(self) -> Campaign:
        return self.logbook.campaign()

    @property
    def laptop(self) -> LaptopKeeper:
        return LaptopKeeper(self.logbook, self.campaign)

    def tray_table(self) -> Table | None:
        """The table of the tray in play as last heard, even if it is unplugged now."""
        holder = running_holder(self.logbook)
        return mirror_of(self.logbook, self.campaign, holder.table) if holder else None

    def keeper(self, seen: object = None) -> Keeper:
        """The keeper in play. `seen` is the table that the player was looking at."""
        holder = running_holder(self.logbook)
        if seen not in (None, holder.table if holder else self.campaign.table_id):
            raise RolltrayError("Another table has come into play. Look at it, then try again.")
        if holder and holder.state == AWAY:
            raise RolltrayError("The tray is unplugged. Plug it in, or go on with its party here.")
        return TrayKeeper(self.logbook, self.campaign, holder.asked) if holder else self.laptop
