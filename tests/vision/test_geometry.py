import numpy as np
import pytest

from rolltray.vision import geometry


@pytest.mark.parametrize("side", [40, 100, 330, 700])
@pytest.mark.parametrize("degrees", [0, 33])
def test_a_spot_lands_in_a_crop_where_its_view_says(side, degrees):
    image = np.zeros((900, 1000, 3), np.uint8)
    x, y, reach = 500 + side // 5, 450 - side // 8, side // 16
    image[y - reach : y + reach, x - reach : x + reach] = 255
    view = geometry.square_view(np.array([500.0, 450.0]), side, degrees)
    crop = geometry.cut(image, view, 64)[..., 0].astype(float)
    found = [(crop * (grid + 0.5)).sum() / crop.sum() for grid in np.indices(crop.shape)[::-1]]
    assert found == pytest.approx(geometry.to_view(view, np.array([x, y])) * 64, abs=0.15)


def test_fine_stripes_average_out_in_a_small_crop():
    image = np.zeros((800, 800, 3), np.uint8)
    image[:, ::2] = 200
    crop = geometry.cut(image, geometry.square_view(np.array([400, 400]), 700), 64)
    assert np.abs(crop.astype(int) - 100).max() < 25


@pytest.mark.parametrize("centre", [(-900, -900), (900, 20), (20, 900)])
def test_a_view_off_the_picture_repeats_its_edge(centre):
    image = np.full((50, 50, 3), 7, np.uint8)
    assert (geometry.cut(image, geometry.square_view(np.array(centre), 600), 64) == 7).all()


@pytest.mark.parametrize("count", [3, 5])
def test_any_regular_face_is_decoded_from_its_code(count):
    ring = geometry.roots(count)
    corners = np.column_stack([ring.real, ring.imag]) @ [[14, 5], [-3, 9]] + 30
    code = geometry.encode_polygon(corners)
    decoded = geometry.decode_polygon(corners.mean(axis=0), code, count)
    assert any(np.allclose(decoded, np.roll(corners, step, axis=0)) for step in range(count))


def test_a_square_face_has_one_code_whichever_corner_is_first():
    corners = np.array([(10.0, 20), (16, 44), (50, 38), (44, 14)])
    code = geometry.encode_square(corners)
    rolled = [np.roll(corners, step, axis=0) for step in range(4)]
    assert all(np.allclose(geometry.encode_square(each), code) for each in rolled)
    decoded = geometry.decode_square(corners.mean(axis=0), code)
    assert any(np.allclose(decoded, each) for each in rolled)
