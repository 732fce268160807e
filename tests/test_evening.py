"""One evening across every part: the real firmware, the real link, and a film under the camera."""

import subprocess
import sys
from contextlib import contextmanager

from rolltray.logbook.book import Logbook
from rolltray.tray.lease import running_holder
from tests.device.player import d6s, menu, read, ready
from tests.standin.rig import Rig
from tests.support.clips import clip
from tests.support.command_line import one, plain, rows
from tests.support.evenings import BLUE_D4, WHITE_D6
from tests.support.waiting import until


@contextmanager
def following(port, printed):
    with printed.open("w") as out:
        command = [sys.executable, "-m", "rolltray", "log", "--port", port]
        laptop = subprocess.Popen(command, stdout=out, stderr=out)
    try:
        yield
    finally:
        laptop.kill()
        laptop.wait()


@contextmanager
def plugged_in(folder, port):
    with Rig(folder, real_time=True) as tray, Logbook() as logbook:
        port.symlink_to(tray.port)
        until(lambda: running_holder(logbook) and len(rows("log")) == tray.ask("table.seq"))
        yield tray
    port.unlink()


def test_an_evening_alone_then_plugged_in_then_under_the_camera(tmp_path):
    port, printed = tmp_path / "tty", tmp_path / "printed.txt"
    with Rig(tmp_path) as tray:  # on a power bank
        menu(tray, "PARTY", "NEW").press("OK OK OK MODE")
        tray.load(3, 5).press("OK LEFT ROLL").press("BACK... OK")  # the modifier was a slip
        tray.press("BACK BACK")  # and the undo gave it back
        tray.load(6, 2).press("ROLL")

    with following(port, printed):
        with plugged_in(tmp_path, port) as tray:
            plain("party edit P2 --colour Mind=blue")
            tray.press("OK RIGHT RIGHT")
            until(lambda: one("status")["next"].get("modifier") == 2)
            plain("camera", clip(tmp_path / "d6.avi", WHITE_D6, (2, 4)))
            assert one("cubes --camera")["total"] == 8
            until(lambda: set(d6s(tray.picture)) == {2, 4})

            plain("camera", clip(tmp_path / "d4.avi", BLUE_D4, (3, 3, 1)))
            assert one("tide Mind --as P2 --camera")["choices"] == ["waive", "restore"]
            until(lambda: sorted(read(tray.picture, 0, 14, top=3).split()) == ["1", "3", "3"])

        with Rig(tmp_path) as tray:  # the cable came out with the choice still open
            tray.press("MODE RIGHT OK").press("OK")
            tray.load(1, 1).press("MODE MODE ROLL")

        with plugged_in(tmp_path, port) as tray:
            plain("correct", rows("log")[-1]["seq"], "1,6")
            assert ready(tray, "P2") == "234"

    played = [(row["type"], sorted(row.get("faces", []))) for row in rows("log")]
    assert played[-9:] == [
        ("cubes", [3, 5]),
        ("undo", []),
        ("cubes", [2, 6]),
        ("edit", []),
        ("cubes", [2, 4]),
        ("tide", [1, 3, 3]),
        ("choose", []),
        ("cubes", [1, 1]),
        ("correct", [1, 6]),
    ]
    assert [row["seq"] for row in rows("log")] == list(range(1, len(played) + 1))
    assert "Traceback" not in printed.read_text()
