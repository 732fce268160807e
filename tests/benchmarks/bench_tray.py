"""How quickly the tray starts and answers, and in how much heap and stack, on the emulated Pico.

Each game is played from power-up on a full journal. To print the figures of some parties alone,
with every late press: `python -m tests.benchmarks.bench_tray largest`.
"""

import json
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rolltray_core.games import NAMES
from tests.benchmarks.tables import SPREAD, SPREAD_OF_SPARE, Table, Target, spread
from tests.device import worn
from tests.device.player import d6s
from tests.emulator import images, tour
from tests.emulator.laptop import plugged_in
from tests.emulator.pico import SLOWEST_ERASE_MS, SPARE_STACK_BYTES, STACK_BYTES, Pico

PARTIES = {
    "four": "a party of four",
    "largest": "the largest party",
    "fullest": "the fullest party",
}
GAMES = ("2 Clacky Cubes", "Tidepool", "Dice")  # in MODE's order
OTHER_GAMES = {"Tidepool": "tide", "Dice": "roll"}
READY, ANSWER, VERDICT = (Target("at most", limit, "ms") for limit in (1500, 30, 600))
FREE_HEAP = Target("at least", 40, "KB")
SPARE_STACK = Target("at least", SPARE_STACK_BYTES, "bytes")
LOADING_MS = 1500  # after the first picture, in which the menus are loaded
LULL_MS = 3500  # in which a snapshot is saved
STARTS, ROLLS = 9, 10


def starts(image, events):
    """By game. The power goes after every three rolls, so there is more and less to replay."""
    times = {game: [] for game in GAMES}
    with Pico(image) as tray:
        for count in range(STARTS):
            times[GAMES[0]].append(tray.until_ready().pictures[0][0])
            for game, name in OTHER_GAMES.items():
                times[game].append(start_in(image, name))
            tray.wait(LULL_MS if count % 3 == 2 else 0).press("ROLL " * 3, 600).power_cycle()
        with plugged_in(tray.until_ready()) as laptop:
            assert laptop.ask("hello").fields["seq"] == events + 3 * STARTS, "a roll was lost"
    return times


def start_in(image, game):
    """The time to the first picture, had the tray been left on this game."""
    copy = shutil.copy(image, image.with_suffix(".left"))
    with images.mounted(copy) as files, files.open("settings.json", "w") as settings:
        json.dump({"game": NAMES.index(game)}, settings)
    with Pico(copy) as tray:
        ready_ms = tray.until_ready().pictures[0][0]
        with plugged_in(tray) as laptop:
            assert laptop.ask("hello").fields["next"]["game"] == game
    return ready_ms


def verdicts(image, events, **options):
    """From ROLL to the picture that stays, which must show the faces that were stored."""
    times, shown = [], []
    with Pico(image, **options) as tray:
        tray.until_ready().wait(6000)
        for count in range(ROLLS):
            start_ms = tray.now_ms
            times.append(tray.press("ROLL", 1500).pictures[-1][0] - start_ms)
            shown.append(d6s(tray.picture))
            tray.wait(2500 * (count % 2))
        with plugged_in(tray) as laptop:
            stored = laptop.events(laptop.ask("hello").fields["table"], events)
    assert [event["faces"] for event in stored.values()] == shown
    return times


def play(image, game):
    with Pico(image) as tray:
        tray.until_ready().wait(LOADING_MS).press("MODE " * game, LOADING_MS)
        answers = tour.play(tray, tour.playing(game) + " " + tour.browsing(), game)
        assert tray.faults() == "", tray.faults()
    return tray, answers


def tables_of(folder, party):
    events = worn.make(folder, rolls=True, party=party)["events"]

    def copy(name):
        return shutil.copy(folder / "flash.bin", folder / f"{name}.bin")

    with ThreadPoolExecutor() as pool:  # each chip has a clock of its own
        jobs = [pool.submit(play, copy(name), game) for game, name in enumerate(GAMES)]
        # One after another, since `plugged_in` gives the whole process one chip's clock.
        ready = starts(copy("starts"), events)
        usual = verdicts(copy("usual"), events)
        slowest = verdicts(copy("slowest"), events, erase_ms=SLOWEST_ERASE_MS)
    games = [each.result() for each in jobs]
    yield times_table(party, games, ready, usual, slowest)
    yield memory_table(party, [tray for tray, _ in games])


def times_table(party, games, ready, usual, slowest):
    answers = [answer for _, each in games for answer in each]
    for each in answers:
        if max(each.heard_ms, each.took_ms or 0) > ANSWER.limit:
            print(f"Late: {each}")
    pictured = [each for each in answers if each.took_ms]
    late = [each.took_ms for each in pictured if each.took_ms > ANSWER.limit]
    rows = [
        *[(f"From power to the first picture, in {game}", ready[game], READY) for game in GAMES],
        (
            "From a press to its picture or the waiting line, not counting one erase",
            [each.heard_ms for each in answers],
            ANSWER,
        ),
        ("From a press to its own picture", [each.took_ms for each in pictured], None),
        (f"The same, for only those that took over {ANSWER.limit} ms", late, None),
        ("How long `...` stands", [ms for tray, _ in games for ms in tour.waits(tray)], None),
        ("From ROLL to the verdict", usual, VERDICT),
        (f"From ROLL to the verdict, if an erase takes {SLOWEST_ERASE_MS} ms", slowest, VERDICT),
    ]
    return Table(
        f"The tray's speed with {PARTIES[party]}",
        "In each game a script sets rolls up, makes, mends and undoes them, and opens every entry"
        " of the menu, with presses 0.2 to 0.35 s apart. A press that changes nothing is left out.",
        ("What is timed", *SPREAD),
        [(name, *spread(times, "ms", worst=target)) for name, times, target in rows if times],
    )


def memory_table(party, trays):
    rows = []
    for game, tray in zip(GAMES, trays, strict=True):
        free_kb = [each.free / 1000 for each in tray.collections]
        rows.append(
            (f"Free heap, starting in {game}", *spread(free_kb, "KB", worst=FREE_HEAP, spare=True))
        )
    spare = [STACK_BYTES - tray.stack_used for tray in trays]
    rows.append(("Spare stack", *spread(spare, "bytes", worst=SPARE_STACK, spare=True)))
    return Table(
        f"The tray's memory with {PARTIES[party]}",
        "During the same presses, the heap is read after every garbage collection, and the stack"
        " at its deepest in each game.",
        ("Memory", *SPREAD_OF_SPARE),
        rows,
    )


def measure(parties=PARTIES):
    for party in parties:
        with tempfile.TemporaryDirectory() as folder:
            yield from tables_of(Path(folder), party)


if __name__ == "__main__":
    for table in measure(sys.argv[1:] or PARTIES):
        print(table, flush=True)
