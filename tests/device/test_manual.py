import re

from tools import draw_tray


def test_the_manuals_pictures_and_the_card_are_what_the_firmware_shows():
    drawings = draw_tray.drawings()
    stale = [path.name for path, svg in drawings.items() if path.read_text("utf-8") != svg]
    assert not stale, "run `python tools/draw_tray.py`"
    manual = "".join(page.read_text("utf-8") for page in draw_tray.DOCS.glob("*.md"))
    shown = {draw_tray.DOCS / name for name in re.findall(r"\(([\w/-]+\.svg)\)", manual)}
    assert shown == set(drawings)
    assert set((draw_tray.DOCS / "tray").iterdir()) <= shown
