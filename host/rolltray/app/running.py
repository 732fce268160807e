"""The table in play, for a program that stays up and has a follower of its own for any tray."""

from rolltray.app.keepers import Keeper, LaptopKeeper
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.tables import mirror_of
from rolltray.tray.lease import AWAY, running_holder
from rolltray.tray.remote import TrayKeeper
from rolltray_core.table import Table


def tray_table(logbook: Logbook, campaign: Campaign) -> Table | None:
    """The table of the tray in play as last heard, even if it is unplugged now."""
    holder = running_holder(logbook)
    return mirror_of(logbook, campaign, holder.table) if holder else None


def keeper(logbook: Logbook, campaign: Campaign, seen: object = None) -> Keeper:
    """It does not wait for a tray that is away. `seen` is the table on the player's screen."""
    holder = running_holder(logbook)
    if seen not in (None, holder.table if holder else campaign.table_id):
        raise RolltrayError("Another table has come into play. Look at it, then try again.")
    if holder and holder.state == AWAY:
        raise RolltrayError("The tray is unplugged. Plug it in, or go on with its party here.")
    return (
        TrayKeeper(logbook, campaign, holder.asked) if holder else LaptopKeeper(logbook, campaign)
    )
