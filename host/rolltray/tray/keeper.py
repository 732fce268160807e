"""Chooses the tray's table when there is one in play."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rolltray.logbook.book import Campaign, Logbook
from rolltray.tray.lease import running_holder

if TYPE_CHECKING:
    from rolltray.tray.remote import TrayKeeper


@contextmanager
def tray_keeper(
    logbook: Logbook, campaign: Campaign, port: str | None
) -> Iterator["TrayKeeper | None"]:
    """The keeper of the tray that `port` names or that a running app holds; else None."""
    if port is None:
        holder = running_holder(logbook)
        if holder is None:
            yield None
            return
        port = holder.asked
    from rolltray.tray.remote import remote_control  # noqa: PLC0415 (no tray, no serial library)

    with remote_control(logbook, campaign, port) as keeper:
        yield keeper
