"""The real main.py under real MicroPython, on a stand-in Pico, driven from a test.

    with Rig(tmp_path) as tray:                  # on a virtual clock
        tray.load(3, 5).press("RIGHT ROLL")      # the next faces, and two taps
        assert tray.event["total"] == 9
        print(tray.picture)                      # decoded from the SPI words

    with Rig(tmp_path, real_time=True) as tray:  # for the laptop's real code
        port = serial.Serial(tray.port)          # a raw pty

Leaving the block pulls the plug. Another Rig on the same folder has the same flash.
`tray.record` holds all that the pins have sent, as `(uptime in ms, kind, value)`, and
`tray.pictures` each picture with the time at which it appeared.
"""

import json
import os
import select
import subprocess
import tty
from pathlib import Path

from rolltray.tray.virtual.matrix import Chain, Wiring
from tests.support.interpreter import FIRMWARE, environment, find_micropython

STANDIN = Path(__file__).parent
PATH = (STANDIN / "pico", STANDIN)
PINS = {"ROLL": 2, "MODE": 3, "LEFT": 4, "RIGHT": 5, "OK": 6, "BACK": 7}
TAP_MS, HOLD_MS = 40, 700
_ANSWER_S = 120


def bouncing(button, at_ms, down_ms):
    """The edges of one press of a switch that bounces for 4 ms each way."""
    press = [(at_ms + ms, PINS[button], ms % 2) for ms in range(5)]
    return press + [(at_ms + down_ms + ms, PINS[button], 1 - ms % 2) for ms in range(5)]


def power_cut(chip, operations):
    """MicroPython code that makes the `Flash` named `chip` die during the last of these."""
    return f"""
def cut(operation, left=[{operations}]):
    left[0] -= 1
    if not left[0]:
        {chip}.tear(operation)
        {chip}.dead = True
{chip}.hook = cut
"""


class Rig:
    def __init__(
        self,
        folder,
        *,
        real_time=False,
        firmware=FIRMWARE,
        heap="2M",
        seed=None,
        erase_ms=0,
        held=(),
        wiring=None,
        start_ticks=2**30 - 1500,  # so that most tests cross the clock's wrap
    ):
        record = Path(folder) / "pins.txt"
        record.write_text("")
        self._record_file = record.open()
        self._record, self._pictures = [], []
        self._chain = Chain(wiring or Wiring())
        self._changed = False
        self._real_time = real_time
        self._serial = b""
        usb, self._laptop = os.openpty()
        tty.setraw(self._laptop)
        self.port = os.ttyname(self._laptop)
        orders, self._orders = os.pipe()
        self._answers, answers = os.pipe()
        options = {
            "record": str(record),
            "image": str(Path(folder) / "flash.bin"),
            "real_time": real_time,
            "start_ticks": start_ticks,
            "held": [PINS[button] for button in held],
            "seed": seed,
            "erase_ms": erase_ms,
        }
        script = [STANDIN / "pico/remote.py", str(orders), str(answers)]
        self._process = subprocess.Popen(
            [find_micropython(), "-X", f"heapsize={heap}", *script],
            env=environment(*PATH, firmware),
            stdin=usb,
            stdout=usb,
            pass_fds=(orders, answers),
        )
        for end in (usb, orders, answers):
            os.close(end)
        self.order(**options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()

    def unplug(self):
        if not self._record_file.closed:
            self._process.kill()
            self._process.wait()
            self._read_record()
            self._record_file.close()
            for end in (self._laptop, self._orders, self._answers):
                os.close(end)

    def order(self, **order):
        """See pico/remote.py: `edges`, `bytes` for urandom, `run` in ms, then `exec` and `eval`."""
        os.write(self._orders, json.dumps(order, ensure_ascii=False).encode() + b"\n")
        return self._answer()

    def load(self, *faces):
        self.order(bytes=[face - 1 for face in faces])
        return self

    def press(self, script):
        """Tap buttons in turn, or hold those written as `BACK...`.

        ROLL waits for its verdict, and MODE for the game's name to go.
        """
        for word in script.split():
            button = word.rstrip(".")
            down_ms = TAP_MS if button == word else HOLD_MS
            rest_ms = {"ROLL": 420, "MODE": 860}.get(word, 40)
            self.order(edges=bouncing(button, 1, down_ms), run=down_ms + rest_ms)
        return self

    def hold(self, button, down_ms):
        self.order(edges=bouncing(button, 1, down_ms), run=down_ms + 40)
        return self

    def wait(self, duration_ms):
        self.order(run=duration_ms, stride=duration_ms // 500)
        return self

    def apply(self, **command):
        """Give the table a command behind the screens' back, to set a scene."""
        return self.order(eval=f"table.apply({command!r})")

    def ask(self, expression):
        """Evaluate inside MicroPython, with `table`, `journal`, `flash`, `world` and `power`."""
        return self.order(eval=expression)

    @property
    def event(self):
        """The newest event, read back from flash."""
        return self.ask("journal.get(table.seq)")

    @property
    def serial(self):
        """All that the tray has sent, on the virtual clock. In real time, open `port`."""
        self._drain()
        return self._serial

    def send(self, data):
        os.write(self._laptop, data)

    @property
    def record(self):
        self._read_record()
        return self._record

    @property
    def pictures(self):
        self._read_record()
        return self._pictures

    @property
    def chain(self):
        self._read_record()
        return self._chain

    @property
    def picture(self):
        return "\n".join(self.chain.rows())

    def _read_record(self):
        if self._record_file.closed:
            return
        for line in self._record_file:
            at, kind, value = line.split()
            self._record.append((int(at), kind, value))
            if kind == "words":
                before = [bytes(chip) for chip in self._chain.chips]
                self._chain.latch(bytes.fromhex(value))
                self._changed = self._changed or before != self._chain.chips
                if self._changed and value[:2] in ("08", "0c"):  # the last row, or a shutdown
                    self._changed, picture = False, "\n".join(self._chain.rows())
                    if not self._pictures or picture != self._pictures[-1][1]:
                        self._pictures.append((int(at), picture))

    def _drain(self):
        while select.select([self._laptop], [], [], 0)[0]:
            try:
                data = os.read(self._laptop, 4096)
            except OSError:
                return
            if not data:
                return
            self._serial += data

    def _answer(self):
        line = b""
        while not line.endswith(b"\n"):
            assert select.select([self._answers], [], [], _ANSWER_S)[0], "the tray hangs"
            more = os.read(self._answers, 1 << 16)
            assert more, f"the tray stopped:\n{self.serial[-2000:].decode()}"
            line += more
        if not self._real_time:
            self._drain()
        return json.loads(line)[0]
