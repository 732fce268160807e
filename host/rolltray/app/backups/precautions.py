"""A choice to keep rolls from others may have been made after the backup, and lost since.

So where the record of such choices could not be read whole, a restore takes the careful side.
"""

from dataclasses import dataclass, replace

from rolltray.logbook import channels, drafts
from rolltray.logbook.book import Logbook
from rolltray_core import next_roll

_TURNED_OFF = "A restore turned it off. Set its webhook again, or turn it off yourself."
_PINNED = "The restore pinned Private on, in case you had. Turn it off to roll in the open."


@dataclass(frozen=True)
class Precautions:
    discord_off: bool = False
    pinned: bool = False


def take(logbook: Logbook, incomplete: set[str]) -> Precautions:
    """`incomplete` names the tables that could not be read whole."""
    with logbook.transaction() as db:
        is_off = "preferences" in incomplete and channels.turn_all_off(db, _TURNED_OFF)
        for campaign in logbook.campaigns() if "drafts" in incomplete else ():
            draft = drafts.load(db, campaign.id)
            setup = draft.setup | {"private": next_roll.PINNED}
            pinned = replace(draft, setup=setup, notice=_PINNED, held_by="", lent=None)
            drafts.keep(db, campaign.id, pinned)
    return Precautions(is_off, "drafts" in incomplete)
