"""The table in play, for a program that stays up and has a follower of its own for any tray."""

from contextlib import suppress

from rolltray.app.keepers import Keeper, LaptopKeeper
from rolltray.errors import RolltrayError
from rolltray.logbook import ownership
from rolltray.logbook.book import Campaign, Logbook
from rolltray.tray.lease import AWAY, holder_for, require_no_trouble
from rolltray.tray.remote import TrayKeeper, table_of
from rolltray_core.table import Table


def tray_table(logbook: Logbook, campaign: Campaign) -> Table | None:
    """The table of the tray that carries this campaign, as last heard, even if it is unplugged."""
    holder = holder_for(logbook, campaign)
    return table_of(logbook, campaign, holder.table) if holder else None


def table(logbook: Logbook, campaign: Campaign) -> Table:
    return tray_table(logbook, campaign) or LaptopKeeper(logbook, campaign).table()


def keeper(logbook: Logbook, campaign: Campaign, seen: object = None) -> Keeper:
    """It does not wait for a tray that is away. `seen` is the table on the player's screen."""
    require_no_trouble(logbook)
    if seen is not None and ownership.campaign_of(logbook, str(seen)) != campaign:
        raise RolltrayError("Another table has come into play. Look at it, then try again.")
    holder = holder_for(logbook, campaign)
    if holder and holder.state == AWAY:
        raise RolltrayError("The tray is unplugged. Plug it in, or play on here without it.")
    return (
        TrayKeeper(logbook, campaign, holder.asked) if holder else LaptopKeeper(logbook, campaign)
    )


def catch_up(in_play: Keeper) -> None:
    """Return once a connected tray has taken what was just done on the laptop's table.

    A follower compares the two tables whenever it has passed a request on.
    """
    with suppress(RolltrayError):  # then it will when it is back
        in_play.set_next({})
