"""The largest things that the limits allow, on the chip's own stack and heap."""

import pytest

from tests.emulator import images, leds, tour
from tests.emulator.laptop import plugged_in
from tests.emulator.pico import SPARE_STACK_BYTES, STACK_BYTES, Pico
from tests.standin.rig import PINS
from tests.support.largest import (
    largest_contents,
    largest_contest,
    largest_party,
    largest_rolls,
    largest_system,
)

# Once, this stays for 100 ms where the stack has no room for an interrupt's handler.
OVERFLOWING_MAIN = """
import time
from rolltray_device.board import Board
from rolltray_device.runner import Runner

def descend():
    try:
        frames_left = descend() + 1
    except RuntimeError:
        return 0
    if frames_left == 2:
        time.sleep_us(100_000)
    return frames_left

runner = Runner(Board())
runner.turn()
print("descending")
descend()
while True:
    runner.turn()
"""


def is_answered(tray, button, within_ms=200):
    count = len(tray.answers)
    return len(tray.press(button, within_ms).answers) > count


def until_shown(tray, word):
    for _ in range(150):
        if any(leds.words(picture) == word for _, picture in tray.pictures[-2:]):
            return
        tray.wait(100)
    pytest.fail(f"no {word}, but:\n{tray.picture}")


@pytest.mark.slow
def test_a_button_whose_interrupt_met_a_full_stack_works_again_after_a_lull(image):
    with images.mounted(image) as files, files.open("main.py", "w") as main:
        main.write(OVERFLOWING_MAIN)
    with Pico(image) as tray:
        while b"descending" not in tray.serial:
            assert tray.wait(20).now_ms < 5000
        tray.wait(20).hold("RIGHT", 40).wait(100)
        assert b"Uncaught exception in IRQ" in tray.serial
        assert not is_answered(tray, "RIGHT")
        assert is_answered(tray.wait(2000), "RIGHT")


@pytest.fixture
def worn(worn_image, request, figures):
    with Pico(worn_image(request.param)) as tray, plugged_in(tray.until_ready()) as laptop:
        yield tray, laptop
        spare, free = STACK_BYTES - tray.stack_used, min(each.free for each in tray.collections)
        figures |= {"stack": spare, "heap": free}
        assert tray.faults() == ""
        assert spare >= SPARE_STACK_BYTES


@pytest.mark.soak
@pytest.mark.parametrize("worn", ["largest"], indirect=True)
@pytest.mark.slow
def test_letting_go_of_ok_at_any_moment_of_a_pushs_undo_leaves_it_working(worn):
    tray, laptop = worn
    laptop.change(type="party", characters=largest_party(2000))
    tray.wait(3000).press("OK... MODE OK...")
    while leds.words(tray.picture) != "UNDO":
        assert tray.press("LEFT").now_ms < 30_000
    tray.press("OK", 2000)
    until_shown(tray, "UNDO?")
    # OK chatters every 2 ms, so that its interrupt meets the stack at its deepest.
    chatter = [(2 * tick, PINS["OK"], tick % 2) for tick in range(3000)]
    tray.order(edges=chatter, run=6000)
    assert b"Uncaught exception" not in tray.serial
    assert laptop.state()["characters"][0][1] != largest_party(2000)[0]["name"]
    assert is_answered(tray.wait(1500), "OK", within_ms=2000)  # it may have to wait for a module


@pytest.mark.soak
@pytest.mark.parametrize("worn", ["fullest"], indirect=True)
@pytest.mark.slow
def test_the_fullest_party_makes_the_largest_rolls_and_is_replaced_by_another(worn):
    tray, laptop = worn
    for notation in largest_rolls():
        laptop.change("setup", game="roll", notation=notation, vs=5, system=largest_system(1000))
        seq = laptop.ask("hello").fields["seq"]
        tray.wait(500).press("ROLL", 2500).press("BACK... OK", 1500)
        assert laptop.state()["undone"] == [seq + 1]
    sheets = [
        {key: value for key, value in sheet.items() if key != "open"}
        for sheet in largest_contents(1000)["characters"]
    ]
    laptop.change(type="party", characters=sheets)
    tray.wait(3000).press("BACK... OK", 3000)
    until_shown(tray, "UNDONE")
    for first in (2000, 3000):
        laptop.change(type="handover", **largest_contents(first))
        names = [row[1] for row in laptop.state()["characters"]]
        assert names == [sheet["name"] for sheet in largest_party(first)]
    assert is_answered(tray.wait(3000), "RIGHT", within_ms=5000)


@pytest.mark.soak
@pytest.mark.parametrize("worn", ["largest"], indirect=True)
@pytest.mark.slow
def test_every_request_leaves_room_on_the_stack_though_its_game_must_be_loaded(worn):
    _, laptop = worn
    pool = laptop.state()["characters"][0][2][0][0]
    rolls = [
        {"type": "tide", "pool": pool, "faces": [4, 1]},
        {"type": "roll", "notation": "(2d20kh1+3)*2+4d6!ro1 vs 30", "system": largest_system()},
        largest_contest(),
        {"type": "cubes", "private": True},
    ]
    for roll in rolls:
        laptop.change("setup", game="tide" if roll["type"] == "roll" else "roll")
        seq = laptop.change(**roll)["seq"]
        laptop.change("setup", game="tide" if roll["type"] == "roll" else "roll")
        laptop.change(type="hide" if "private" not in roll else "reveal", of=seq)
        laptop.change(type="undo", of=seq, alone=True)
        laptop.change(type="redo", of=seq)
    laptop.change("setup", game="roll")
    laptop.change(type="correct", of=seq, faces=[6, 6])
    for command in ({"type": "sleep"}, {"type": "remove"}, {"type": "add", "name": "Ada"}):
        laptop.change("setup", game="roll")
        laptop.change(**command)
    hello = laptop.ask("hello").fields
    assert laptop.events(hello["table"], seq - 1) and laptop.ask("faults").fields["text"] == ""
    renew = {"table": hello["table"], "boot": hello["at"][0], "after": hello["seq"], "blank": True}
    assert laptop.ask("renew", **renew).fields["op"] == "done"


@pytest.mark.soak
@pytest.mark.parametrize("worn", ["fullest"], indirect=True)
@pytest.mark.slow
def test_a_roll_that_must_first_save_a_snapshot_leaves_room_on_the_stack(worn):
    tray, _ = worn

    def snapshots():
        tray.save()
        with images.mounted(tray.image) as files:
            return {name for name in files.listdir("journal") if name.endswith(".snap")}

    before = snapshots()
    tray.press("MODE MODE", 1500).press("ROLL ROLL ROLL", 1200).wait(500)  # with no lull
    assert snapshots() - before


@pytest.mark.slow
def test_the_next_player_in_tidepool_is_shown_in_time_despite_the_longest_names(worn_image):
    with Pico(worn_image("largest")) as tray:
        tray.until_ready().wait(1500).press("MODE", 1200)
        answers = tour.play(tray, "RIGHT RIGHT LEFT LEFT LEFT")
    assert len(answers) >= 4 and max(each.took_ms for each in answers) <= 30
