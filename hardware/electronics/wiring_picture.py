"""Draws the breadboard, with each wire numbered as in the guide's table.

It is laid out with column 1 at the left, and then turned half round to lie as it does in the
console. Each text is turned back about its own anchor.
"""

from collections.abc import Iterator, Sequence
from xml.sax.saxutils import escape

from hardware.electronics import breadboard
from hardware.electronics.breadboard import COLUMNS, PICO, RAIL_COLUMNS, SHIFTER, Hole, Step
from hardware.electronics.circuit import VALUES

PITCH = 36
WIDTH, HEIGHT = 34 * PITCH, 28 * PITCH
_ROWS: dict[str, float] = {"+": 5, "-": 6, "_": 22, "=": 23}
_ROWS |= {row: 8.5 + n for n, row in enumerate("jihgf")}
_ROWS |= {row: 15.5 + n for n, row in enumerate("edcba")}
_INKS = {
    "black": "#222", "red": "#d62828", "orange": "#e8750a", "yellow": "#b89500",
    "green": "#1e9148", "blue": "#1f6fd6", "purple": "#8a3fc0", "grey": "#757575",
}  # fmt: skip


def _place(hole: Hole) -> tuple[float, float]:
    return (hole.column + 2) * PITCH, _ROWS[hole.row] * PITCH


def _text(x: float, y: float, words: str, style: str = "", size: int = 15, turn: int = 180) -> str:
    place = f'transform="translate({x:g} {y:g})rotate({turn})" dy=".35em"'
    return f'<text {place} font-size="{size}" {style}>{escape(words)}</text>'


def _upright(x: float, y: float, words: str, anchor: str, ink: str, size: int = 15) -> str:
    return _text(x, y, words, f'text-anchor="{anchor}" fill="{ink}"', size, 90)


def _rect(x: float, y: float, width: float, height: float, fill: str, radius: int = 0) -> str:
    size = f'width="{width:g}" height="{height:g}" rx="{radius}"'
    return f'<rect x="{x:g}" y="{y:g}" {size} fill="{fill}"/>'


def _path(route: str, ink: str, width: int) -> str:
    return f'<path d="{route}" stroke="{ink}" stroke-width="{width}" fill="none"/>'


def _board() -> Iterator[str]:
    yield _rect(0, 0, WIDTH, HEIGHT, "white")
    yield _rect(1.6 * PITCH, 4.1 * PITCH, 31.6 * PITCH, 19.8 * PITCH, "#f1efe8", 10)
    yield _rect(1.6 * PITCH, 13.7 * PITCH, 31.6 * PITCH, 0.6 * PITCH, "#dedbd0")
    for row, side in (("+", -1), ("-", 1), ("_", -1), ("=", 1)):
        y, positive = _ROWS[row] * PITCH, row in "+="
        ink = _INKS["red" if positive else "blue"]
        yield _path(f"M{3.4 * PITCH:g} {y + side * 18:g}H{32.6 * PITCH:g}", ink, 2)
        yield _text(2.6 * PITCH, y, "+" if positive else "−", f'fill="{ink}"', 24)
    for row in _ROWS:
        for column in range(1, COLUMNS + 1) if row.isalpha() else RAIL_COLUMNS:
            x, y = _place(Hole(row, column))
            yield f'<use href="#hole" x="{x:g}" y="{y:g}"/>'
        if row.isalpha():
            yield _text(32.8 * PITCH, _ROWS[row] * PITCH, row)


def _column_numbers() -> Iterator[str]:
    for column in range(1, COLUMNS + 1):
        for y in (7.7 * PITCH, 20.5 * PITCH):
            x = (column + 2) * PITCH
            yield _rect(x - 9, y - 7, 18, 14, "#f1efe8") + _text(x, y, str(column), size=13)


def _chips() -> Iterator[str]:
    middle = 14 * PITCH
    yield _rect(2.5 * PITCH, middle - 4 * PITCH, 20 * PITCH, 8 * PITCH, "#176b3f", 6)
    yield _rect(1.9 * PITCH, middle - 1.2 * PITCH, 2.4 * PITCH, 2.4 * PITCH, "#c4c7cc", 4)
    yield _text(3.1 * PITCH, middle, "USB")
    yield _text(12.5 * PITCH, middle, "Raspberry Pi Pico", 'fill="white"', 24)
    left = (breadboard.SHIFTER_COLUMN + 1.5) * PITCH
    yield _rect(left, middle - 1.3 * PITCH, 7 * PITCH, 2.6 * PITCH, "#333", 4)
    yield f'<path d="M{left:g} {middle - 12}a12 12 0 0 1 0 24" fill="#f1efe8"/>'
    yield _text(left + 3.5 * PITCH, middle, f"U1 {VALUES['U1']}", 'fill="white"', 16)
    for hole, name in (PICO | SHIFTER).items():
        x, y = _place(hole)
        lower = hole.row <= "e"
        yield _rect(x - 7, y - 7, 14, 14, "#d9b94e", 3)
        if hole in PICO:
            anchor = "end" if lower else "start"
            yield _upright(x, y + (-13 if lower else 13), name, anchor, "white", 13)
        else:
            yield _text(x, y + (-19 if lower else 19), name, 'fill="white"', 12)


def _badge(hole: Hole, number: int, ink: str) -> str:
    x, y = _place(hole)
    disc = f'<circle cx="{x:g}" cy="{y:g}" r="12" fill="{ink}" stroke="white"/>'
    return disc + _text(x, y, str(number), 'fill="white" font-weight="bold"', 13)


def _jumper(start: Hole, end: Hole, ink: str) -> str:
    (x0, y0), (x1, y1) = _place(start), _place(end)
    if start.row in breadboard.RAILS or end.row in breadboard.RAILS:
        bend = (x0 + x1) / 2 + (30 if "+" in (start.row, end.row) else 0), (y0 + y1) / 2
    else:
        bend = (x0 + x1) / 2, (y0 + y1) / 2 - (110 if abs(y1 - y0) < 2 * PITCH else -60)
    return _path(f"M{x0:g} {y0:g}Q{bend[0]:g} {bend[1]:g} {x1:g} {y1:g}", ink, 4)


def _lead(hole: Hole, pin: str, ink: str) -> str:
    """A wire that leaves the board, between the columns so that it covers no other hole."""
    x, y = _place(hole)
    down = y > 14 * PITCH
    lane = x if hole.row == "+" else x + PITCH / 2
    edge = (24.3 if down else 3.7) * PITCH
    words = breadboard.pin_words(pin)
    route = f"M{x:g} {y:g}L{lane:g} {y + (18 if down else -18):g}V{edge:g}"
    label = _upright(lane, edge + (6 if down else -6), words, "start" if down else "end", ink)
    return _path(route, ink, 4) + label


def _part(start: Hole, end: Hole, name: str) -> str:
    (x0, y0), (x1, y1) = _place(start), _place(end)
    x, y = (x0 + x1) / 2, (y0 + y1) / 2
    if abs(x1 - x0) + abs(y1 - y0) <= PITCH:  # no room between its legs
        x, y = (x + 34, y) if x0 == x1 else (x, y - 27)
    legs = _path(f"M{x0:g} {y0:g}L{x:g} {y:g}L{x1:g} {y1:g}", "#7a5a2e", 2)
    if name.startswith("D"):  # the stripe is at the second leg
        y -= 4
        legs += _rect(x - 15, y - 14, 30, 5, "#222")
    return legs + _rect(x - 15, y - 10, 30, 20, "#e6c78f", 4) + _text(x, y, name, size=14)


def draw(steps: Sequence[Step]) -> bytes:
    wires, badges = [], []
    for number, step in enumerate(steps, 1):
        ink, holes = _INKS.get(step.colour, "#7a5a2e"), step.holes
        if step.part:
            badges.append(_part(holes[0], holes[1], step.part))
        elif len(holes) == 2:
            wires.append(_jumper(holes[0], holes[1], ink))
        elif holes:
            wires.append(_lead(holes[0], str(step.end), ink))
        badges += [_badge(hole, number, ink) for hole in holes]
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        'font-family="sans-serif" text-anchor="middle">'
        '<defs><path id="hole" d="M-4 -4h8v8h-8z" fill="#aaa79d"/></defs>'
        f'<g transform="rotate(180 {WIDTH // 2} {HEIGHT // 2})">'
    )
    layers = [*_board(), *_chips(), *wires, *_column_numbers(), *badges]
    return "\n".join([head, *layers, "</g></svg>\n"]).encode()
