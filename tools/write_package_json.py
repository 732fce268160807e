"""Write firmware/package.json, which lists the firmware's files for mip."""

import json
from pathlib import Path

from rolltray.tray.flash import image as flash_image
from rolltray_core import VERSION

PATH = Path(__file__).resolve().parent.parent / "firmware" / "package.json"


def text() -> str:
    pairs = [
        [place, flash_image.MAIN if place == "main.py" else place]
        for place in flash_image.sources()
    ]
    urls = ",\n".join(f"    {json.dumps(pair)}" for pair in pairs)
    return f'{{\n  "version": "{VERSION}",\n  "urls": [\n{urls}\n  ]\n}}\n'


if __name__ == "__main__":
    PATH.write_text(text(), encoding="utf-8")
