"""How soon the page is usable, and how soon it shows an event, with a short log and a long."""

import tempfile
import time
from pathlib import Path

from rolltray.app.keepers import LaptopKeeper
from rolltray.logbook.book import Logbook
from tests.benchmarks.tables import SPREAD, Table, Target, spread
from tests.support.history import fill
from tests.support.page import Server, chromium

STARTS, EVENTS = 11, 40
USABLE, DRAWN = Target("at most", 2, "s"), Target("at most", 100, "ms")
# Notes the time of the first frame that is drawn after each change to the last roll.
WATCH = """() => new MutationObserver(() => {
    const shown = document.querySelector("#stage .number").textContent;
    requestAnimationFrame(() => setTimeout(() => console.log(Date.now(), shown)));
}).observe(document.getElementById("stage"), {childList: true})"""


def start_s(home, page, events):
    started = time.perf_counter()
    with Server(home) as server:
        page.goto(server.url)
        page.wait_for_selector("#roll:enabled")
        took_s = time.perf_counter() - started
        assert not events or page.inner_text("#stage .number") == f"#{events}"
    return took_s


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
    return delays


def measure():
    rows = []
    with chromium() as browser:
        page = browser.new_page()
        for events, log in ((0, "a new logbook"), (100_000, "100,000 events")):
            with tempfile.TemporaryDirectory() as folder:
                fill(Path(folder), events)
                starts = [start_s(Path(folder), page, events) for _ in range(STARTS)]
                delays = event_ms(Path(folder), page)
            rows += [
                (
                    f"From the command to a usable page, with {log}",
                    *spread(starts, "s", median=USABLE),
                ),
                (f"From a roll to its frame, with {log}", *spread(delays, "ms", worst=DRAWN)),
            ]
    yield Table(
        "The page",
        "The real server is opened in a Chromium that is already running. Another process makes the"
        " rolls, and each is timed from before it is written until the page has drawn its number.",
        ("What is timed", *SPREAD),
        rows,
    )
