"""How quickly the tray starts and answers, and in how much heap and stack, on the emulated Pico.

Each game is played from power-up on a full journal. Name parties to measure only those:
`python -m tests.benchmarks.bench_tray largest`.
"""

import itertools
import shutil
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.device import worn
from tests.emulator import tour
from tests.emulator.pico import SLOWEST_ERASE_MS, SPARE_STACK_BYTES, STACK_BYTES, Pico

PARTIES = ("four", "largest", "fullest")  # the targets are for the first two
READY_MS, ANSWER_MS, FREE_BYTES, VERDICT_MS = 1500, 30, 40_000, 600
LOADING_MS = 1500  # after the first picture, in which the menus are loaded
LULL_MS = 3500  # in which a snapshot is saved
STARTS, ROLLS = 9, 10


def show(what, values, unit, at_most=None, at_least=None):
    """Prints a figure, and says whether it missed its target."""
    worst = min(values) if at_least else max(values)
    over = sum(value < at_least if at_least else value > at_most for value in values)
    miss = f"; MISSED by {over}" if over else ""
    print(
        f"  {what}: median {statistics.median(values):,.0f} {unit}, worst {worst:,.0f},"
        f" of {len(values)} (target: {at_least or at_most:,}{miss})",
        flush=True,
    )
    return over > 0


def starts(image):
    """The power goes after every three rolls, so that the starts have more and less to replay."""
    times = []
    with Pico(image) as tray:
        for count in range(STARTS):
            times.append(tray.until_ready().pictures[0][0])
            tray.wait(LULL_MS if count % 3 == 2 else 0).press("ROLL " * 3, 600).power_cycle()
    return times


def verdicts(image, **options):
    """From ROLL to the picture that stays."""
    times = []
    with Pico(image, **options) as tray:
        tray.until_ready().wait(6000)
        for count in range(ROLLS):
            start_ms = tray.now_ms
            times.append(tray.press("ROLL", 1500).pictures[-1][0] - start_ms)
            tray.wait(2500 * (count % 2))
    return times


def play(image, game):
    with Pico(image) as tray:
        tray.until_ready().wait(LOADING_MS).press("MODE " * game, LOADING_MS)
        answers = tour.play(tray, tour.playing(game) + " " + tour.browsing(), game)
        assert tray.faults() == "", tray.faults()
    return tray, answers


def measure(folder, party):
    events = worn.make(folder, rolls=True, party=party)["events"]

    def job(run, *arguments, **options):
        image = shutil.copy(folder / "flash.bin", folder / f"copy-{next(copies)}.bin")
        return pool.submit(run, image, *arguments, **options)

    copies = itertools.count()
    with ThreadPoolExecutor() as pool:  # each chip has a clock of its own
        jobs = [job(play, game) for game in range(tour.GAMES_ON_MODE)]
        jobs += [job(starts), job(verdicts), job(verdicts, erase_ms=SLOWEST_ERASE_MS)]
    *games, ready, usual, slowest = [each.result() for each in jobs]
    print(f"The party of {party}, after {events:,} events:")
    missed = [show("from power to ready", ready, "ms", READY_MS)]
    answers = [answer for _, each in games for answer in each]
    times = [answer.took_ms - answer.erasing_ms for answer in answers]
    missed.append(show("from a press to its picture, less any one erase", times, "ms", ANSWER_MS))
    late = [
        f"{a.press} {ms:.0f}" + " behind '...'" * a.was_queued
        for a, ms in zip(answers, times, strict=True)
        if ms > ANSWER_MS
    ]
    print(f"    {sum(a.erasing_ms > 0 for a in answers)} met an erase. Late: {', '.join(late)}")
    waits = [wait for tray, _ in games for wait in tour.waits(tray)]
    print(f"    '...' stood {len(waits)} times, for {statistics.median(waits):.0f} ms", end="")
    print(f" at the median and {max(waits):.0f} at worst")
    for number, (tray, _) in enumerate(games):
        free = [each.free for each in tray.collections]
        what = f"free heap after a collection, in MODE's game {number + 1}"
        missed.append(show(what, free, "bytes", at_least=FREE_BYTES))
    spare = [STACK_BYTES - tray.stack_used for tray, _ in games]
    missed.append(show("spare stack, by game", spare, "bytes", at_least=SPARE_STACK_BYTES))
    for what, times in [("usual", usual), ("slowest", slowest)]:
        missed.append(show(f"to the verdict, with the {what} erases", times, "ms", VERDICT_MS))
    return any(missed)


def main():
    missed = False
    for party in sys.argv[1:] or PARTIES:
        with tempfile.TemporaryDirectory() as folder:
            missed |= measure(Path(folder), party) and party != "fullest"
    return missed


if __name__ == "__main__":
    sys.exit(main())
