"""`rolltray log`."""

from datetime import date
from typing import Annotated

from typer import Option

from rolltray.cli import options, screen
from rolltray.cli.follow import follow
from rolltray.discord import courier
from rolltray.logbook import trays
from rolltray.logbook.book import Logbook
from rolltray.logbook.entry import Entry


def log(
    last: Annotated[
        int | None, Option(metavar="N", min=1, max=10**9, help="Only the last N events.")
    ] = None,
    campaign: options.CampaignName = None,
    port: Annotated[
        str | None,
        Option("--port", metavar="PORT", help="Catch up with this tray, and keep following it."),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Show the campaign's history, or follow a tray."""
    history = _History(as_json)
    with Logbook() as logbook:
        chosen = logbook.campaign(campaign) if port else logbook.played_campaign(campaign)
        if last is not None or port is None:
            recent = logbook.latest(chosen, last) if last else []
            after = recent[0].cursor - 1 if recent else 0
            gaps = trays.gaps(logbook.db, chosen.id, after)
            for each in trays.with_gaps(recent if last else logbook.entries(chosen), gaps):
                if isinstance(each, Entry):
                    history.show(each)
                else:
                    screen.say(str(each), err=as_json)
        if port is not None:
            with courier.running(logbook.folder):
                follow(logbook, chosen, port, history.show)
        elif not history.shown and not as_json:
            screen.say(f"Nothing has happened in {chosen.name} yet. Try: rolltray cubes")


class _History:
    def __init__(self, as_json: bool) -> None:
        self.shown = 0
        self._as_json = as_json
        self._day: date | None = None

    def show(self, entry: Entry) -> None:
        self.shown += 1
        if self._as_json:
            screen.say_json(entry.to_json())
            return
        if entry.when and entry.when.date() != self._day:
            self._day = entry.when.date()
            screen.say(f"{self._day:%A %d %B %Y}", tone="plain")
        screen.show_line(entry)
