"""Starting, opening, renaming and archiving campaigns."""

import time

from rolltray.app import drafts
from rolltray.errors import RolltrayError
from rolltray.logbook import drafts as stored_drafts
from rolltray.logbook.book import Campaign, Logbook
from rolltray.parse import names
from rolltray.tray.lease import AWAY, LIVE, holder_for, running_holder
from rolltray_core import check

_TRAY_FOLLOWS_S = 3.0


def open_campaign(logbook: Logbook, name: str) -> Campaign:
    """The campaign that is left keeps its draft. Dice that wait there are pointed out."""
    left, opened = logbook.campaign(), logbook.open_campaign(name)
    draft = stored_drafts.load(logbook.db, left.id)
    if draft.dice and opened != left:
        dice = draft.for_the_room(draft.dice["words"])
        drafts.tell(logbook, opened, f"Still waiting for an answer in {left.name}: {dice}.")
    return opened


def start(logbook: Logbook, name: str) -> Campaign:
    """Open a campaign that must be new."""
    with logbook.transaction():
        _require_free(logbook, name)
        return open_campaign(logbook, name)


def rename(logbook: Logbook, name: str, new_name: str) -> Campaign:
    """Its history, its party, its tray and its Discord channel stay with it."""
    with logbook.transaction():
        campaign = logbook.played_campaign(name)
        _require_free(logbook, new_name, campaign)
        return logbook.rename_campaign(campaign, check.name(names.new(new_name)))


def archive(logbook: Logbook, name: str) -> Campaign:
    """Take it off the list, and keep all that it has. If it is open, the newest other opens."""
    with logbook.transaction():
        campaign = logbook.played_campaign(name)
        if campaign == logbook.campaign():
            others = [each for each in logbook.campaigns(archived=False) if each != campaign]
            if not others:
                raise RolltrayError(f"{campaign.name} is the only campaign. Start another first.")
            open_campaign(logbook, others[-1].name)
        logbook.set_archived(campaign, True)
    return campaign


def restore(logbook: Logbook, name: str) -> Campaign:
    """Put an archived campaign back on the list, without opening it."""
    campaign = logbook.played_campaign(name)
    logbook.set_archived(campaign, False)
    return campaign


def wait_for_tray(logbook: Logbook, campaign: Campaign) -> None:
    """Give a connected tray a moment to take this campaign, before play starts."""
    deadline = time.monotonic() + _TRAY_FOLLOWS_S
    while (holder := running_holder(logbook)) and holder.state != AWAY:
        if (holder.state == LIVE and holder_for(logbook, campaign)) or time.monotonic() > deadline:
            return
        time.sleep(0.01)


def _require_free(logbook: Logbook, name: str, but_for: Campaign | None = None) -> None:
    logbook.campaign()  # the first campaign exists only once it has been asked for
    taken = logbook.find_campaign(name)
    if taken and taken != but_for:
        which = "An archived" if taken in logbook.campaigns(archived=True) else "A"
        raise RolltrayError(f"{which} campaign is called {taken.name} already. Pick another name.")
