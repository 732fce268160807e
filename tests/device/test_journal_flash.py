"""The journal under real MicroPython, on real littlefs."""

import json
import random
from pathlib import Path

import pytest

from rolltray.tray.flash import image as flash_image
from rolltray_core import dice
from rolltray_core.refusal import Refusal
from rolltray_core.table import Table, new_snapshot
from rolltray_device.storage.journal import SEGMENTS
from tests.support.improvise import improvise
from tests.support.interpreter import FIRMWARE, ROOT, run_micropython
from tests.support.largest import (
    largest_contest,
    largest_party,
    largest_rolls,
    largest_system,
    saved_rolls,
)
from tests.support.tables import Log, seeded

PATH = (FIRMWARE, ROOT / "tests/standin", ROOT / "tests/support")
PICO, PICO_W = 352, 212  # blocks of flash
PREAMBLE = """
import json, os, sys
from flash import Flash
from rolltray_core.refusal import Refusal
from rolltray_device.storage.journal import Journal
given = json.load(sys.stdin)
flash = Flash(blocks=int(sys.argv[1]))
flash.mount("/f")
def boot():
    return Journal("/f/journal", os.urandom, lambda: 14_400_000)
def fill():
    for count in range(1000):
        try:
            with open("/f/other%d" % count, "wb") as file:
                for _ in range(max(1, os.statvfs("/f")[3] - 6)):
                    file.write(bytes(4000))
        except OSError:
            return
"""


def game(seed, count, filler, pushes):
    """Commands that a table takes, if the dice of each are seeded with its index."""
    rng, log, commands, draw = random.Random(seed), Log(), [], [seeded(0)]
    table = Table(new_snapshot("game"), log, dice.fair(lambda _: bytes([draw[0](256) - 1])))
    for _ in range(filler):
        table.apply({"type": "cubes"})
    while len(commands) < count:
        draw[0] = seeded(len(commands))
        command = None
        if len(commands) < pushes:
            command = {"type": "party", "characters": largest_party(500 * len(commands))}
        elif len(commands) < 2 * pushes:
            command = {"type": "undo", "of": table.standing[-1]}
        elif len(commands) == count // 2:  # written in parts
            command = {"type": "roll", "notation": largest_rolls()[0], "system": largest_system()}
        command = command or improvise(rng, table, log)
        reaches_back = command.get("alone") or command["type"] == "correct"
        if reaches_back and command["of"] in range(filler + 1):
            continue  # a flash that is short of room has dropped it
        try:
            table.apply(command)
        except Refusal:
            continue
        commands.append(command)
    assert any(each.get("notation") == largest_rolls()[0] for each in commands)
    return commands


def cut(count, seed=1, blocks=PICO, filler=0, pushes=0, recovery_every=5, **constants):
    plan = {"commands": game(seed, count, filler, pushes), "blocks": blocks, "filler": filler}
    plan |= {"recovery_every": recovery_every, "constants": constants}
    script = Path(__file__).with_name("journal_cuts.py")
    stdin = json.dumps(plan, ensure_ascii=False)
    printed = run_micropython("-X", "heapsize=16M", script, path=PATH, stdin=stdin, timeout_s=1800)
    counts = json.loads(printed)
    print(counts)
    assert counts["events"] > 0.9 * count
    assert min(counts.values()) > 0, counts
    return counts["cuts"]


def on_flash(script, given=None, blocks=PICO):
    stdin = json.dumps(given, ensure_ascii=False)
    arguments = ("-X", "heapsize=8M", "-c", PREAMBLE + script, blocks)
    return json.loads(run_micropython(*arguments, path=PATH, stdin=stdin, timeout_s=900))


@pytest.mark.slow
def test_a_power_cut_anywhere_leaves_the_state_before_or_after():
    assert cut(100, SEGMENTS=3, SEGMENT_BYTES=2000) >= 2000


def test_so_does_one_on_a_flash_that_keeps_filling_up():
    cut(20, seed=2, blocks=26, filler=640, pushes=1, recovery_every=40)


@pytest.mark.soak
@pytest.mark.parametrize(
    ("least", "plan"),
    [
        (2500, {"count": 200, "seed": 3, "filler": 12_200, "pushes": 1, "recovery_every": 20}),
        (
            20_000,
            {"count": 1000, "seed": 4, "blocks": PICO_W, "SEGMENTS": 4, "SEGMENT_BYTES": 4000},
        ),
        (2500, {"count": 130, "seed": 5, "SEGMENTS": 3, "SEGMENT_BYTES": 2000}),
    ],
    ids=["full journal", "long game", "short segments"],
)
def test_so_do_25000_in_all(least, plan, figures):
    figures["cuts"] = cut(**plan)
    assert figures["cuts"] >= least


KEPT = """
for place, size in given["firmware"]:
    path = "/f"
    for folder in place.split("/")[:-1]:
        path += "/" + folder + ".d"  # not its own name, under which it might be imported
        try:
            os.mkdir(path)
        except OSError:
            pass
    with open(path + "/" + place.split("/")[-1], "wb") as file:
        file.write(bytes(size))
journal = boot()
journal.note_boot()
sys.modules["rolltray_device.storage.journal"].SEGMENTS = given["segments"]
from ordinary import ordinary
fewest = given["turns"] * 2
for _ in range(given["turns"]):
    event = journal.table.apply(given["command"] or ordinary(journal.table))
    first = journal.files.segments[0].seq
    if first > 1:
        fewest = min(fewest, event["seq"] - first + 1)
assert first > 1
assert journal.get(first)["seq"] == first and journal.get(first - 1) is None
# By filling them, since statvfs counts the blocks of each folder twice.
free_blocks = 0
try:
    with open("/f/filler", "wb") as file:
        while True:
            file.write(bytes(4096))
            free_blocks += 1
except OSError:
    print(json.dumps([fewest, free_blocks]))
"""


@pytest.mark.parametrize("segments", [3, pytest.param(SEGMENTS, marks=pytest.mark.soak)])
@pytest.mark.parametrize(
    ("blocks", "command", "promised"),
    [
        (PICO, None, 4000),
        (PICO, largest_contest(), 1000),
        (PICO_W, None, 1500),
        (PICO_W, largest_contest(), 350),
    ],
)
def test_it_keeps_as_many_events_as_promised(
    tmp_path, blocks, command, promised, segments, figures
):
    """Just after one is dropped, all segments but one are full. The short run scales by that."""
    promised *= (segments - 1) / (SEGMENTS - 1)
    files = flash_image.write(tmp_path)
    firmware = [[file.relative_to(tmp_path).as_posix(), file.stat().st_size] for file in files]
    given = {"firmware": firmware, "command": command}
    turns = int(promised * (3.5 if blocks == PICO_W else 2.5))  # enough to drop a segment
    fewest, free_blocks = on_flash(KEPT, given | {"turns": turns, "segments": segments}, blocks)
    figures |= {"segments": segments, "kept": fewest, "free blocks": free_blocks}
    assert fewest >= promised
    assert free_blocks >= 8  # for an update of the firmware


@pytest.mark.parametrize(
    ("party", "rolls_first"), [([{"name": "Ada"}], 500), (largest_party(), 0)], ids=["old", "new"]
)
def test_it_plays_on_when_other_files_fill_the_flash(party, rolls_first):
    script = """
journal = boot()
journal.table.apply({"type": "party", "characters": given[0]})
for _ in range(given[1]):
    journal.table.apply({"type": "cubes"})
fill()
for turn in range(330):
    event = journal.table.apply({"type": "cubes"})
    assert journal.get(event["seq"]) == event
    if turn % 50 == 0:
        state, journal = journal.table.snapshot(), boot()
        assert journal.table.snapshot() == state
print(journal.table.seq)
"""
    assert on_flash(script, [party, rolls_first]) == 1 + rolls_first + 330


def test_a_flash_that_was_full_from_the_start_refuses_to_roll_until_there_is_room():
    script = """
fill()
journal = boot()
try:
    journal.table.apply({"type": "cubes"})
except Refusal as refusal:
    os.remove("/f/other0")
    journal.table.apply({"type": "cubes"})
    print(json.dumps([refusal.message, boot().table.seq]))
"""
    assert on_flash(script) == ["Other files fill the tray's flash: remove some.", 1]


def test_after_a_lull_most_rolls_wait_for_no_erase_and_none_for_a_search_of_the_flash():
    script = """
sys.modules["rolltray_device.storage.journal"].SEGMENT_BYTES = 6000
journal, costs = boot(), []
for turn in range(800):
    journal.tidy()
    erases, reads = flash.erases, flash.reads
    journal.table.apply({"type": "cubes"})
    costs.append([flash.erases - erases, flash.reads - reads])
print(json.dumps(costs[500:]))
"""
    erases, reads = zip(*on_flash(script), strict=True)
    assert erases.count(0) > 0.8 * len(erases)
    # Starting a segment, which here is every 50th roll, costs more.
    assert sum(count > 1 for count in erases) <= 6
    assert sum(count > 1000 for count in reads) <= 6


def test_a_roll_in_the_middle_of_a_lulls_snapshot_loses_nothing():
    script = """
journal, erases = boot(), []
journal.table.apply({"type": "party", "characters": given})
for steps in range(0, 70, 3):
    for _ in range(8):
        journal.table.apply({"type": "cubes"})
    for _ in range(steps):
        before = flash.erases
        journal.tidy_a_little()
        erases.append(flash.erases - before)
    journal.table.apply({"type": "cubes"})
    flash.copy().mount("/cut%d" % steps)
    after_a_cut = Journal("/cut%d/journal" % steps, os.urandom, lambda: 0)
    assert after_a_cut.table.snapshot() == journal.table.snapshot()
print(json.dumps([erases, len(journal.files.snapshots)]))
"""
    erases, snapshots = on_flash(script, largest_party())
    assert snapshots == 2
    # littlefs rewrites a folder now and then, which is a second erase.
    assert erases.count(1) > 10 * sum(count > 1 for count in erases)


def test_a_journal_left_ready_for_a_roll_cannot_cut_its_successors_events_short():
    script = """
import gc
journal = boot()
for _ in range(20):
    journal.table.apply({"type": "cubes"})
journal.prepare()
successor = boot()
for _ in range(3):
    successor.table.apply({"type": "cubes"})
del journal
gc.collect()
print(json.dumps([boot().table.seq, boot().table.id == successor.table.id]))
"""
    assert on_flash(script) == [23, True]


def test_a_few_characters_with_the_longest_saved_rolls_are_read_back():
    """So few values would pass for a small event, which is written and read in one piece."""
    parties = [
        [{"name": f"P{n}", "pools": [], "rolls": saved_rolls(first, 1024)} for n in range(4)]
        for first in (0, 100)
    ]
    script = """
table = boot().table
for party in given:
    table.apply({"type": "party", "characters": party})
again = boot().table
print(json.dumps([again.id == table.id, again.party.characters[-1].sheet()["rolls"]]))
"""
    assert on_flash(script, parties) == [True, parties[-1][-1]["rolls"]]
