"""How soon the page is usable, and how soon it shows an event, with a short log and a long."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from rolltray.app.keepers import LaptopKeeper
from rolltray.logbook.book import Logbook
from tests.support.history import fill
from tests.support.page import Server, chromium

STARTS, EVENTS = 3, 30
# Notes the time of the first frame that is drawn after each change to the last roll.
WATCH = """() => new MutationObserver(() => {
    const shown = document.querySelector("#stage .number").textContent;
    requestAnimationFrame(() => setTimeout(() => console.log(Date.now(), shown)));
}).observe(document.getElementById("stage"), {childList: true})"""


def start_s(home, page):
    started = time.perf_counter()
    with Server(home) as server:
        page.goto(server.url)
        page.wait_for_selector("#roll:enabled")
        return time.perf_counter() - started


def event_ms(home, page):
    """From before another process's command, so the write to disk is in it."""
    delays = []
    with Server(home) as server, Logbook(home) as logbook:
        keeper = LaptopKeeper(logbook, logbook.campaign())
        page.goto(server.url)
        page.wait_for_selector("#roll:enabled")
        page.evaluate(WATCH)
        for number in range(EVENTS):
            page.wait_for_timeout(350 + 3 * number)
            with page.expect_console_message() as drawn:
                sent = time.time()
                seq = keeper.send({"type": "cubes"})["seq"]
            at, shown = drawn.value.text.split()
            assert shown == f"#{seq}"
            delays.append(int(at) - 1000 * sent)
    return statistics.median(delays), max(delays)


def main():
    missed = False
    with chromium() as browser:
        page = browser.new_page()
        for events in (0, 100_000):
            with tempfile.TemporaryDirectory() as folder:
                fill(Path(folder), events)
                start = statistics.median(start_s(Path(folder), page) for _ in range(STARTS))
                usual, worst = event_ms(Path(folder), page)
            print(
                f"page, {events:,} events: usable in {start:.2f} s (target: 2); an event drawn in"
                f" {usual:.0f} ms, at worst {worst:.0f} (target: 100)"
            )
            missed |= start > 2 or worst > 100
    return missed


if __name__ == "__main__":
    sys.exit(main())
