"""The files that are made from the sources, and whether those on disk still match them."""

import io
import re
from pathlib import Path

import numpy as np
from PIL import Image

from hardware import guide
from hardware.electronics import breadboard, circuit, schematic, wiring_picture
from hardware.model import fit_pieces, pictures, stl
from hardware.model.design import Design

ROOT = Path(__file__).parent.parent
GUIDE = "docs/guide/build.md"
FOLDERS = ("hardware/stl", "hardware/pictures")  # nothing else may be in these

_NUMBER = re.compile(r"(-?\d+\.?\d*(?:e-?\d+)?)")


def made(design: Design) -> dict[str, bytes]:
    """Each file's path from the repository's root, and its contents."""
    solids = fit_pieces.every_print(design)
    drawn = {
        "schematic.svg": schematic.draw(circuit.nets()),
        "breadboard.svg": wiring_picture.draw(breadboard.steps()),
        "assembly.png": pictures.whole(design),
        "arm.png": pictures.arm(design),
        "console.png": pictures.inside(design),
        "battery.png": pictures.from_behind(design),
        "fit-test.png": pictures.fit_test(design),
        "prints.png": pictures.printed(design),
        "camera-view.png": pictures.through_the_camera(design),
    }
    return {
        **{f"hardware/stl/{name}.stl": stl.encode(stl.triangles(x)) for name, x in solids.items()},
        **{f"hardware/pictures/{name}": data for name, data in drawn.items()},
        GUIDE: guide.filled((ROOT / GUIDE).read_text(encoding="utf-8"), design).encode(),
    }


def _same_solid(first: bytes, second: bytes) -> bool:
    a, b = stl.solid(first), stl.solid(second)
    return bool((a - b).volume() + (b - a).volume() < 0.5)


def _same_picture(first: bytes, second: bytes) -> bool:
    a, b = (
        np.asarray(Image.open(io.BytesIO(data)).convert("RGB"), int) for data in (first, second)
    )
    return a.shape == b.shape and int((np.abs(a - b).max(axis=2) > 32).sum()) <= 20


def _same_text(first: bytes, second: bytes) -> bool:
    """Whatever the line endings and the last digits of a float."""
    a, b = (_NUMBER.split(data.decode().replace("\r\n", "\n")) for data in (first, second))
    numbers = zip(a[1::2], b[1::2], strict=True)
    return a[::2] == b[::2] and all(abs(float(x) - float(y)) < 1e-6 for x, y in numbers)


def _matches(path: Path, data: bytes) -> bool:
    """By content: another processor may round, triangulate or compress a little differently."""
    if not path.exists():
        return False
    found = path.read_bytes()
    same = {".stl": _same_solid, ".png": _same_picture}.get(path.suffix, _same_text)
    try:
        return found == data or same(found, data)
    except (OSError, ValueError):  # it is damaged
        return False


def stale(files: dict[str, bytes], root: Path = ROOT) -> list[str]:
    """Files that are missing, out of date, or no longer made."""
    present = {
        f"{folder}/{path.name}" for folder in FOLDERS for path in (root / folder).glob("[!.]*")
    }
    outdated = {name for name, data in files.items() if not _matches(root / name, data)}
    return sorted(outdated | (present - set(files)))


def refresh(files: dict[str, bytes], root: Path = ROOT) -> list[str]:
    """Writes or removes the stale files alone, so that a rebuild makes no idle changes."""
    names = stale(files, root)
    for name in names:
        if name in files:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(files[name])
        else:
            (root / name).unlink()
    return names
