"""A walk through every screen and dialog, in real Chromium.

On each, every box takes keys and lets Tab out, axe-core finds nothing serious, and nothing is wider
than a window of 340 px.
"""

import pytest
from playwright.sync_api import expect

from tests.support.command_line import plain
from tests.support.stream_server import Phone
from tests.web.devices import D4_AT_S, doubtful, drop, plug_in, still
from tests.web.inspection import faults
from tests.web.player import click, pick, sees, set_up_pool, tap, unfold, write

pytestmark = pytest.mark.slow

LONG_NAME = "Bartholomew Featherstonehaugh-Cholmondeley"


@pytest.fixture
def inspect(page):
    page.set_viewport_size({"width": 340, "height": 800})

    def inspect(selector, boxes):
        assert faults(page, selector) == []
        found = page.locator(selector).locator("input:is([type=text], [type=password]):visible")
        expect(found).to_have_count(boxes)
        for box in found.all():
            box.press("End")
            written = box.input_value()
            page.keyboard.type("2 r")  # a face, a press and a roll, anywhere else
            expect(box).to_have_value(f"{written}2 r")
            for key in ["Backspace"] * 3 + ["Tab"]:
                page.keyboard.press(key)
            expect(box).not_to_be_focused()

    return inspect


def test_every_panel_and_dialog(page, inspect, server, visit):
    def dialog(boxes):
        inspect("dialog", boxes)
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)

    plain("party add", LONG_NAME)
    plain("party edit --roll sword=1d8+3 --trait acrobat=1 --as", LONG_NAME)
    plain("roll 4d6!kh3 --dice 6,2,1,3,4 --as", LONG_NAME)
    plain("tide Mind --dice 4,4,4 --as Player")
    click(page, "+ Factor", "+ Helper", "NPC", "Filter")
    unfold(page, "Stakes")
    pick(page, "Bank aid for", "On a success, bank aid for Player")
    inspect("body", boxes=10)
    click(page, "Contest")
    unfold(page, "Aid and stakes")
    unfold(page, "The conflict")
    inspect("#setup", boxes=6)
    set_up_pool(page, LONG_NAME, "Mind")
    unfold(page, "Intent and terms")
    inspect("#setup", boxes=3)
    click(page, "Dice")
    unfold(page, "Intent and risk")
    inspect("#setup", boxes=5)
    click(page, "2 Clacky Cubes")
    drop(page, doubtful())
    sees(page, "#asks", "Dice for")
    inspect("#asks", boxes=2)
    click(page, "Not a roll")

    for opener, boxes in {
        "+ Character": 4, f"Edit {LONG_NAME}": 7, "Rest Player": 1, "Everyone rests": 1,
        "+ Scene factor": 1, "+ Party aid": 1, "Correct #3": 2, "Correct #4": 1, "Rules": 0,
        "Share": 1, "Keys": 0, "Choose a camera": 1,
    }.items():  # fmt: skip
        click(page, opener)
        dialog(boxes)
    click(page, "Taught dice")
    inspect("dialog", 0)
    click(page, "Teach a die")
    pick(page, "Belongs to", "A side or an NPC…")
    dialog(2)
    click(page, "Fairness")
    sees(page, "dialog", "dashed line")
    dialog(0)
    pick(page, "Campaign", "New campaign…")
    dialog(1)
    pick(page, "Campaign", "Rename, archive or carry…")
    click(page, "Rename Main")
    dialog(1)

    plug_in(page)
    inspect("#tray", boxes=0)
    click(page, "Push party")
    dialog(0)
    with Phone(still(D4_AT_S), fps=5) as phone:
        click(page, "Choose a camera")
        write(page, "A phone's stream URL", f"{phone.url}\n")
        click(page, "Tray area")
        dialog(0)
        click(page, "Pool colour")
        dialog(0)
        inspect("#camera", boxes=0)
        click(page, "Stop")
    assert [line for line in plain("log").splitlines() if " rolls " in line][2:] == []

    tap(page, 3, 4)
    overlay = visit(f"{server.url}/overlay?pools")
    sees(overlay, ".roll", "3 + 4")
    assert faults(overlay, "#overlay") == []
