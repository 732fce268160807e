"""`rolltray log --port`: catch up with a tray, then show its rolls as they happen."""

import signal
from collections.abc import Callable

from rolltray.app.handover import ToTray
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.entry import Entry
from rolltray.logbook.trays import with_gaps
from rolltray.tray.follower import Follower
from rolltray.tray.terminal import TerminalListener


def follow(
    logbook: Logbook,
    campaign: Campaign,
    port: str,
    show: Callable[[Entry], None],
    stays: bool = True,
) -> None:
    """Until Ctrl-C or SIGTERM. Unless it `stays` with this campaign, it goes with the open one."""
    with _Printer(logbook, campaign, show, stays) as printer:
        follower = Follower(logbook, campaign, port, printer, attend=ToTray(printer.wanted))

        def stop(*_: object) -> None:
            follower.stop()
            for each, handler in before.items():  # so a second one ends it even if it is stuck
                signal.signal(each, handler)

        before = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}
        try:
            for each in before:
                signal.signal(each, stop)
            follower.run()
        finally:
            stop()


class _Printer(TerminalListener):
    """It reads the logbook by cursor, so it shows the same when another process has the port."""

    def __init__(
        self, logbook: Logbook, campaign: Campaign, show: Callable[[Entry], None], stays: bool
    ) -> None:
        super().__init__(logbook, campaign)
        self._show, self._stays = show, stays

    def wanted(self, logbook: Logbook) -> Campaign:
        if not self._stays:
            self._campaign = logbook.campaign()
        return self._campaign

    def notice(self, text: str) -> None:
        self.warn(text)

    def logged(self) -> None:
        gaps = self._new_gaps()
        for each in with_gaps(self._logbook.entries(self._campaign, self._cursor), gaps):
            if isinstance(each, Entry):
                self._hide_bar()
                self._show(each)
                self._cursor = each.cursor
            else:
                self.warn(str(each))
