"""A table with twelve seats and a long log: how soon every screen draws a roll, and its idle cost.

Real phones each have a processor. Here all share one machine with the server, so it is measured
twice: with all twelve in Chromium, and with two there and the other ten as plain WebSockets.
"""

import os
import re
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from websockets.sync.client import connect

from rolltray.app.keepers import LaptopKeeper
from rolltray.app.players import seating
from rolltray.logbook.book import Logbook
from tests.benchmarks.tables import SPREAD, Table, Target, spread
from tests.support.history import fill
from tests.support.page import LISTEN, Server, chromium
from tests.web.phones import RESOLVER, Phones, key_in, touch

SEATS, EVENTS, ROLLS, IDLE_S, JOINS = 12, 100_000, 60, 30, 5
JOINED, DRAWN, IDLE = (
    Target("at most", 20, "s"),
    Target("at most", 100, "ms"),
    Target("under", 2, "%"),
)
# Notes the time of each press, and of the first frame after each roll has reached the stage.
WATCH = """() => {
    [window.drawn, window.pressed] = [{}, []];
    addEventListener("click", () => pressed.push(Date.now()), true);
    const changes = {childList: true, subtree: true, characterData: true};
    new MutationObserver(() => {
        const shown = document.querySelector("#stage .number").textContent;
        requestAnimationFrame(() => setTimeout(() => (drawn[shown] ??= Date.now())));
    }).observe(document.getElementById("stage"), changes);
}"""


def seat_twelve(home):
    fill(home, EVENTS)
    with Logbook(home) as logbook:
        campaign = logbook.campaign()
        for number in range(1, SEATS):
            LaptopKeeper(logbook, campaign).send({"type": "add", "name": f"Player {number}"})
        return [seat.token for _, seat in seating.for_everyone(logbook, campaign)]


def cpu_s(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def joining_s(browser):
    """From opening the table's link on a new phone, through making a character, to a first roll."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), "--lan", "--listen", LISTEN) as server,
        Phones(browser, listens=False) as phones,
    ):
        started = time.perf_counter()
        phone = phones.open(server.invitation)
        key_in(phone, "Name", "Ada")
        touch(phone, "Join")
        phone.locator("#roll").tap()
        phone.wait_for_selector("#stage .roll")
        return time.perf_counter() - started


def rolls_and_idling(browser, home, tokens, in_browser):
    """From each tap on Roll to the last screen's frame, in ms; and the idle share of a core."""
    with Server(home, "--lan", "--listen", LISTEN) as server, ExitStack() as stack:
        url, sockets = server.invitation.split("/#")[0], []
        for token in tokens[in_browser:]:  # first, so that the drawn ones are served last
            socket = connect(f"ws{url[4:]}/seat/live", proxy=None, max_queue=None)
            sockets.append(stack.enter_context(socket))
            sockets[-1].send(token)
        opener = stack.enter_context(Phones(browser, listens=False))
        phones = [opener.open(f"{url}/#seat={token}") for token in tokens[:in_browser]]
        host = stack.enter_context(browser.new_context()).new_page()
        host.goto(server.url)
        for screen in (host, *phones):
            screen.wait_for_selector("#roll:enabled")
            screen.evaluate(WATCH)
        first = int(host.inner_text("#stage .number")[1:])
        for number in range(ROLLS):
            host.wait_for_timeout(700 + 3 * number)
            phones[number % in_browser].locator("#roll").tap()
        host.wait_for_timeout(2000)
        taps = sorted(at for phone in phones for at in phone.evaluate("pressed"))
        frames = [screen.evaluate("drawn") for screen in (host, *phones)]
        rolled = sorted(int(name[1:]) for name in frames[0] if int(name[1:]) > first)
        delays = [
            max(drawn[f"#{seq}"] for drawn in frames) - tapped
            for seq, tapped in zip(rolled, taps, strict=True)
        ]
        assert len(delays) == ROLLS
        for socket in sockets:  # it times out if the last roll never came
            while not re.search(rf'"seq": ?{rolled[-1]}\b', socket.recv(5)):
                pass
        before, started = cpu_s(server.process), time.monotonic()
        host.wait_for_timeout(1000 * IDLE_S)
        return delays, (cpu_s(server.process) - before) / (time.monotonic() - started)


def measure():
    with chromium(RESOLVER) as browser, tempfile.TemporaryDirectory() as folder:
        joining = [joining_s(browser) for _ in range(JOINS)]
        rows = [
            (
                "From the table's link to a new player's first roll",
                *spread(joining, "s", median=JOINED),
            )
        ]
        tokens, idle_rows = seat_twelve(Path(folder)), []
        for in_browser in (2, SEATS):
            delays, idle = rolls_and_idling(browser, Path(folder), tokens, in_browser)
            phones = f"with {in_browser} phones in Chromium"
            rows.append(
                (f"From a tap to the last screen, {phones}", *spread(delays, "ms", high=DRAWN))
            )
            idle_rows.append(
                (f"The server's share of a core, {phones}", IDLE.judge(100 * idle), IDLE)
            )
    yield Table(
        "Phones",
        f"The host's page and {SEATS} seats share a logbook of {EVENTS:,} events, and seats that"
        " are not in Chromium are plain WebSockets. Joining is timed on a new table, by a script.",
        ("What is timed", *SPREAD),
        rows,
    )
    yield Table(
        "An idle table",
        f"The same table is then left alone for {IDLE_S} s, with no tray or camera.",
        ("What is measured", "Result", "Target"),
        idle_rows,
    )
