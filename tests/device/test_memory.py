"""The fullest table that the limits allow, in a heap that is nearly too small for it."""

import json

import pytest

from rolltray.tray.packing import packed
from rolltray_core import wire
from tests.device import worn
from tests.device.player import has, menu, take, text
from tests.standin.rig import Rig
from tests.support.largest import largest_contents, largest_rolls, largest_system

# Two such parties take more room on this 64-bit port than on a Pico, so it gets a little more.
HEAP = "376k"
# It leaves 38 KB beside Dice. A Pico has 20 KB there, for objects of half the size.
HEAP_FOR_DICE = "384k"


def upload(tray, body, op="command"):
    table, seq, boot = tray.ask("table.id, table.seq, journal.boot")
    request = {"op": op, "table": table, "boot": boot, "id": str(seq), op: packed(body)}
    if op == "command":
        request[op]["id"] = request.pop("id")
    whole = json.dumps(request, ensure_ascii=False, separators=(",", ":")).encode()
    for _ in range(2):  # the tray asks for it all again if it had to make room in its flash
        for at in range(0, len(whole), wire.UP_PART_BYTES):
            tray.send(b"\n" + wire.encode(wire.up_part(seq, whole, at)))
            tray.wait(20)
        reply = [wire.decode(line) for line in tray.wait(200).serial.splitlines()[-2:]]
        reply = next(each for each in reversed(reply) if "re" in each)
        if reply.get("at") != 0:
            break
    assert reply["op"] == "done", tray.ask("journal.faults()")


@pytest.fixture
def tray(tmp_path, request):
    worn.make(tmp_path, rolls=False)
    with Rig(tmp_path, firmware=tmp_path / "board", heap=getattr(request, "param", HEAP)) as rig:
        yield rig
        faults = rig.ask("journal.faults()")
        assert not faults, faults


def test_one_largest_handover_replaces_another_and_the_menus_come_back(tray):
    for first in (0, 1000, 2000):
        tray.press("MODE OK... MODE MODE").wait(200)  # so that every screen has been in memory
        upload(tray, {"type": "handover"} | largest_contents(first))
        last = tray.ask("table.party.characters[-1].sheet()")
        assert last | {"open": [2, 0, 1, True]} == largest_contents(first)["characters"][-1]
    tray.ask("table.set_next({'game': 'cubes'})")
    assert text(menu(tray.wait(1000), "PARTY")) == "NEW"


@pytest.mark.parametrize("tray", [HEAP_FOR_DICE], indirect=True)
def test_the_largest_rolls_are_made_shown_and_undone_beside_the_largest_party(tray):
    upload(tray, {"type": "handover"} | largest_contents())
    for notation in largest_rolls():
        setup = {"game": "roll", "notation": notation, "vs": 5, "system": largest_system(1000)}
        upload(tray, setup, "setup")
        tray.press("ROLL").wait(5000)
        assert tray.ask("journal.faults()") == ""
        seq = tray.ask("table.seq")
        has(wire.decode(tray.serial.splitlines()[-1])["brief"], type="roll", seq=seq)
        assert text(take(tray.press("BACK BACK OK"), "UNDO").press("OK")) == "UNDONE"
        assert tray.ask("table.undone") == [seq]


def test_a_campaign_of_dice_alone_loads_no_other_game(tmp_path):
    with Rig(tmp_path) as tray:
        tray.apply(type="play", games=["roll"])
    with Rig(tmp_path) as tray:
        menu(tray.press("ROLL BACK... OK"), "SETUP").wait(3000)
        loaded = tray.ask("[name.split('.')[-1] for name in __import__('sys').modules]")
        assert {"roll", "cubes", "contest", "tide"} & set(loaded) == {"roll"}
