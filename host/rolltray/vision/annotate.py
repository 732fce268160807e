"""Draws a reading on a copy of its picture."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from rolltray.errors import RolltrayError
from rolltray.operating_system import files
from rolltray.vision.geometry import Array
from rolltray.vision.reading import Die, Reading

# BGR. Blue and amber stay apart for colour-blind eyes, and doubt has its question mark too.
SURE, UNSURE, TEXT = (255, 200, 90), (0, 175, 255), (0, 0, 0)


def _caption(die: Die) -> str:
    name = "other" if die.result is None else "{}: {}".format(*die.result)
    return f"{name}?\n{die.reason.split(':')[0]}" if die.reason else name


def annotated(image: Array, reading: Reading) -> Array:
    page = Image.fromarray(image)
    pen = ImageDraw.Draw(page)
    for die in reading.dice:
        x0, _, x1, _ = die.box
        pen.rectangle(die.box, outline=SURE if die.sure else UNSURE, width=max(2, (x1 - x0) // 45))
    for die in sorted(reading.dice, key=lambda die: not die.sure):
        x0, y0, x1, y1 = die.box
        font = ImageFont.load_default(max(11, min((x1 - x0) // 4, max(page.size) // 30)))
        _, _, width, height = pen.textbbox((0, 0), _caption(die), font)
        x = max(0, min(x0, page.width - width - 6))
        y = y0 - height - 4 if y0 > height + 4 else max(0, min(y1, page.height - height - 4))
        pen.rectangle((x, y, x + width + 6, y + height + 4), SURE if die.sure else UNSURE)
        pen.text((x + 3, y), _caption(die), TEXT, font)
    return np.array(page)


def save_annotated(image: Array, reading: Reading, folder: Path, name: str) -> Path:
    """Write `name`-read.jpg in `folder`, numbered if need be so that nothing is overwritten."""
    encoded, data = cv2.imencode(".jpg", annotated(image, reading))
    if not encoded:
        raise RolltrayError(f"{name} is too long or too tall to save as JPEG: crop it")
    path, number = folder / f"{name}-read.jpg", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists():
            number += 1
            path = folder / f"{name}-read-{number}.jpg"
    except OSError as error:
        raise RolltrayError(
            f"cannot write {path} ({error.strerror}): choose another folder"
        ) from error
    files.write(path, data.tobytes())
    return path
