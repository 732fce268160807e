"""Filtering and searching a history of 100,000 events. A search with no match reads them all."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from rolltray.app.history import Filter, find
from rolltray.logbook.book import Logbook
from rolltray.web.state import PAGE
from tests.support.history import fill

TARGET_MS = 500
FILTERS = {
    "a common word": Filter("mind"),
    "a word that is nowhere": Filter("dragon"),
    "a word that is only in the stored keys": Filter("table"),
    "a character who never rolled": Filter(who="Ada"),
    "a game that was never played": Filter(game="contest"),
    "failures in Tidepool": Filter(game="tide", tone="bad"),
    "a number": Filter("#61"),
}


def main():
    slowest_ms = 0
    with tempfile.TemporaryDirectory() as home:
        fill(Path(home), 100_000)
        with Logbook(Path(home)) as logbook:
            for name, wanted in FILTERS.items():
                times_ms = []
                for _ in range(5):
                    started = time.perf_counter()
                    found = find(logbook, logbook.campaign(), wanted, PAGE)
                    times_ms.append(1000 * (time.perf_counter() - started))
                median_ms = statistics.median(times_ms)
                print(f"{name}: {len(found)} found in {median_ms:.0f} ms (target: {TARGET_MS})")
                slowest_ms = max(slowest_ms, median_ms)
    return slowest_ms > TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
