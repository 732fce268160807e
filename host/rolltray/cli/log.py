"""`rolltray log`."""

from datetime import date
from typing import Annotated

from typer import Option

from rolltray.app.backups import schedule
from rolltray.app.damage import watched
from rolltray.cli import options, screen
from rolltray.cli.follow import follow
from rolltray.cli.reading import despite_damage
from rolltray.discord import courier
from rolltray.logbook import trays
from rolltray.logbook.book import Campaign, Logbook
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
    if port is None:
        with despite_damage() as read:
            chosen = read(lambda logbook: history.show_past(logbook, campaign, last))
        if not history.shown and not as_json:
            screen.say(f"Nothing has happened in {chosen.name} yet. Try: rolltray cubes")
        return
    with Logbook() as logbook:
        chosen = logbook.campaign(campaign)
        if last is not None:
            history.show_past(logbook, campaign, last)
        with courier.running(logbook.folder), schedule.running(logbook.folder):
            follow(logbook, chosen, port, history.show, stays=campaign is not None)


class _History:
    def __init__(self, as_json: bool) -> None:
        self.shown = 0
        self._as_json = as_json
        self._day: date | None = None
        self._cursor = 0  # of the last entry that was shown
        self._gaps_shown: set[trays.Gap] = set()

    def show_past(self, logbook: Logbook, name: str | None, last: int | None) -> Campaign:
        """Called again, it goes on after what it has shown."""
        chosen = logbook.played_campaign(name)
        recent = logbook.latest(chosen, last) if last else []
        after = max(self._cursor, recent[0].cursor - 1 if recent else 0)
        entries = watched(logbook.entries(chosen, after))
        for each in trays.with_gaps(entries, trays.gaps(logbook.db, chosen.id, after)):
            if isinstance(each, Entry):
                self.show(each)
                self._cursor = each.cursor
            elif each not in self._gaps_shown:
                self._gaps_shown.add(each)
                screen.say(str(each), err=self._as_json)
        return chosen

    def show(self, entry: Entry) -> None:
        self.shown += 1
        if self._as_json:
            screen.say_json(entry.to_json())
            return
        if entry.when and entry.evening != self._day:
            self._day = entry.evening
            screen.say(f"{self._day:%A %d %B %Y}", tone="plain")
        screen.show_line(entry)
