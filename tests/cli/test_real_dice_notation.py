"""`rolltray roll --photo` and `--camera`, through the real reader."""

import io
import sys

import cv2
import pytest

from rolltray.cli import screen
from tests.support import evenings
from tests.support.clips import PLACES, clip
from tests.support.command_line import one, plain, refused, rows, run
from tests.support.evenings import WHITE_D6
from tools.film import acts
from tools.film.sprites import Model

D20 = Model("other", "d20", "blue", (0.75, 0.35, 0.12), seed=6)


@pytest.fixture
def photo(tmp_path):
    def take(*dice):
        """Each die is a d6's face, or a model and its face."""
        stage = evenings.felt_stage(die_px=96)
        for die, place in zip(dice, PLACES, strict=False):
            model, face = (WHITE_D6, die) if isinstance(die, int) else die
            acts.lay(stage, *evenings.dice(stage, model), place, face)
        path = tmp_path / f"{len(list(tmp_path.glob('*.png')))}.png"
        cv2.imwrite(str(path), stage.shoot())
        return str(path)

    return take


@pytest.fixture
def typing(monkeypatch):
    def type_in(text):
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))
        monkeypatch.setattr(screen, "is_interactive", lambda: True)

    return type_in


def test_a_photo_of_four_d6_makes_a_blades_roll(photo):
    path = photo(2, 5, 1, 3)
    named = one("roll --system blades --photo", path)
    plain("set system blades")
    for event in (named, one("roll --photo", path), one("roll 4 --photo", path)):
        assert (event["notation"], event["total"], event["outcome"]) == ("4d6kh1", 5, "partial")
        assert (sorted(event["faces"]), event["source"]) == ([1, 2, 3, 5], "camera")
    assert "takes 3 d6, not 4" in refused("roll 3 --photo", path)


@pytest.mark.parametrize(
    ("name", "faces", "outcome"),
    [
        ("jankowiak/012.jpg", [2, 3, 3, 6], "success"),
        ("jankowiak/017.jpg", [2, 5, 6, 6], "critical"),
        ("piechowiak/006.jpg", [4, 4, 4, 4], "partial"),
    ],
)
def test_a_real_photo_of_four_d6_makes_a_blades_roll(real_photos, name, faces, outcome):
    event = one("roll --system blades --photo", real_photos / name)
    assert (sorted(event["faces"]), event["outcome"]) == (faces, outcome)


def test_mixed_shapes_go_to_their_terms_or_make_a_plain_roll(photo):
    path = photo(2, (D20, 17), 5)
    assert one("roll 2d6+1d20+1 --photo", path)["faces"] == [2, 5, 17]
    event = one("roll --photo", path)
    assert (event["notation"], event["total"], event["outcome"]) == ("1d20+2d6", 24, None)
    assert "takes 1 d12 and 2 d6, not 2 d6 and 1 d20" in refused("roll 1d12+2d6 --photo", path)


def test_a_further_photo_is_given_for_a_die_that_explodes(photo):
    first, second = photo(6, 2), photo(3, 2)
    assert "The 6 explodes: throw another d6." in refused("roll 2d6! --photo", first)
    assert "already" in refused("roll 2d6! --photo", first, "--photo", first)
    assert f"Leave out {first}" in refused("roll 2d6! --photo", second, "--photo", first)
    assert rows("log") == []
    assert one("roll 2d6! --photo", first, "--photo", second)["faces"] == [6, 3, 2]


def test_two_photos_of_one_die_make_a_roll_that_takes_two(photo):
    first, second = photo((D20, 17)), photo(2, (D20, 17))
    assert "already" in refused("roll d20 adv --photo", first, "--photo", first)
    assert "Throw the d20 again" in refused("roll d20 adv --photo", first, "--photo", second)
    assert one("roll 2d6kh1 --photo", photo(2), "--photo", photo(5))["faces"] == [2, 5]


def test_a_terminal_asks_for_each_further_die_as_a_face_or_a_photo(photo, typing):
    typing(f"7\n6\n'{photo(4)}'\n")
    status, out, err = run("roll 2d6! --photo", photo(6, 2))
    assert (status, err.count("The 6 explodes")) == (0, 3)
    assert "[6!, 6!, 4, 2] = 18" in out


@pytest.mark.parametrize(("notation", "typed", "face"), [("4d6", "4", 4), ("4dF", "-", 1)])
def test_of_many_dice_a_terminal_asks_only_for_the_doubtful_one(
    photo, typing, notation, typed, face
):
    path = photo(2, 5, 1, 3)
    image, edge = cv2.imread(path), max(place.real for place in PLACES[:4])
    cv2.imwrite(path, image[:, : int(edge) + 22])
    typing(f"{typed}\n")
    status, _, err = run(f"roll {notation} --photo", path)
    assert (status, err.count("that was read as")) == (0, 1), err
    (event,) = rows("log")
    assert event["faces"] == [2, 5, 3, face]


def test_the_camera_takes_the_same_die_thrown_again(tmp_path, quick_clips):
    plain("camera", clip(tmp_path / "six.avi", WHITE_D6, [6], [3]))
    assert one("roll 1d6! --camera")["faces"] == [6, 3]
    assert "Nothing was rolled. The 3 explodes" in run("roll 1d6!>=3 --camera")[2]


@pytest.mark.parametrize("option", ["--camera", "--photo missing.jpg"])
def test_a_die_that_cannot_be_read_is_refused_before_the_throw(option):
    assert "cannot read a d7" in refused(f"roll 1d20+1d7 {option}")


def test_a_throw_of_any_shape_is_watched_and_recorded(tmp_path):
    path = clip(tmp_path / "d20.avi", D20, [17])
    assert plain("watch --record", path).endswith("blue d20: 17  (recorded)\n")
    assert one("fairness")["dice"][0]["counts"] == [0] * 16 + [1, 0, 0, 0]
