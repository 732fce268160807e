"""What differs on Windows, with its clock and its way with arguments put in place of ours."""

import ntpath
import os
import sys
import time
from types import SimpleNamespace

import pytest

from rolltray.cli import arguments
from rolltray.cli.main import main
from rolltray.logbook.book import Logbook
from rolltray.tray import virtual
from rolltray.tray.virtual.board import VirtualBoard
from rolltray.web import broadcast
from rolltray_device.hardware import buttons

TICK_NS = 15_625_000


@pytest.fixture
def typed(monkeypatch, tmp_path):
    """Types arguments into a Windows shell, in a folder with a few files."""

    def typed(*words):
        monkeypatch.setattr(sys, "argv", ["rolltray", *words])
        monkeypatch.setattr(arguments, "sys", SimpleNamespace(platform="win32", argv=sys.argv))

    monkeypatch.chdir(tmp_path)
    for name in ("a.jpg", "b [1].jpg", "1d6x2", "f"):
        (tmp_path / name).touch()
    monkeypatch.setenv("HOME", "/home/gm")
    monkeypatch.setattr("typer.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr("typer._click.utils.os", SimpleNamespace(**vars(os) | {"path": ntpath}))
    return typed


def test_a_password_keeps_its_dollars_and_percent_signs(typed):
    url = "http://gm:pa$$word%HOME%@127.0.0.1:9/video"
    typed("camera", url)
    with pytest.raises(SystemExit, match="0"):
        main()
    with Logbook() as logbook:
        assert logbook.preference("camera")["address"] == url


@pytest.mark.parametrize("word", ["1d6*2", "*", "?", "[fire]", "~", "~20 feet", "$HOME", "*.png"])
def test_words_that_are_no_paths_stay_as_typed(typed, word):
    typed(word)
    assert arguments.as_typed() == [word]


def test_paths_are_still_expanded_since_the_shell_does_not(typed):
    typed("read", "*.jpg", "b [1].*", "~/c.jpg")
    assert arguments.as_typed() == ["read", "a.jpg", "b [1].jpg", "b [1].jpg", "/home/gm/c.jpg"]


@pytest.fixture
def clock(monkeypatch):
    """Time that a test moves on. `monotonic` ticks as it does on Windows before Python 3.13."""
    clock = SimpleNamespace(ns=0)
    monkeypatch.setattr(time, "perf_counter_ns", lambda: clock.ns)
    monkeypatch.setattr(time, "perf_counter", lambda: clock.ns / 1e9)
    monkeypatch.setattr(time, "monotonic_ns", lambda: clock.ns // TICK_NS * TICK_NS)
    monkeypatch.setattr(time, "monotonic", lambda: time.monotonic_ns() / 1e9)
    return clock


def test_the_virtual_tray_counts_every_quick_tap(clock, tmp_path):
    board = VirtualBoard(tmp_path, None)
    pressed, taps = buttons.Buttons(board), 0
    for down in [True, False] * 100:
        board.set_button("RIGHT", down)
        clock.ns += round(virtual._TAP_S * 1e9)
        pressed.poll()
        taps += len(pressed.waiting)
        pressed.waiting.clear()
    assert taps == 100


def test_a_page_can_tell_which_of_two_close_states_is_newer(clock):
    first = broadcast.stamp()
    clock.ns += 1_000_000
    assert broadcast.stamp() > first
