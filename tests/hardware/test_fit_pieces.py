"""The test print stands in for the parts: it holds what they hold, as tightly as they do."""

from dataclasses import replace
from itertools import combinations

import pytest

from hardware.model import arm, assembly, checks, console, fit_pieces, tray
from hardware.model.design import Design

DESIGN = Design()
PLACED = {"lid": assembly.on_console, "bay": console.docked, "cradle": arm.aimed}
# Each body, and the pieces that it is tried in.
FITS = {
    "matrix": ["panel"],
    "light": ["panel"],
    "piezo": ["panel"],
    "ROLL": ["panel"],
    "clamp screw 1": ["panel"],
    "lid screw 1": ["panel", "screw post"],
    "breadboard": ["breadboard frame"],
    "cells": ["battery pocket"],
    "switch": ["switch hole"],
    "pivot bolt": ["bolt pocket"],
    "foot bolt": ["lug"],
    "camera screw": ["camera plate"],
}
SAME_AS_ANOTHER = ("MODE", "LEFT", "RIGHT", "OK", "BACK", "lid screw", "clamp screw")
ON_A_FLAT_FACE = ("felt", "boost", "lamp", "webcam", " pad", " foot ", " nut")


def in_place(design):
    return {
        piece.name: PLACED.get(piece.part, lambda _, x: x)(design, fit_pieces.cut(design, piece))
        for piece in fit_pieces.pieces(design)
    }


@pytest.fixture(scope="module")
def pieces():
    return in_place(DESIGN)


def named(name):
    return next(body for body in assembly.bodies(DESIGN) if body.name == name)


def test_every_bought_part_that_goes_into_a_printed_one_has_a_piece():
    held = {
        body.name
        for body in assembly.bodies(DESIGN)
        if body.name not in assembly.PRINTED and set(body.held_by) & set(assembly.PRINTED)
    }
    excused = SAME_AS_ANOTHER + ON_A_FLAT_FACE
    assert {name for name in held if not any(word in name for word in excused)} <= set(FITS)


@pytest.mark.parametrize(("name", "piece"), [(a, b) for a, tried in FITS.items() for b in tried])
def test_a_piece_takes_its_part_and_surrounds_it_closely(pieces, name, piece):
    solid = named(name).solid
    assert not checks.overlap(solid, pieces[piece])
    reach = 3 if name == "breadboard" else 1  # the model's board has no tabs
    axes = [(reach, 0, 0), (0, reach, 0), (0, 0, reach)]
    held = [
        all(
            checks.overlap(solid.translate([side * n for n in axis]), pieces[piece])
            for side in (-1, 1)
        )
        for axis in axes
    ]
    assert sum(held) >= 2


def test_the_usb_plug_passes_through_its_hole(pieces):
    plug, frame = named("USB plug").solid, pieces["breadboard frame"]
    assert not checks.overlap(plug, frame)
    assert all(checks.overlap(plug.translate(by), frame) for by in ((0, 3, 0), (0, 0, 5)))


def test_the_tail_and_the_socket_are_the_docks_own(pieces):
    tail, socket = pieces["tail"], pieces["socket"]
    assert tail.min_gap(socket, 1) == pytest.approx(DESIGN.fit, abs=0.01)
    assert checks.overlap(tail.translate((tray.DOCK / 3, 0, 0)), socket)


def test_every_piece_with_a_gap_follows_the_designs_fit(pieces):
    looser = in_place(replace(DESIGN, fit=0.5))
    same = [name for name in pieces if abs(pieces[name].volume() - looser[name].volume()) < 1]
    assert same == ["screw post", "tail"]


def test_the_pieces_lie_apart_and_use_little_filament():
    laid = fit_pieces.as_printed(DESIGN).values()
    assert all(a.min_gap(b, 3) > 2 for a, b in combinations(laid, 2))
    test, *parts = map(checks.grams, fit_pieces.every_print(DESIGN).values())
    assert test < sum(parts) / 10
