"""A follower's notices and progress bar, on standard error."""

import sys
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress

from rolltray.logbook import trays
from rolltray.logbook.book import Campaign, Logbook
from rolltray.tray.listener import LinkListener


class TerminalListener(LinkListener):
    """For a command that has the port for a moment: it shows warnings, gaps and a long wait."""

    def __init__(self, logbook: Logbook, campaign: Campaign) -> None:
        self._logbook, self._campaign = logbook, campaign
        self._cursor = logbook.cursor()
        self._told = set(self._gaps())
        self._bar: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._hide_bar()

    def warn(self, text: str) -> None:
        self._hide_bar()
        print(text, file=sys.stderr, flush=True)

    def progress(self, done: int, total: int) -> None:
        if done == total:
            self._hide_bar()
            self.notice(f"Caught up with {total:,} events.")
        elif sys.stderr.isatty():
            self._bar = self._bar or _started_bar()
            self._bar.update(self._bar.task_ids[0], completed=done, total=total, refresh=True)
        elif not done:
            self.notice(f"Catching up with {total:,} events.")

    def logged(self) -> None:
        for gap in self._new_gaps():
            self.warn(str(gap))

    def _new_gaps(self) -> list[trays.Gap]:
        gaps = [gap for gap in self._gaps() if gap not in self._told]
        self._told.update(gaps)
        return gaps

    def _gaps(self) -> list[trays.Gap]:
        return trays.gaps(self._logbook.db, self._campaign.id, self._cursor)

    def _hide_bar(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


def _started_bar() -> Progress:
    bar = Progress(
        "Catching up",
        BarColumn(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("")
    bar.start()
    return bar
