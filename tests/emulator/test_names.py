"""MicroPython's table of names must never grow by 9 KB, since a heap may lack such a piece."""

import re

import pytest

from rolltray.tray.flash import image as firmware
from tests.emulator import images
from tests.emulator.pico import Pico

MOST_NAMES = 1260  # in the table's first six parts
LETTERS = 95  # each that is taken from a text is kept too, and notation can have any of ASCII's
EVERY_MODULE = """
import gc, micropython, sys
from rolltray_device import loader
for path in {paths!r}.split():
    __import__(path)
    loader.let_go_of_all()
    gc.collect()
micropython.qstr_info()
"""


@pytest.mark.slow
def test_every_module_together_leaves_room_for_the_letters_in_the_table_of_names(image):
    places = [place for place in firmware.sources() if "/" in place and place.endswith(".py")]
    paths = [re.sub(r"(/__init__)?\.py", "", place).replace("/", ".") for place in places]
    with images.mounted(image) as files, files.open("main.py", "w") as main:
        main.write(EVERY_MODULE.format(paths=" ".join(paths)))
    with Pico(image) as tray:
        while b">>>" not in tray.serial:
            assert tray.wait(200).now_ms < 30_000
    counted = re.search(rb"n_qstr=(\d+)", tray.serial)
    assert counted, tray.serial.decode()
    assert int(counted[1]) + LETTERS <= MOST_NAMES
