"""Small JPEG pictures of dice: a roll's proof, and a camera's preview."""

from collections.abc import Sequence

import cv2
import numpy as np

from rolltray.errors import RolltrayError
from rolltray.vision.geometry import Array
from rolltray.vision.reading import Die
from rolltray.vision.throw import centre, width

TILE_PX = 160
TILES_A_ROW = 6
MARGIN = 1.5
QUALITY = 80

Size = tuple[int, int]  # width and height


def jpeg(image: Array, longest_px: int) -> bytes:
    scale = longest_px / max(image.shape[:2])
    if scale < 1:
        size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
        method = cv2.INTER_AREA if scale <= 0.5 else cv2.INTER_LINEAR
        image = cv2.resize(image, size, interpolation=method)
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()


def picture(image: Array, dice: Sequence[Die]) -> bytes:
    """A close-up of each die, in order. However far apart they fell, their faces can be read."""
    return _sheet([_tile(image, die) for die in dice]) if dice else jpeg(image, 3 * TILE_PX)


def gathered(parts: Sequence[tuple[bytes, int]]) -> bytes:
    """One picture from several: each part is a `picture` and the place of a die in it."""
    return _sheet([tile_of(data, place) for data, place in parts])


def tile_of(data: bytes, place: int) -> Array:
    """The close-up at a place in a `picture`."""
    sheet = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None
    if sheet is None:
        raise RolltrayError("the picture of the dice is missing or damaged")
    y, x = (TILE_PX * each for each in divmod(place, TILES_A_ROW))
    tile: Array = sheet[y : y + TILE_PX, x : x + TILE_PX]
    if place < 0 or tile.shape[:2] != (TILE_PX, TILE_PX):
        raise RolltrayError(f"the picture of the dice has no close-up number {place + 1}")
    return tile


def without(hidden: Sequence[Die], data: bytes, dice: Sequence[Die], size: Size) -> bytes:
    """The `picture` of `dice` in a frame of this size, with `hidden` neighbours painted over."""
    tiles = []
    for place, die in enumerate(dice):
        tile, (x, y, side) = tile_of(data, place), _square(die, size)
        covered = np.zeros(tile.shape[:2], bool)
        for each in (*hidden, die):
            edges = (np.array(each.box) - (x, y, x, y)) * TILE_PX // side
            x0, y0, x1, y1 = edges.clip(0, TILE_PX)
            covered[y0:y1, x0:x1] = each is not die
        tile[covered] = np.median(tile[[0, -1]], axis=(0, 1))
        tiles.append(tile)
    return _sheet(tiles)


def _square(die: Die, size: Size) -> tuple[int, int, int]:
    """The left, top and side of a die's close-up, in the frame."""
    columns, rows = size
    side = min(round(width(die) * MARGIN), rows, columns)
    corner = centre(die) - complex(side, side) / 2
    x = min(max(0, round(corner.real)), columns - side)
    y = min(max(0, round(corner.imag)), rows - side)
    return x, y, side


def _tile(image: Array, die: Die) -> Array:
    x, y, side = _square(die, (image.shape[1], image.shape[0]))
    method = cv2.INTER_AREA if side > TILE_PX else cv2.INTER_CUBIC
    return cv2.resize(image[y : y + side, x : x + side], (TILE_PX, TILE_PX), interpolation=method)


def _sheet(tiles: list[Array]) -> bytes:
    if len(tiles) > TILES_A_ROW:
        tiles = tiles + [np.zeros_like(tiles[0])] * (-len(tiles) % TILES_A_ROW)
    rows = [np.hstack(tiles[at : at + TILES_A_ROW]) for at in range(0, len(tiles), TILES_A_ROW)]
    sheet = np.vstack(rows)
    return jpeg(sheet, max(sheet.shape))
