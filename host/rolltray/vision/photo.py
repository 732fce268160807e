"""Photo files to pictures: upright, 8-bit BGR, whatever they were.

Pillow decodes them, since it tells a picture's size first and refuses a file that is cut off,
where OpenCV fills the rest with grey.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from rolltray.errors import RolltrayError
from rolltray.vision.geometry import Array

MAX_MEGAPIXELS = 100
LONGEST_SIDE_PX = 65_535  # JPEG's own limit
MOST_BYTES_A_PIXEL = 16  # while a photo is decoded; WebP takes the most
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF")
SUFFIXES = frozenset(
    {".avif", ".bmp", ".gif", ".heic", ".heif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
)
HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1")
STRIP_ROWS = 256
BEHIND_ALPHA = (128, 128, 128, 255)  # both white dice and black ones stand out from it


def photos_in(folder: Path) -> list[Path]:
    """The photos directly inside a folder, by name."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise RolltrayError(
            f"cannot list {folder} ({error.strerror}): check its permissions"
        ) from error
    photos = [
        path
        for path in paths
        if path.suffix.lower() in SUFFIXES and not path.name.startswith(".") and path.is_file()
    ]
    if not photos:
        raise RolltrayError(f"{folder} holds no photos: name a folder with JPEG, PNG or WebP files")
    return photos


def _too_large(path: Path) -> RolltrayError:
    return RolltrayError(f"{path} is over the limit of {MAX_MEGAPIXELS} megapixels: scale it down")


def _open(path: Path, file: BinaryIO) -> Image.Image:
    head = file.read(12)
    if not head:
        raise RolltrayError(f"{path} is empty: copy or take the photo again")
    formats: tuple[str, ...] = FORMATS
    if head[4:8] == b"ftyp" and head[8:] in HEIC_BRANDS:
        try:
            from pillow_heif import register_heif_opener  # noqa: PLC0415 (an optional extra)
        except ImportError:
            raise RolltrayError(
                f"{path} is HEIC, which needs an extra: pip install '.[heic]' in Rolltray's "
                "folder, or save it as JPEG"
            ) from None
        register_heif_opener()
        formats += ("HEIF",)
    photo = Image.open(file, formats=formats)
    if photo.width * photo.height > MAX_MEGAPIXELS * 1e6:
        raise _too_large(path)
    if max(photo.size) > LONGEST_SIDE_PX:
        raise RolltrayError(f"{path} has a side of over {LONGEST_SIDE_PX:,} pixels: crop it")
    return photo


def _bgr(part: Image.Image) -> Array:
    if part.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        grey: Array = (np.asarray(part) >> 8).clip(0, 255).astype(np.uint8)
        return np.dstack([grey] * 3)
    if part.has_transparency_data:
        part = Image.alpha_composite(
            Image.new("RGBA", part.size, BEHIND_ALPHA), part.convert("RGBA")
        )
    return cv2.cvtColor(np.asarray(part.convert("RGB")), cv2.COLOR_RGB2BGR)


def _pixels(photo: Image.Image) -> Array:
    """Converted in strips, so that a large photo is in memory twice and not five times."""
    image = np.empty((photo.height, photo.width, 3), np.uint8)
    for top in range(0, photo.height, STRIP_ROWS):
        bottom = min(top + STRIP_ROWS, photo.height)
        image[top:bottom] = _bgr(photo.crop((0, top, photo.width, bottom)))
    return image


def _upright(image: Array, orientation: object) -> Array:
    if orientation in (5, 6, 7, 8):
        image = cv2.transpose(image)
    for orientations, flip in (((2, 6), 1), ((3, 7), -1), ((4, 8), 0)):
        if orientation in orientations:
            cv2.flip(image, flip, image)
    return image


@contextmanager
def refusing_if_memory_is_short(path: Path) -> Iterator[None]:
    """For any work on the whole of a photo."""
    try:
        yield
    except (MemoryError, cv2.error) as error:
        if isinstance(error, cv2.error) and error.code != cv2.Error.StsNoMem:
            raise
        raise RolltrayError(
            f"{path} needs more memory than is free: scale it down, or close other programs"
        ) from None


def _undecodable(path: Path, pixels: int) -> RolltrayError:
    """The decoders of JPEG and WebP report a lack of memory as damage."""
    try:
        np.empty(pixels * MOST_BYTES_A_PIXEL, np.uint8)
    except MemoryError:
        return RolltrayError(
            f"{path} needs more memory than is free, or is damaged: scale it down, or take it again"
        )
    return RolltrayError(f"{path} is cut off or damaged: copy or take the photo again")


def load_photo(path: Path) -> Array:
    if not path.is_file():
        found = (
            "is a folder"
            if path.is_dir()
            else "is not a file"
            if path.exists()
            else "does not exist"
        )
        raise RolltrayError(f"{path} {found}: name a photo")
    with refusing_if_memory_is_short(path):
        return _upright(*_decoded(path))


def _decoded(path: Path) -> tuple[Array, object]:
    """The picture as it is stored, and its EXIF orientation."""
    pixels = MAX_MEGAPIXELS * 1_000_000  # until it is known
    try:
        # Pillow warns of odd metadata, and of sizes that our own limit allows.
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            photo = _open(path, file)
            pixels = photo.width * photo.height
            photo.load()
            image, orientation = _pixels(photo), photo.getexif().get(ExifTags.Base.Orientation)
            photo.close()
    except PermissionError as error:
        raise RolltrayError(f"{path} may not be read: check its permissions") from error
    except Image.DecompressionBombError as error:
        raise _too_large(path) from error
    except UnidentifiedImageError as error:
        raise RolltrayError(
            f"{path} is not a photo, or is damaged: use JPEG, PNG or WebP"
        ) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise _undecodable(path, pixels) from error
    return image, orientation
