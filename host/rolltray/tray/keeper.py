"""Chooses the tray's table when there is one in play. Every command starts here, so it is light."""

from collections.abc import Iterator
from contextlib import contextmanager

from rolltray.app.keepers import Keeper
from rolltray.logbook.book import Campaign, Logbook
from rolltray.tray.lease import running_holder


@contextmanager
def tray_keeper(logbook: Logbook, campaign: Campaign, port: str | None) -> Iterator[Keeper | None]:
    """The keeper of the tray that `port` names or that a running app holds; else None."""
    if port is None:
        holder = running_holder(logbook)
        if holder is None:
            yield None
            return
        port = holder.asked
    from rolltray.tray.remote import remote_control  # it brings in pyserial

    with remote_control(logbook, campaign, port) as keeper:
        yield keeper
