"""The matrix, sound, light, settings, self-test and recovery."""

from itertools import product

import pytest

from rolltray.tray.virtual.matrix import Chain, Wiring
from rolltray_core import wire
from rolltray_device.hardware import matrix
from tests.device.player import d4s, d6s, find, has, menu, modifier, seat, text
from tests.standin.rig import PINS

WIRINGS = [Wiring(*bits) for bits in product((False, True), repeat=4)]


def sent(tray, kind):
    return [value for _, each, value in tray.record if each == kind]


def test_the_chips_start_dark_and_are_woken_last(tray):
    words = sent(tray, "words")
    first = ["0c00", "0f00", "0b07", "0900", "0a00", *(f"0{row}00" for row in range(1, 9))]
    assert words[:13] == [word * 4 for word in first]
    assert words[-1] == "0c01" * 4


def test_chips_that_latched_noise_recover(tray):
    picture = tray.picture
    for chip in tray.chain.chips:
        chip[:] = b"\xf1" * 16
    assert tray.picture != picture
    assert (tray.wait(1100).picture, tray.chain.intensity) == (picture, 2)


def test_each_of_the_sixteen_wirings_has_one_setting_that_suits_it():
    columns = bytearray((x * 37 + 11) % 256 for x in range(32))
    wanted = tuple("".join(".#"[column >> y & 1] for column in columns) for y in range(8))
    for wiring in WIRINGS:
        chain = Chain(wiring)
        driver = matrix.Matrix(chain.latch, 0)
        right = []
        for setting in range(matrix.WIRINGS):
            driver.show(columns, setting, 0)
            right += [setting] if chain.rows() == wanted else []
        assert len(right) == 1


def test_no_picture_draws_more_than_the_budget_at_any_brightness():
    chain = Chain()
    driver = matrix.Matrix(chain.latch, 0)
    for lit, wanted in product(range(0, 257, 4), (7, 15)):
        driver.show(bytearray(((1 << lit) - 1).to_bytes(32, "little")), 0, wanted)
        most = lit + 32  # with the waiting line
        assert 32 + most * 5 * (2 * chain.intensity + 1) / 32 <= 350
        assert chain.intensity == wanted or 32 + most * 5 * (2 * chain.intensity + 3) / 32 > 350


def test_a_verdict_has_its_own_notes_and_light_which_goes_out_at_the_next_press(tray):
    tray.load(6, 6, 1, 1).press("ROLL").wait(500)
    assert sent(tray, "tone")[-3:] == ["2093", "3136", "0"]
    assert sent(tray, "light")[-1] == "005000" * 8
    tray.press("ROLL").wait(500)
    assert sent(tray, "tone")[-3:] == ["784", "523", "0"]
    assert sent(tray, "light")[-1] == "000000" * 3 + "500000" * 2 + "000000" * 3
    assert sent(tray.press("BACK"), "light")[-1] == "00" * 24


def test_settings_survive_power_off(power_up):
    tray = menu(power_up(), "SETUP", "BRIGHT", "BRIGHT 7", "SOUND", "TUMBLE", "LIGHT", "TIE")
    tray = power_up()
    assert (tray.chain.intensity, tray.ask("table.settings['deadlock']")) == (6, "risk")
    tray.press("ROLL").wait(500)
    assert (sent(tray, "tone"), sent(tray, "light")) == ([], ["00" * 24])
    assert len(tray.pictures) == 4  # darkness, the set-up, blank dice, the result
    assert text(find(menu(tray, "SETUP"), "SOUND")) == "SOUND ✗"


@pytest.mark.parametrize("leaving", ["BACK", "MODE", "ROLL", "BACK..."])
def test_a_setting_that_was_only_tried_is_not_kept(tray, leaving):
    assert find(menu(tray, "SETUP", "BRIGHT"), "BRIGHT 8").chain.intensity == 7
    assert tray.press(leaving).chain.intensity == 2


@pytest.mark.parametrize("stored", ["", "[1]", '{"brightness": 99, "wiring": "x"}'])
def test_damaged_settings_give_the_defaults(power_up, stored):
    power_up().order(exec=f"with open('settings.json', 'w') as f: f.write({stored!r})")
    tray = power_up()
    assert (text(tray), tray.chain.intensity) == ("2D6 42%", 2)


def self_test(power_up, **options):
    tray = power_up(held=["OK"], **options)
    assert tray.picture.count("#") == 256
    tray.order(edges=[(100, PINS["OK"], 1)], run=2000)
    return tray


def test_the_self_test_lights_every_led_and_names_every_button(power_up):
    tray = self_test(power_up)
    assert text(tray) == "PRESS"
    assert [text(tray.press(button)) for button in PINS] == [*list(PINS)[:-1], "BACK ✓"]
    assert text(tray.wait(2000)) == "WIRING 1"
    assert (text(tray.press("OK")), tray.ask("table.seq")) == ("2D6 42%", 0)


def test_a_builder_finds_the_wiring_of_a_scrambled_matrix_blind(power_up):
    wiring = Wiring(mirrored=True, digits_are_columns=True, din_on_the_left=True)
    tray = self_test(power_up, wiring=wiring).press(" ".join(PINS))
    find(tray, "WIRING").press("OK")
    assert text(power_up(wiring=wiring)) == "2D6 42%"


BREAK = """
from rolltray_device.ui import pictures
good = pictures.dice
def broken(*_):
    {}
    raise ValueError('a loose wire')
pictures.dice = broken
"""


def test_an_exception_is_shown_and_recorded_and_the_tray_comes_back_with_its_state(power_up):
    tray = seat(power_up(), 2).load(3, 3).press("MODE RIGHT OK ROLL OK OK MODE MODE OK RIGHT")
    before = tray.ask("table.snapshot()")
    tray.order(exec=BREAK.format("pictures.dice = good"))
    assert text(tray.press("ROLL").wait(2000)) == "ERROR"
    assert "ValueError: a loose wire" in tray.ask("journal.faults()")
    assert tray.ask("table.snapshot()") == before
    assert modifier(tray.press("ROLL")) == "+1"
    has(tray.press("ROLL").event, character="P2", modifier=1, seq=before["seq"] + 1)


def test_a_fault_that_keeps_coming_is_recorded_once(power_up):
    tray = power_up()
    tray.order(exec=BREAK.format("pass"))
    for _ in range(3):
        assert text(tray.press("ROLL").wait(2000)) == "ERROR"
        tray.press("OK")
    assert tray.ask("journal.faults()").count("ValueError: a loose wire") == 1


def from_laptop(tray, op, value):
    table, boot = tray.ask("[table.id, journal.boot]")
    answered = tray.serial.count(b'"done"')
    key = f"request {answered}"
    request = {"op": op, "n": 1, "table": table, "boot": boot, "id": key, op: value}
    if op == "command":
        value["id"] = key
    tray.send(wire.encode(request))
    while tray.wait(10).serial.count(b'"done"') == answered:  # a pty takes its own time
        assert b"refused" not in tray.serial
    return tray


def test_the_laptops_roll_and_set_up_appear_on_the_leds_even_in_a_menu(tray):
    menu(tray, "SETUP")
    assert modifier(from_laptop(tray, "setup", {"factors": [-1, -1]})) == "-2"
    assert modifier(tray.press("RIGHT")) == "-1"
    from_laptop(tray, "command", {"type": "cubes", "faces": [4, 6], "source": "camera"})
    assert (d6s(tray.picture), tray.event["modifier"]) == ([4, 6], -1)
    from_laptop(tray.wait(310_000), "setup", {"game": "tide", "pool": "Heart", "count": 1})
    assert text(tray) == "D4 HEART"
    assert d4s(tray.load(3).press("ROLL").picture) == [3]


def test_a_question_that_the_laptop_overtakes_is_dropped(tray):
    tray.press("ROLL BACK...")
    from_laptop(tray, "command", {"type": "cubes", "faces": [1, 2]})
    assert tray.press("OK").event["type"] == "cubes"


def test_a_choice_that_the_laptops_roll_opened_can_be_made_on_the_tray(tray):
    roll = {"type": "tide", "character": "P2", "pool": "Mind", "faces": [3, 3, 1]}
    assert text(from_laptop(seat(tray, 2), "command", roll).press("OK")) == "RESTORE"
    has(tray.press("OK").event, character="P2", choice="restore")
