"""A press that comes while the tray is busy, on the chip's own interrupts."""

from tests.device.player import read
from tests.emulator import tour
from tests.emulator.pico import BEYOND_STACK_BYTES, SPARE_STACK_BYTES, line_in
from tests.standin.rig import bouncing


def test_presses_while_a_game_loads_are_acknowledged_in_time_and_then_carried_out(tray):
    tray.wait(1500).press("MODE", 30)
    tray.order(edges=bouncing("RIGHT", 0, 30) + bouncing("RIGHT", 70, 30), run=1000)
    answers = tour.answers_to(tray, tray.presses[1:])
    assert [(each.heard_ms <= 30, each.took_ms > 30) for each in answers] == [(True, True)] * 2
    assert [line_in(picture) for at_ms, picture in tray.pictures if at_ms in tray.lines] == [7, 6]
    assert line_in(tray.picture) is None and "MIND" in read(tray.picture)
    assert b"Uncaught exception" not in tray.serial
    assert 0 < tray.interrupt_stack <= SPARE_STACK_BYTES + BEYOND_STACK_BYTES
