"""Moving play between the laptop and the tray, when the player asks for it on the page."""

from rolltray.app import handover, running, transfer
from rolltray.app.keepers import StoredKeeper
from rolltray.app.tray_service import TrayService
from rolltray.errors import RolltrayError
from rolltray.logbook import ownership
from rolltray.logbook.book import Campaign, Logbook
from rolltray.tray.lease import LIVE, holder_for
from rolltray_core.table import Table

# Each step, and whose party it goes on with. The last two also stop waiting for an unplugged tray.
STEPS = {"push": "laptop", "pull": "tray", "take over": "tray", "leave": "laptop"}


def move(
    logbook: Logbook, campaign: Campaign, trays: TrayService, step: str, after: object
) -> None:
    """`after` is the seq of the table whose party is replaced, as the player was shown it."""
    theirs = handover.apart(logbook, campaign) or running.tray_table(logbook, campaign)
    if theirs is None:
        raise RolltrayError("No tray is in play.")
    ours = StoredKeeper(logbook, campaign).table()
    if after is not None and after != (ours if STEPS[step] == "tray" else theirs).seq:
        raise RolltrayError("That table was played just now. Look at it, then try again.")
    if step == "take over":
        pass  # the newest party follows by itself, and one that is apart is still asked about
    elif STEPS[step] == "tray":
        use_trays_party(logbook, campaign, theirs)
    else:
        use_laptops_party(logbook, campaign, theirs)
    if step in ("take over", "leave"):
        trays.start_afresh()
        is_back = trays.virtual and trays.virtual.plugged
        if running.tray_table(logbook, campaign) and not is_back:
            raise RolltrayError("Another rolltray is still waiting for the tray. Stop it as well.")


def use_trays_party(logbook: Logbook, campaign: Campaign, theirs: Table) -> None:
    """By an event that can be undone, unless a choice is open, which only a handover can carry."""
    laptop = StoredKeeper(logbook, campaign)
    with logbook.transaction():
        ours, tray = laptop.table(), ownership.tray_table(logbook, theirs.id)
        if tray and _is_choosing(ours, theirs):
            handover.take(logbook, campaign, ours, tray)
        else:
            transfer.prepare(logbook, theirs, ours).carry_out(logbook, laptop, "the tray")


def use_laptops_party(logbook: Logbook, campaign: Campaign, theirs: Table) -> None:
    """Likewise. A tray that is away gets it when it is back."""
    ours, holder = StoredKeeper(logbook, campaign).table(), holder_for(logbook, campaign)
    is_live = holder and (holder.state, holder.table) == (LIVE, theirs.id)
    if is_live and not _is_choosing(ours, theirs):
        keeper = running.keeper(logbook, campaign)
        transfer.prepare(logbook, ours, theirs).carry_out(logbook, keeper, "the laptop")
    elif tray := ownership.tray_table(logbook, theirs.id):
        handover.overrule(logbook, tray)
        if holder and holder.state == LIVE:
            running.catch_up(running.keeper(logbook, campaign))


def _is_choosing(*tables: Table) -> bool:
    return any(each.open for table in tables for each in table.party.characters)
