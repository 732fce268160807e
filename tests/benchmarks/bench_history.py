"""Filtering and searching a history of 100,000 events. A search with no match reads them all."""

import tempfile
import time
from pathlib import Path

import httpx

from rolltray.web.state import PAGE
from tests.benchmarks.tables import SPREAD, Table, Target, spread
from tests.support.history import fill
from tests.support.page import Server

RUNS, EVENTS = 21, 100_000
QUICK = Target("at most", 500, "ms")
# Each search, how many entries it must find, and what each of their lines must say.
SEARCHES = {
    "A common word": ({"q": "mind"}, PAGE, "Mind"),
    "A word that is nowhere": ({"q": "dragon"}, 0, ""),
    "A word that is stored with every event, but never shown": ({"q": "table"}, 0, ""),
    "A character who never rolled": ({"who": "Ada"}, 0, ""),
    "A game that was never played": ({"game": "contest"}, 0, ""),
    "Failures in Tidepool": ({"game": "tide", "tone": "bad"}, PAGE, "Mind"),
    "An event's number": ({"q": "#61"}, 1, ""),
}


def search_ms(client, wanted, count, word):
    started = time.perf_counter()
    found = client.get("/api/history", params=wanted).json()["entries"]
    took_ms = 1000 * (time.perf_counter() - started)
    assert len(found) == count and all(word in each["line"] for each in found), (wanted, found)
    return took_ms


def measure():
    with tempfile.TemporaryDirectory() as home:
        fill(Path(home), EVENTS)
        with (
            Server(Path(home)) as server,
            httpx.Client(base_url=server.url, trust_env=False) as client,
        ):
            times = {
                name: [search_ms(client, *search) for _ in range(RUNS)]
                for name, search in SEARCHES.items()
            }
    yield Table(
        "Searching the history",
        f"The running server is asked for a page of matches among {EVENTS:,} events, as the page"
        " asks. A search with no match reads every event.",
        ("Search", *SPREAD),
        [(name, *spread(each, "ms", median=QUICK)) for name, each in times.items()],
    )
