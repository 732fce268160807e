"""The line that acknowledges a press while the tray is busy. The emulator's tests time it."""

import pytest

from rolltray.tray.virtual.matrix import Chain
from rolltray_device.hardware import matrix
from tests.device.player import modifier
from tests.device.test_hardware import WIRINGS
from tests.standin.rig import bouncing

COLUMNS = bytearray((x * 37 + 11) % 256 for x in range(32))
ROWS = tuple("".join(".#"[column >> y & 1] for column in COLUMNS) for y in range(8))


def ring(driver):
    """A press, and then its alarm."""
    driver.presses += 1
    driver.draw(True)


def lined(rows, y):
    return (*rows[:y], "#" * 32, *rows[y + 1 :])


@pytest.mark.parametrize("wiring", WIRINGS)
def test_the_line_rises_with_each_press_and_goes_with_the_answer(wiring):
    chain = Chain(wiring)
    driver = matrix.Matrix(chain.latch, 0)
    for setting in range(matrix.WIRINGS):
        driver.show(COLUMNS, setting, 0)
        if chain.rows() == ROWS:
            break
    for press in range(1, 11):
        ring(driver)
        assert chain.rows() == lined(ROWS, (8 - press) % 8)
    driver.step(1000)
    assert chain.rows() == lined(ROWS, 6)
    driver.show(COLUMNS, setting, 0, 10)
    assert chain.rows() == ROWS


def test_an_interrupt_in_any_pulse_sends_nothing_into_it_and_its_line_still_appears():
    for interrupted in range(23):
        chain, sending, left = Chain(), [], [-1]

        def send(words, chain=chain, sending=sending, left=left):
            assert not sending
            sending.append(bytes(words))
            left[0] -= 1
            if left[0] == -1:
                ring(driver)  # noqa: B023
            assert sending.pop() == words
            chain.latch(words)

        driver = matrix.Matrix(send, 0)
        left[0] = interrupted
        driver.show(COLUMNS, 0, 2)
        driver.step(1000)
        assert chain.rows() == lined(ROWS, 7), interrupted


def test_the_line_wakes_a_sleeping_display_but_not_one_that_has_had_no_picture():
    chain = Chain()
    driver = matrix.Matrix(chain.latch, 0)
    ring(driver)
    assert chain.rows() == Chain().rows()
    driver.show(COLUMNS, 0, 2, 1)
    driver.sleep()
    ring(driver)
    assert chain.rows() == lined(ROWS, 7)


def test_a_press_that_is_answered_at_once_gets_no_line(tray):
    tray.press("RIGHT LEFT OK BACK ROLL")
    assert not any("#" * 32 in picture for _, picture in tray.pictures)


def test_a_press_in_an_erase_gets_the_line_as_soon_as_it_ends_and_then_its_picture(tray):
    rows, count = tuple(tray.picture.split("\n")), len(tray.pictures)
    tray.order(edges=bouncing("RIGHT", 50, 60), exec="world.stall(400)")
    assert modifier(tray.wait(50)) == "+1"
    assert [shown for _, shown in tray.pictures[count:]] == [
        "\n".join(lined(rows, 7)),
        tray.picture,
    ]


def test_the_line_goes_even_if_its_press_changes_nothing(tray):
    picture = tray.press("RIGHT " * 12).picture
    tray.order(edges=bouncing("RIGHT", 50, 60), exec="world.stall(400)")
    assert "#" * 32 in tray.wait(50).pictures[-2][1]
    assert tray.picture == picture
