"""Reads the LEDs and finds the way through the menus, as a player does."""

from textwrap import dedent

from rolltray.parse import system_files
from rolltray_core import wire
from rolltray_device.ui import font
from rolltray_device.ui.games.roll_results import big

LETTERS = {font.render(each): each for each in font.CHARACTERS}
TALL = {font.tall(each): each for each in "0123456789+-"}
BIG = {big(each): each for each in "0123456789+-"}
PIPS = {
    "....#....": 1,
    "..#...#..": 2,
    "..#.#.#..": 3,
    "#.#...#.#": 4,
    "#.#.#.#.#": 5,
    "#.##.##.#": 6,
}


def art(text):
    return dedent(text).strip()


def read(picture, left=0, right=32, top=0, letters=LETTERS):
    """The text in part of a picture, with `_` for a shape that is no letter."""
    rows = picture.split("\n")[top : top + (5 if letters is LETTERS else 7)]
    columns = bytes(
        sum((row[x] == "#") << y for y, row in enumerate(rows)) for x in range(left, right)
    )
    shapes = columns.strip(b"\0").split(b"\0")
    return " ".join("".join(letters.get(s, "_") if s else " " for s in shapes).split())


def text(tray):
    return read(tray.picture)


def scrolled(tray):
    """Pause, and read the next text that scrolls past. One that fits the display only stands."""
    strip, start = [], len(tray.pictures)
    seen = start
    for turn in range(1000):
        for _, picture in tray.wait(200).pictures[seen:]:
            columns = list(zip(*picture.split("\n")[:5], strict=True))
            if columns[:31] == strip[-31:]:
                strip.append(columns[31])
            elif len(strip) > 32:
                return read("\n".join(map("".join, zip(*strip, strict=True))), 0, len(strip))
            else:
                strip = columns
        seen = len(tray.pictures)
        if turn > 25 and len(strip) <= 32:
            return read(tray.pictures[start][1]) if seen > start else ""
    raise AssertionError("the scroll never ends")


def modifier(tray):
    """The tall number against the right edge."""
    return read(tray.picture, 20, letters=TALL).split()[-1]


def total(tray):
    """The big number, whatever stands beside it."""
    return read(tray.picture, letters=BIG).replace("_", "").strip()


def verdict(tray):
    """How many pixels of the verdict light are lit."""
    last = [value for _, kind, value in tray.record if kind == "light"][-1]
    return sum(last[at : at + 6] != "000000" for at in range(0, len(last), 6))


def d6s(picture, left=0):
    rows = picture.split("\n")
    pips = ["".join(rows[y][x : x + 5 : 2] for y in (0, 2, 4)) for x in (left, left + 8)]
    if rows[6].startswith("###..###."):  # beside a modifier they are numbers
        return [int(face) for face in read(picture, 0, 8).split()]
    return [PIPS.get(each) for each in pips]


def d4s(picture):
    return [int(face) for face in read(picture, 0, 14, top=3).split()]


def pool(tray, left=16):
    """The bottom rows' dice: `A` is ready, `_` is ready but not rolled, and `.` is exhausted."""
    top, bottom = (row[left : left + 16] for row in tray.picture.split("\n")[6:])
    dice, x = "", 0
    while (x := bottom.find("#", x)) >= 0:
        wide = bottom.startswith("###", x)
        dice += ".A_"[0 if not wide else 1 if top[x + 1] == "#" else 2]
        x += 3 if wide else 1
    return dice


def find(tray, word):
    """Go round a list until an entry starts with this word."""
    seen = []
    while not text(tray).startswith(word):
        seen.append(text(tray))
        assert len(seen) < 20, f"no {word} among {seen}"
        tray.press("RIGHT")
    return tray


def entries(tray):
    """Go once round a list."""
    seen = [text(tray)]
    while text(tray.press("RIGHT")) != seen[0]:
        seen.append(text(tray))
        assert len(seen) < 20, f"no end to {seen}"
    return seen


def send(tray, **command):
    """Give the tray a command as a laptop does."""
    table, seq, boot = tray.ask("table.id, table.seq, journal.boot")
    command["id"] = f"laptop-{seq}"
    tray.send(
        wire.encode({"op": "command", "n": seq, "table": table, "boot": boot, "command": command})
    )
    return tray.wait(100)


def take(tray, *words):
    for word in words:
        find(tray, word).press("OK")
    return tray


def menu(tray, *words):
    return take(tray.press("OK..."), *words)


def ready(tray, name="Player"):
    return tray.ask(f"table.party.named({name!r}).ready")


def seat(tray, count):
    """Replace the party with P1, P2 and so on, and go back to the set-up."""
    tray.apply(type="party", characters=[{"name": f"P{n + 1}"} for n in range(count)])
    return tray.press("MODE MODE MODE")


def dice_mode(tray, system=None, characters=None):
    """Make it a campaign of Dice alone."""
    if characters:
        tray.apply(type="party", characters=characters)
    tray.apply(type="play", games=["roll"], system=system and system_files.chosen(system))
    return tray.press("MODE")


def has(event, **fields):
    found = {key: event.get(key) for key in fields}
    assert found == fields, found
