"""The fullest table that the limits allow, in a heap that is nearly too small for it."""

import json

from rolltray_core import wire
from tests.device import worn
from tests.device.player import menu, text
from tests.standin.rig import Rig
from tests.support.largest import largest_contents

# Two such parties take more room on this 64-bit port than on a Pico, so it gets a little more.
HEAP = "376k"


def upload(tray, command):
    table, seq, boot = tray.ask("table.id, table.seq, journal.boot")
    request = {"op": "command", "table": table, "boot": boot, "command": command | {"id": str(seq)}}
    whole = json.dumps(request, ensure_ascii=False).encode()
    for _ in range(2):  # the tray asks for it all again if it had to make room in its flash
        for at in range(0, len(whole), wire.UP_PART_BYTES):
            tray.send(b"\n" + wire.encode(wire.up_part(seq, whole, at)))
            tray.wait(20)
        if wire.decode(tray.wait(200).serial.splitlines()[-1]).get("at") != 0:
            break
    assert tray.ask("table.seq") == seq + 1


def test_one_largest_handover_replaces_another_and_the_menus_come_back(tmp_path):
    worn.make(tmp_path, rolls=False)
    with Rig(tmp_path, firmware=tmp_path / "board", heap=HEAP) as tray:
        for first in (0, 1000, 2000):
            tray.press("MODE OK... MODE MODE").wait(200)  # so that every screen is in memory
            upload(tray, {"type": "handover"} | largest_contents(first))
            last = tray.ask("table.party.characters[-1].sheet()")
            assert last | {"open": [2, 0, 1, True]} == largest_contents(first)["characters"][-1]
        tray.ask("table.set_next({'game': 'cubes'})")
        assert text(menu(tray.wait(1000), "PARTY")) == "NEW"
        assert tray.ask("journal.faults()") == ""
