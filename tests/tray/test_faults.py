"""The real firmware and the real `rolltray log --port`, joined by a cable on which all goes wrong.

The faults are seeded. Where they land also depends on how the processes are scheduled.
"""

import random
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from rolltray.errors import RolltrayError
from rolltray.logbook import trays
from rolltray.logbook.book import Logbook
from rolltray.tray.remote import TrayKeeper, Unanswered
from rolltray_core.refusal import Refusal
from tests.standin.rig import Rig, bouncing
from tests.support.largest import largest_contest
from tests.tray.cable import FAULTS, Cable, Noise
from tests.tray.desk import events

SMALL_JOURNAL = "j.SEGMENTS, journal._segment_bytes = 2, 32700"  # so that an absence outlasts it
ABSENCE = 800
MISHAPS = ("unplug", "reboot", "kill")


class Evening:
    def __init__(self, folder, logbook, seed, noise):
        self.folder, self.logbook, self.rng = folder, logbook, random.Random(seed)
        self.cable = Cable(folder / "tty")
        self.up, self.down = (Noise(random.Random(seed + n), noise) for n in (1, 2))
        self.pressed, self.gaps, self.mishaps = [], [], Counter()
        self._start_tray()
        self.table = self.rig.ask("table.id")
        self._start_laptop()
        self.sender = Sender(seed)

    def close(self):
        self.laptop.kill()
        self.laptop.wait()
        self.rig.unplug()
        self.cable.unplug()
        self.sender.stop()

    def pump(self, **order):
        """Let the tray run a little, and carry what either end has said."""
        self._upward += self.up(self.cable.from_laptop(4096))
        self.rig.send(self._upward[:1024])
        self._upward = self._upward[1024:]
        self.seq, unrolled = self.rig.order(
            **order, run=16, eval="table.seq, len(world.loaded_bytes)"
        )
        said = self.rig.serial
        self.cable.to_laptop(self.down(said[self._heard :]))
        self._heard = len(said)
        return unrolled

    def pump_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert self.laptop.poll() is None, "the laptop's process ended"
            assert time.monotonic() < deadline, "the link is stuck"
            self.rig.order(
                exec="power.main['runner'].tray._touch()"
            )  # or its display would fall asleep
            self.pump()
            time.sleep(0.0005)

    def lag(self):
        return self.seq - trays.reached(self.logbook.db, self.table)

    def press(self):
        faces = [self.rng.randint(1, 6), self.rng.randint(1, 6)]
        self.pump(bytes=[face - 1 for face in faces], edges=bouncing("ROLL", 1, 30))
        for _ in range(4):
            unrolled = self.pump()
        if unrolled:
            self.pump_until(lambda: not self.pump())
        self.pressed.append(faces)

    def mishap(self, kind):
        self.mishaps[kind] += 1
        if kind == "kill":
            self.laptop.kill()
            self.laptop.wait()
            self._start_laptop()
        elif kind == "unplug":
            self.cable.unplug()
            for _ in range(self.rng.randint(0, 8)):
                self.press()
            self.cable.plug()
        else:
            assert self.rig.ask("journal.faults()") == ""
            self.rig.unplug()
            self._start_tray()

    def settle(self):
        self.sender.go.clear()
        self.pump_until(lambda: self.sender.resting.is_set() and not self.pump() and not self.lag())

    def stay_away(self):
        """Roll, with no laptop, until the tray has had to drop events."""
        self.settle()
        self.cable.unplug()
        first, faces = self.seq + 1, [self.rng.randint(1, 6) for _ in range(2 * ABSENCE)]
        self.rig.load(*faces)
        self.rig.order(exec=f"for _ in range({ABSENCE}): table.apply({{'type': 'cubes'}})")
        oldest = self.rig.ask(f"min(n for n in range({first}, table.seq) if journal.get(n))")
        self.gaps.append((first, oldest - 1))
        self.pressed += [faces[2 * n : 2 * n + 2] for n in range(oldest - first, ABSENCE)]
        self.cable.plug()
        self.settle()
        self.sender.go.set()

    def _start_tray(self):
        self.rig, self._heard, self._upward = Rig(self.folder), 0, b""
        self.rig.order(exec=f"import rolltray_device.storage.journal as j; {SMALL_JOURNAL}")
        self.pump()

    def _start_laptop(self):
        command = [sys.executable, "-m", "rolltray", "log", "--port", self.cable.path]
        with (self.folder / "printed.txt").open("a") as printed:
            self.laptop = subprocess.Popen(command, stdout=printed, stderr=printed)


class Sender:
    """Another terminal. It notes each command, and what it was told became of it."""

    def __init__(self, seed):
        self.sent, self._rng = [], random.Random(seed)
        self.go, self.resting, self._ended = (threading.Event() for _ in range(3))
        self.go.set()
        self._pool = ThreadPoolExecutor(1)
        self._running = self._pool.submit(self._run)

    def stop(self):
        self._ended.set()
        self._pool.shutdown()
        self._running.result()

    def _run(self):
        with Logbook() as logbook:
            keeper = None
            while not self._ended.wait(0.01):
                self.resting.clear()
                if not self.go.is_set():
                    self.resting.set()
                    self.go.wait(0.2)
                elif keeper:
                    self._send(keeper, self._command(keeper) | {"id": f"c{len(self.sent)}"})
                else:
                    keeper = TrayKeeper(logbook, logbook.campaign())

    def _command(self, keeper):
        def faces():
            return [self._rng.randint(1, 6), self._rng.randint(1, 6)]

        chance = self._rng.random()
        if chance < 0.2:
            return {"type": "undo", "of": (keeper.table().standing or [1])[-1]}
        if chance < 0.3:  # it travels in parts, both ways
            sides = [side | {"faces": faces()} for side in largest_contest()["sides"]]
            return {"type": "contest", "sides": sides}
        return {"type": "cubes", "faces": faces()}

    def _send(self, keeper, command):
        try:
            keeper.send(command)
            fate = "done"
        except Unanswered:
            fate = "unknown"
        except (Refusal, RolltrayError):
            fate = "refused"
        self.sent.append((command, fate))


def gist(message):
    """Of a command or of its event, so the faces are read from the fields that both have."""
    rollers = message.get("sides", [message])
    return message["id"], message.get("of") or [face for each in rollers for face in each["faces"]]


def play(folder, logbook, count, mishap_every, absences, noise):
    with closing(Evening(folder, logbook, 1, noise)) as evening:
        evening.pump_until(lambda: evening.sender.sent)
        while (played := evening.seq - ABSENCE * len(evening.gaps)) < count:
            evening.press()
            if played >= mishap_every * (evening.mishaps.total() + 1):
                evening.mishap(MISHAPS[evening.mishaps.total() % 3])
            if played >= count * (len(evening.gaps) + 0.5) / absences:
                evening.stay_away()
            if evening.lag() > 25:  # a player is slower than this test
                evening.pump_until(lambda: evening.lag() < 5)
        evening.settle()
        assert evening.rig.ask("journal.faults()") == ""

    stored, sent = events(logbook), evening.sender.sent
    lost = {seq for first, last in evening.gaps for seq in range(first, last + 1)}
    assert [(gap.first, gap.last) for gap in trays.gaps(logbook.db)] == evening.gaps
    assert [e["seq"] for e in stored] == [n for n in range(1, evening.seq + 1) if n not in lost]
    assert [event["faces"] for event in stored if "id" not in event] == evening.pressed
    assert [gist(event) for event in stored if "id" in event] == [
        gist(command)
        for command, fate in sent
        if fate == "done" or (fate == "unknown" and logbook.answer(command["id"]))
    ]
    assert "Traceback" not in (folder / "printed.txt").read_text()
    faults = evening.up.counts + evening.down.counts
    assert set(faults) == set(FAULTS) and set(evening.mishaps) == set(MISHAPS) and lost
    counts = {"events": len(stored), "gaps": len(evening.gaps), "line faults": faults.total()}
    return counts | evening.mishaps


@pytest.mark.slow
def test_nothing_is_lost_repeated_or_out_of_order(tmp_path, logbook):
    play(tmp_path, logbook, 90, mishap_every=25, absences=1, noise=0.02)


@pytest.mark.soak
def test_nor_in_ten_thousand_events(tmp_path, logbook, figures):
    figures |= play(tmp_path, logbook, 10_000, mishap_every=80, absences=3, noise=0.03)
