import re
import shutil

import pytest

from hardware import guide, outputs
from hardware.electronics import breadboard, wiring_picture
from hardware.model import assembly, pictures, stl
from hardware.model.design import Design
from rolltray_device.hardware import pins

LID = "hardware/stl/lid.stl"


@pytest.fixture(scope="module")
def files():
    return outputs.made(Design())


@pytest.fixture
def copy(tmp_path, files):
    outputs.refresh(files, tmp_path)
    return tmp_path


def test_no_made_file_is_stale(files):
    assert outputs.stale(files) == [], "run `make hardware`, and commit what it writes"


def test_a_small_change_to_the_sources_makes_files_stale(files, copy, monkeypatch):
    text = files[outputs.GUIDE].decode()
    monkeypatch.setattr(pins, "PIEZO", 14)
    changed = {
        LID: stl.encode(stl.triangles(assembly.as_printed(Design(fit=0.35), "lid"))),
        "hardware/pictures/camera-view.png": pictures.through_the_camera(Design(wall_height=31)),
        "hardware/pictures/breadboard.svg": wiring_picture.draw(breadboard.steps()),
        outputs.GUIDE: guide.filled(text, Design()).encode(),
    }
    assert outputs.stale(files | changed, copy) == sorted(changed)


def test_a_rebuild_mends_missing_damaged_and_stray_files(files, copy):
    shutil.move(copy / LID, copy / "hardware/stl/old.stl")
    damaged = ["hardware/pictures/arm.png", "hardware/stl/bay.stl"]
    for name in damaged:
        (copy / name).write_bytes(files[name][:1001])
    assert outputs.refresh(files, copy) == [*damaged, LID, "hardware/stl/old.stl"]
    assert outputs.stale(files, copy) == []


def test_another_machines_rounding_and_line_endings_are_not_stale(files, copy):
    (copy / LID).write_bytes(stl.encode(stl.decode(files[LID])[::-1] * (1 + 1e-7)))
    (copy / outputs.GUIDE).write_bytes(files[outputs.GUIDE].replace(b"\n", b"\r\n"))
    assert outputs.stale(files, copy) == []


def test_a_table_cannot_drop_out_of_the_guide(files):
    text = files[outputs.GUIDE].decode().replace("<!-- made: current -->", "")
    with pytest.raises(ValueError, match="current"):
        guide.filled(text, Design())


def test_the_steps_that_the_guides_prose_names_have_not_moved():
    steps = dict(enumerate(breadboard.steps(), 1))
    assert breadboard.PICO[steps[1].start._replace(row="h")] == "VSYS"
    assert steps[10].why == "enables gate 4"
    assert [steps[n].why[-6:] for n in (12, 13, 14)] == ["gate 1", "gate 2", "gate 3"]
    assert [steps[n].end for n in (20, 21, 22)] == ["Matrix.DIN", "Matrix.CS", "Matrix.CLK"]
    assert steps[15].why.endswith("gate 4")
    assert (steps[43].end, steps[47].part) == ("Boost.IN", "D1")


def test_the_sizes_and_times_in_the_guides_prose_are_the_designs(files):
    text, design = files[outputs.GUIDE].decode(), Design()
    assert f"felt to {design.floor_width - 1:g} x {design.floor_depth - 1:g} mm" in text
    hours = int(re.search(r"\| All \|.*\| (\d+):\d\d \|", text)[1])
    assert abs(int(re.search(r"about (\d+) hours of", text)[1]) - hours) <= 1


def test_the_breadboard_is_drawn_with_usb_on_the_side_where_the_console_has_it(files):
    drawn = files["hardware/pictures/breadboard.svg"].decode()
    x = float(re.search(r"translate\((\S+) [^>]*>USB<", drawn)[1])
    x = 2 * float(re.search(r'<g transform="rotate\(180 (\d+)', drawn)[1]) - x
    assert x > wiring_picture.WIDTH / 2
    inside = {body.name: body.solid.bounding_box() for body in assembly.bay_bodies(Design())}
    assert inside["USB plug"][0] > inside["Pico"][0]
    assert "USB socket at the right" in files[outputs.GUIDE].decode()
