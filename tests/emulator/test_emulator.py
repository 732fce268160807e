"""The emulator itself, and the ways to reach it."""

import json
import re
import subprocess
import sys

import pytest

from rolltray_device.ui import font
from tests.emulator import leds
from tests.emulator.pico import Pico, find_uf2
from tests.standin.rig import PINS
from tests.support.interpreter import ROOT
from tests.support.manual import blocks


@pytest.mark.parametrize("duration_ms", [300, pytest.param(4000, marks=pytest.mark.soak)])
@pytest.mark.slow
def test_the_quick_core_leaves_the_memory_as_rp2040js_alone_does(image, duration_ms):
    ends, flash = [], image.read_bytes()
    for plain in (False, True):
        image.write_bytes(flash)
        with Pico(image, plain=plain) as tray:
            ends.append((tray.order(run=duration_ms, digest=True)["ram"], tray.pictures))
    assert ends[0] == ends[1]


@pytest.mark.slow
def test_the_chip_starts_again_when_micropython_resets_it(image):
    with Pico(image) as tray:
        ready = tray.until_ready().picture
        tray.wait(500).send(b"\x03").wait(200).send(b"import machine; machine.reset()\r").wait(500)
        assert tray.now_ms == 0
        assert tray.until_ready().picture == ready


def test_a_wrong_name_for_the_image_is_a_failure_and_never_a_skip(monkeypatch):
    monkeypatch.setenv("ROLLTRAY_UF2", "missing.uf2")
    with pytest.raises(FileNotFoundError):
        find_uf2()


def test_the_manuals_example_cuts_the_power(image):
    (code,) = blocks("develop/emulator.md", "python")
    exec(code, {"image": image})


def test_scrolled_text_is_read_whole():
    columns = font.render("THE TIDE TURNS AT LAST")
    rows = ["".join(".#"[column >> y & 1] for column in columns) for y in range(8)]
    frames = [
        (40 * x, "\n".join(row[x : x + 32] for row in rows)) for x in range(len(columns) - 31)
    ]
    [(_, _, picture)] = leds.scenes(frames, 9000)
    assert leds.words(picture) == "THE TIDE TURNS AT LAST"


def test_a_roll_made_by_hand_outlives_the_power_and_reaches_the_laptop(uf2, flashed, tmp_path):
    def run(module, *arguments):
        command = [sys.executable, "-m", module, *map(str, arguments)]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout

    def play(*arguments):
        return run("tests.emulator", tmp_path, *arguments)

    started = play("start", "--board", flashed)
    try:
        assert blocks("develop/emulator.md", "")[0] in started
        assert "#" in play("press", "roll")
        play("cycle")
        port = re.search(r"Serial port: (\S+)", started)[1]
        rolled = json.loads(run("rolltray", "cubes", "--port", port, "--json"))
        assert rolled["seq"] == 2
        assert "Faults: none" in play("status")
    finally:
        play("stop")


@pytest.mark.slow
def test_an_answer_that_comes_after_the_release_counts_from_the_press(tray):
    start_ms = tray.wait(2000).now_ms
    tray.order(edges=[(0, PINS["RIGHT"], 0), (5.1, PINS["RIGHT"], 1)], run=200)
    [(from_ms, to_ms)] = tray.answers
    assert from_ms == pytest.approx(start_ms, abs=0.1) and to_ms > start_ms + 5.1
