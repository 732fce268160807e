"""Opening another campaign."""

import time

from rolltray.app import drafts
from rolltray.logbook import drafts as stored_drafts
from rolltray.logbook.book import Campaign, Logbook
from rolltray.tray.lease import AWAY, LIVE, holder_for, running_holder

_TRAY_FOLLOWS_S = 3.0


def open_campaign(logbook: Logbook, name: str) -> Campaign:
    """The campaign that is left keeps its draft. Dice that wait there are pointed out."""
    left, opened = logbook.campaign(), logbook.open_campaign(name)
    draft = stored_drafts.load(logbook.db, left.id)
    if draft.dice and opened != left:
        dice = draft.for_the_room(draft.dice["words"])
        drafts.tell(logbook, opened, f"Still waiting for an answer in {left.name}: {dice}.")
    return opened


def wait_for_tray(logbook: Logbook, campaign: Campaign) -> None:
    """Give a connected tray a moment to take this campaign, before play starts."""
    deadline = time.monotonic() + _TRAY_FOLLOWS_S
    while (holder := running_holder(logbook)) and holder.state != AWAY:
        if (holder.state == LIVE and holder_for(logbook, campaign)) or time.monotonic() > deadline:
            return
        time.sleep(0.01)
