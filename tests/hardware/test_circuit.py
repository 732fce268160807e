from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace

import pytest

from hardware import parts
from hardware.electronics import breadboard, circuit, power, rules, schematic
from hardware.electronics.breadboard import Hole
from rolltray_device.hardware import matrix, pins
from rolltray_device.hardware.effects import Effects

MIXES = [mix for count in range(4) for mix in combinations(circuit.OPTIONS, count)]


def joined(nets):
    return {frozenset(members) for members in nets.values()}


def with_pin_on(pin, net):
    nets = {name: members - {pin} for name, members in circuit.nets().items()}
    if net:
        nets[net].add(pin)
    return nets


@pytest.mark.parametrize("options", MIXES, ids="+".join)
def test_the_breadboard_makes_the_netlist_and_breaks_no_rule(options):
    steps = breadboard.steps(options)
    assert joined(breadboard.as_built(steps)) == joined(circuit.nets(options))
    assert rules.faults(breadboard.as_built(steps)) == []
    assert breadboard.unusable_holes(steps) == []


def test_every_step_is_needed():
    steps = breadboard.steps()
    for left_out in steps:
        built = breadboard.as_built([step for step in steps if step is not left_out])
        assert joined(built) != joined(circuit.nets()), left_out


def test_pins_are_where_the_makers_put_them():
    pico = {number: circuit.PICO_PINS[number - 1] for number in (4, 20, 21, 25, 36, 39)}
    assert pico == {4: "GP2", 20: "GP15", 21: "GP16", 25: "GP19", 36: "3V3", 39: "VSYS"}
    assert [breadboard.PICO[Hole(*at)] for at in (("c", 1), ("h", 1))] == ["GP0", "VBUS"]
    corners = (("e", 23), ("e", 29), ("f", 29), ("f", 23))
    assert [breadboard.SHIFTER[Hole(*at)] for at in corners] == ["1OE", "GND", "3Y", "VCC"]


def test_the_wiring_follows_the_firmwares_pins(monkeypatch):
    before, drawn = breadboard.as_built(breadboard.steps()), schematic.draw(circuit.nets())
    monkeypatch.setattr(pins, "PIEZO", 14)
    assert rules.faults(before) == ["GP14 does not lead to Piezo.+"]
    assert rules.faults(breadboard.as_built(breadboard.steps())) == []
    assert b"GP14" not in drawn
    assert b"GP14" in schematic.draw(circuit.nets())


@pytest.mark.parametrize(
    ("pin", "net", "fault"),
    [
        ("R1.2", "5V", "Pico.VSYS reaches Pico.GP17"),
        ("ROLL.2", "5V", "Pico.VSYS reaches Pico.GP2"),
        ("U1.1Y", "GP19", "U1.1Y reaches Pico.GP19"),
        ("Matrix.CS", "GP17", "Matrix.CS reaches Pico.GP17"),
        ("D1.K", "3V3", "Boost.OUT reaches Pico.3V3"),
        ("U1.4A", None, "U1.4A floats"),
        ("U1.2OE", None, "U1.2OE floats"),
        ("U1.2OE", "5V", "GP18 does not lead to Matrix.CLK"),
        ("Matrix.DIN", "CLK", "GP19 does not lead to Matrix.DIN"),
        ("OK.1", "GP7", "GP6 does not lead to Pico.GND"),
        ("U1.VCC", "3V3", "U1.VCC and U1.GND are not on 5 V and ground"),
        ("C1.2", None, "C1.1 and C1.2 are not on 5 V and ground"),
        ("Boost.OUT", "5V", "the battery must reach VSYS through the diode, and only so"),
    ],
)
def test_a_wrong_connection_is_found(pin, net, fault):
    assert fault in rules.faults(with_pin_on(pin, net))


@pytest.mark.parametrize("hole", [Hole("j", 3), Hole("g", 2), Hole("f", 23)], ids=str)
def test_a_hole_that_is_taken_or_covered_is_found(hole):
    first, *rest = breadboard.steps()
    assert hole in breadboard.unusable_holes([replace(first, start=hole), *rest])


def test_the_parts_list_has_the_circuits_parts_and_wires():
    listed = {ref: part for part in parts.parts() for ref in part.refs}
    assert set(listed) == {pin.split(".")[0] for net in circuit.nets().values() for pin in net}
    for ref, value in circuit.VALUES.items():
        assert value in listed[ref].description
    quantity = {part.name: part.quantity for part in parts.parts()}
    kinds = [step.kind for step in breadboard.steps() if not step.part]
    assert quantity["Short jumper"] == kinds.count("short jumper")
    assert quantity["Long jumper"] == kinds.count("long jumper")
    assert 2 * (quantity["Button jumper"] + quantity["Battery jumper"]) == kinds.count(
        "half jumper"
    )


def test_the_tray_with_every_option_uses_under_25_dollars_of_parts():
    assert sum(part.usd for part in parts.tray_parts()) < 25


def test_a_first_order_pays_for_whole_packs(tmp_path, monkeypatch):
    text = parts.PARTS_CSV.read_text(encoding="utf-8").replace("Screw,,6,", "Screw,,51,")
    monkeypatch.setattr(parts, "PARTS_CSV", tmp_path / "parts.csv")
    parts.PARTS_CSV.write_text(text, encoding="utf-8")
    usd = {part.name: part.usd_in_packs for part in parts.parts()}
    assert (usd["Screw"], usd["Filament"], usd["Resistor 220 Ω"]) == (4, 16, 0)


def test_the_tray_stays_within_a_usb_port(monkeypatch):
    assert power.total().most_ma <= power.USB_MA
    monkeypatch.setattr(matrix, "BUDGET_MA", 2000)
    assert power.total().most_ma > power.USB_MA


def test_the_budget_has_the_firmwares_brightest_verdict():
    drawn_ma = []
    board = SimpleNamespace(
        tone=lambda hertz: None,
        glow=lambda colour, pixels: drawn_ma.append(sum(colour) / 255 * 20 * pins.LIGHT_PIXELS),
    )
    effects = Effects(board, {"light": 1, "sound": 0})
    for cue in ("good", "great", "mixed", "even", "bad"):
        effects.cue(cue)
    assert power.LIGHT_CAP_MA - 1 < max(drawn_ma) <= power.LIGHT_CAP_MA


def test_battery_life_is_energy_over_power():
    assert power.Battery("", volts=2.5, mah=1000, efficiency=0.8).hours(100) == pytest.approx(4)
