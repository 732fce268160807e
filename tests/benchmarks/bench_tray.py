"""How quickly the tray answers with a full journal: for four players, and for the largest party.

The firmware runs under real MicroPython, on a clock that counts its computing 100 times over, as a
stand-in for the Pico. Each stretch counts at its least over several runs, since other processes
only add to it.
"""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from tests.device import worn
from tests.standin.rig import Rig

RUNS = 21
HEAP = "480k"  # the Pico has 240 KB, and its objects are half the size
# Both games, an eight-sided contest, a choice, undo and the menus. Each press changes the picture.
TOUR = """
    ROLL RIGHT RIGHT LEFT ROLL   OK OK OK ROLL   OK RIGHT OK RIGHT OK ROLL   OK LEFT OK BACK
    RIGHT RIGHT RIGHT OK LEFT OK RIGHT OK LEFT ROLL RIGHT OK BACK
    MODE RIGHT RIGHT LEFT OK RIGHT RIGHT OK LEFT RIGHT OK RIGHT OK RIGHT OK ROLL OK RIGHT OK
    LEFT OK ROLL OK OK MODE MODE   ROLL BACK BACK LEFT BACK   OK LEFT LEFT OK OK
    OK LEFT LEFT LEFT LEFT OK RIGHT OK RIGHT BACK BACK LEFT OK RIGHT MODE
""".split()  # noqa: SIM905


def timed(folder, image, erase_ms):
    """The boot, the longest turn of the main loop, and each press's first and last picture."""
    reports = []
    for _ in range(RUNS):
        shutil.copy(image, folder / "flash.bin")
        reports.append(worn.run("stopwatch.py", folder, erase_ms, folder / "tour.txt", heap=HEAP))
    presses = zip(*(report["presses"] for report in reports), strict=True)
    least = [[min(times) for times in zip(*press, strict=True)] for press in presses]
    verdicts = [last for word, (_, last) in zip(TOUR, least, strict=True) if word == "ROLL"]
    return {
        "boot": sum(map(min, *(report["boot"] for report in reports))) / 1000,
        "longest_turn": max(map(min, *(report["longest_turns"] for report in reports))),
        "reactions": [first for first, _ in least],
        "verdicts": verdicts,
    }


def measure(folder, largest):
    """Prints the figures for one party, and says whether any missed its target."""
    events = worn.make(folder, rolls=True, largest=largest)["events"]
    (folder / "tour.txt").write_text(" ".join(TOUR))
    tumbling = shutil.copy(folder / "flash.bin", folder / "tumbling.bin")
    with Rig(folder) as tray:
        tray.order(exec="""with open('settings.json', 'w') as f: f.write('{"tumble": 0}')""")
    still = shutil.copy(folder / "flash.bin", folder / "still.bin")
    usual, slow = timed(folder, tumbling, 45), timed(folder, tumbling, 400)
    bare = timed(folder, still, 0)
    print(f"{'The largest party' if largest else 'Four characters'}, after {events} events:")
    missed = False
    for what, times, target_ms in [
        (f"the new picture, over {len(TOUR)} presses", usual["reactions"], 30),
        ("the verdict, with 45 ms erases", usual["verdicts"], 600),
        ("the verdict, with 400 ms erases", slow["verdicts"], 600),
        ("the verdict, with no tumble and erases aside", bare["verdicts"], 100),
        ("ready after main.py starts, with 45 ms erases", [usual["boot"]], 1200),
    ]:
        over = sum(time > target_ms for time in times)
        median = f", median {statistics.median(times):.0f}" if len(times) > 1 else ""
        miss = f"; MISSED by {over} of {len(times)}" if over else ""
        print(f"  {what}: at most {max(times):.0f} ms{median} (target: {target_ms}{miss})")
        missed |= over > 0
    print(f"  the longest that a press could wait, behind a save: {usual['longest_turn']:.0f} ms")
    return missed


def main():
    print(f"The tray, with computing counted 100 times over; the least of {RUNS} runs.")
    missed = False
    for largest in (False, True):
        with tempfile.TemporaryDirectory() as folder:
            missed |= measure(Path(folder), largest)
    return missed


if __name__ == "__main__":
    sys.exit(main())
