import json

import cv2
import numpy as np
import pytest

from rolltray.cli.main import main
from training.render import pieces, staging, tables
from training.render.camera import Camera
from training.render.materials import Material
from training.render.scene import Scene, render


@pytest.fixture(scope="module")
def image():
    rng, digits = np.random.default_rng(0), staging.Props().typefaces[0]
    red = Material(body=(0.1, 0.1, 0.8), ink=(1, 1, 1))
    dice = [
        pieces.die(rng, "d6", "pips", digits, Material()).showing(5, 20).at(-25, 0),
        pieces.die(rng, "d4", "top-read", digits, red).showing(3, 50).at(25, 0),
    ]
    return render(Scene(Camera(640, 360, distance_mm=120), tables.felt(rng), dice)).image


@pytest.fixture
def photo(tmp_path, image):
    path = tmp_path / "dés [b].png"
    path.write_bytes(cv2.imencode(".png", image)[1].tobytes())
    return path


@pytest.fixture
def read(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["read", *map(str, arguments)])
        out, err = capsys.readouterr()
        return ended.value.code, out.splitlines(), err.splitlines()

    return run


def test_plain_output_names_each_die(read, photo):
    assert read(photo) == (
        0,
        [f"{photo}: 2 dice, sure", "  d6    5   white", "  d4    3   red"],
        [],
    )


def test_an_unsure_die_comes_with_what_to_do(read, tmp_path, image):
    cv2.imwrite(str(tmp_path / "soft.png"), cv2.GaussianBlur(image, (0, 0), 5))
    status, out, _ = read(tmp_path / "soft.png")
    assert status == 0
    assert out[0].endswith("not sure")
    assert "hold the camera still" in "".join(out)


def test_json_has_the_promised_fields(read, photo):
    _, (line,), _ = read(photo, "--json")
    reading = json.loads(line)
    assert (reading["file"], reading["sure"], reading["ms"] > 0) == (str(photo), True, True)
    d6, d4 = reading["dice"]
    assert (d6["kind"], d6["value"], d6["sure"], d4["kind"], d4["value"]) == (
        "d6",
        5,
        True,
        "d4",
        3,
    )
    assert 0.9 < d6["confidence"] <= 1
    assert d6["box"][0] < d6["box"][2] < d4["box"][0]


def test_a_d20_has_a_shape_and_a_face_but_no_value(read, tmp_path):
    rng, path = np.random.default_rng(0), tmp_path / "d20.png"
    die = pieces.die(rng, "other", "d20", staging.Props().typefaces[0], Material()).showing(17)
    camera = Camera(640, 360, distance_mm=120, tilt_deg=10)
    cv2.imwrite(str(path), render(Scene(camera, tables.felt(rng), [die])).image)
    assert read(path)[1][1] == "  d20   17  white"
    (seen,) = json.loads(read(path, "--json")[1][0])["dice"]
    fields = [seen[each] for each in ("kind", "value", "shape", "face", "name")]
    assert fields == ["other", None, "d20", 17, None]


def test_a_bad_file_is_reported_and_the_rest_of_its_folder_is_read(read, photo):
    (photo.parent / "broken.jpg").touch()
    status, out, err = read(photo.parent, "--json")
    broken, good = map(json.loads, out)
    assert status == 1
    assert set(broken) == {"file", "error"}
    assert err == [broken["error"]]
    assert "is empty" in err[0]
    assert good["sure"]


def test_annotate_overwrites_nothing(read, photo, tmp_path, image):
    status, _, _ = read(photo, photo, "--annotate", tmp_path / "new" / "seen")
    copies = sorted((tmp_path / "new" / "seen").iterdir())
    assert status == 0
    assert [path.name for path in copies] == ["dés [b]-read-2.jpg", "dés [b]-read.jpg"]
    drawn = cv2.imdecode(np.fromfile(copies[0], np.uint8), cv2.IMREAD_COLOR)
    assert (cv2.absdiff(drawn, image) > 100).sum() > 1000


def test_annotate_needs_a_folder(read, photo):
    assert read(photo, "--annotate", photo) == (
        1,
        [],
        [f"{photo} is a file: give --annotate a folder"],
    )
