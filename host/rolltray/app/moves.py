"""Moving play between the laptop and the tray, when the player asks for it on the page."""

from rolltray.app import drafts, running, transfer
from rolltray.app.keepers import LaptopKeeper
from rolltray.app.seat import Seat
from rolltray.app.tray_service import TrayService
from rolltray.errors import RolltrayError
from rolltray.logbook.book import Campaign, Logbook

STEPS = ("push", "pull", "take over", "leave")


def move(
    logbook: Logbook, campaign: Campaign, trays: TrayService, step: str, after: object
) -> None:
    """`after` is the seq of the table whose party is replaced, as the player was shown it."""
    laptop = LaptopKeeper(logbook, campaign)
    theirs, ours = running.tray_table(logbook, campaign), laptop.table()
    if theirs is None:
        raise RolltrayError("No tray is in play.")
    if step != "leave":
        source, target = (ours, theirs) if step == "push" else (theirs, ours)
        if after != target.seq:
            raise RolltrayError("That table was played just now. Look at it, then try again.")
        # An unplugged tray cannot settle its open choices, so they do not hold up a take-over.
        prepared = (
            transfer.Transfer(source, target, played=False)
            if step == "take over"
            else transfer.prepare(logbook, source, target)
        )
        keeper = running.keeper(logbook, campaign, theirs.id) if step == "push" else laptop
        prepared.carry_out(logbook, keeper, "the laptop" if step == "push" else "the tray")
    if step in ("take over", "leave"):
        drafts.bring_over(Seat(logbook, campaign, laptop), theirs)
        trays.start_afresh()
        if running.tray_table(logbook, campaign) and not trays.virtual:
            raise RolltrayError("Another rolltray is still waiting for the tray. Stop it as well.")
