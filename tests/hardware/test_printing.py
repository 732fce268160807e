import pytest
from manifold3d import Manifold

from hardware import outputs, parts, slicing
from hardware.model import assembly, checks, fit_pieces, stl
from hardware.model.design import Design
from hardware.model.shapes import box, on_bed


@pytest.fixture(scope="module")
def prints():
    return fit_pieces.every_print(Design())


@pytest.mark.parametrize("name", [*assembly.PRINTED, fit_pieces.NAME])
def test_the_committed_file_can_be_printed(name):
    data = (outputs.ROOT / "hardware" / "stl" / f"{name}.stl").read_bytes()
    solid = stl.solid(data)
    assert checks.open_edges(stl.decode(data)) == 0
    assert solid.volume() > 0
    pieces = solid.decompose()
    assert len(pieces) == (len(fit_pieces.pieces(Design())) if name == fit_pieces.NAME else 1)
    assert checks.fits_bed(solid)
    assert max(checks.size(solid)) <= 176
    assert all(piece.bounding_box()[2] == pytest.approx(0, abs=1e-4) for piece in pieces)
    assert checks.unsupported_layers(solid) == []


def test_a_missing_or_flipped_triangle_is_a_leak():
    corners = stl.triangles(Manifold.cube())
    assert checks.open_edges(corners[1:]) == 3
    corners[0] = corners[0, ::-1].copy()
    assert checks.open_edges(corners) == 3


def test_a_wider_tray_does_not_fit_the_bed():
    assert not checks.fits_bed(assembly.as_printed(Design(floor_width=166), "tray"))


@pytest.mark.parametrize("name", ["lid", "bowl", "clamp", "cradle"])
def test_a_part_upside_down_needs_supports(name):
    flipped = on_bed(assembly.as_printed(Design(), name).rotate((180, 0, 0)))
    assert checks.unsupported_layers(flipped)


@pytest.mark.parametrize(("degrees", "printable"), [(44, True), (50, False)])
def test_the_steepest_overhang_is_45_degrees(degrees, printable):
    leaning = box((0, 20), (0, 20), (0, 60)).rotate((degrees, 0, 0)) ^ box(
        (0, 20), (-99, 99), (20, 30)
    )
    assert (checks.unsupported_layers(on_bed(leaning)) == []) == printable


@pytest.mark.parametrize(
    ("gap", "printable"), [((5, 14), True), ((5, 17), False), ((27, 31), False)]
)
def test_a_bridge_is_short_and_has_two_ends(gap, printable):
    solid = box((0, 30), (0, 5), (0, 8)) - box(gap, (-1, 6), (-1, 5))
    assert (checks.unsupported_layers(solid) == []) == printable


def test_no_part_has_changed_much_since_it_was_sliced(prints):
    for name, solid in prints.items():
        sliced = slicing.estimate(name, solid)
        assert sliced.growth == pytest.approx(1, abs=0.15), f"{name}: run hardware.slicing"
        assert sliced.grams == pytest.approx(checks.grams(solid), rel=0.25), name


def test_the_parts_list_has_enough_filament_and_fasteners(prints):
    design, quantity = Design(), {part.name: part.quantity for part in parts.parts()}
    grams = sum(slicing.estimate(name, solid).grams for name, solid in prints.items())
    assert grams <= quantity["Filament"]
    names = [f"{body.name} " for body in assembly.bodies(design)]
    kinds = {"Screw": ("lid screw", "clamp screw"), "Bolt": (" bolt",), "Wing nut": (" nut",),
             "Rubber foot": (" foot ",), "Camera screw": ("camera screw",)}  # fmt: skip
    for part, words in kinds.items():
        assert quantity[part] == sum(word in name for name in names for word in words), part
