"""A roll of Dice as pictures: the total in big digits, and its details.

A die that counts is its number over a base, which is thick for a success in a pool. One that was
dropped or rerolled is in brackets, with no base. One that exploded has a `!`.
"""

from rolltray_core.games import roll as rules
from rolltray_device.ui import art, font, pictures
from rolltray_device.ui.canvas import WIDTH, Canvas
from rolltray_device.ui.games.generic import MARKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from rolltray_core.games.roll import RollEvent
    from rolltray_core.notation.expression import Term

_BIG_DIGITS = art.pack("""
.###. ..## ####. ####. ##.## ##### .###. ##### .###. .###. ..... ...
##.## .### ...## ...## ##.## ##... ##... ...## ##.## ##.## ..#.. ...
##.## #### ...## ...## ##.## ####. ####. ...## ##.## ##.## ..#.. ...
##.## ..## .###. .###. ##### ...## ##.## ..##. .###. .#### ##### ###
##.## ..## ##... ...## ...## ...## ##.## .##.. ##.## ...## ..#.. ...
##.## ..## ##... ...## ...## ...## ##.## .##.. ##.## ...## ..#.. ...
.###. ..## ##### ####. ...## ####. .###. .##.. .###. .###. ..... ...
""")
_STAR = font.sprite(art.VERDICTS, 3)
_FATE = (b"\4\4\4", b"\0\0\0", b"\4\x0e\4")
_THIN_BASE, _THICK_BASE = 0x40, 0xC0
_GAP = b"\0\0"
_APART = 4  # columns, lest the last die read as a digit of the total
_MOST_BESIDE_THE_TOTAL = 4
_MILLION_DIGITS = 6


def big(number: str) -> bytes:
    return b"\0".join([font.sprite(_BIG_DIGITS, "0123456789+-".index(each)) for each in number])


def die(term: "Term", face: "int | None", kept: bool = True, exploded: bool = False) -> bytes:
    """With no face, it is a question mark."""
    if face is None:
        sprite = font.render("?")
    else:
        sprite = _FATE[term.worth(face) + 1] if term.fate else font.render(str(face))
    if exploded:
        sprite += font.render("!", 1)
    if not kept:
        return font.render("(") + b"\0" + sprite + font.render(")", 1)
    base = _THICK_BASE if face and term.success and term.worth(face) else _THIN_BASE
    return bytes([column | base for column in sprite])


def tumbler(term: "Term") -> "Callable[[Canvas, list[int], int, int], object]":
    """What draws these dice as they tumble."""

    def draw(canvas: Canvas, faces: "list[int]", sides: int, x: int) -> None:
        canvas.put(_GAP.join([die(term, face or None) for face in faces]), x)

    return draw


def cue(event: "RollEvent") -> str:
    """A natural is marked, and not ruled on: it never changes the light of a verdict."""
    if "tone" not in event:
        return "natural" if _is_top_natural(event) else "plain"
    is_great = _is_best(event) or (event["tone"] == "good" and _is_top_natural(event))
    return "great" if is_great else event["tone"]


def draw_total(canvas: Canvas, event: "RollEvent") -> None:
    left, total, mark = _layout(event)
    canvas.put(left, 0)
    canvas.put_right(mark)
    x = len(left) + (WIDTH - len(left) - len(total) - len(mark)) // 2
    canvas.put(total, max(x, len(left) + _APART) if left else x)
    canvas.meaning = ("text", lambda: _meaning(event))


def _meaning(event: "RollEvent") -> "tuple[object, ...]":
    """The roller, the roll, its total and its outcome in the page's words, then every die."""
    outcome = rules.outcome_of(event) if "outcome" in event else None
    words = " " + outcome.get("words", outcome["name"]) if outcome else ""
    words += f", natural {event['natural']}" if "natural" in event else ""
    dice = ""
    for fallen in [] if _is_bare(event) else rules.counting(event):
        for at, face in enumerate(fallen.faces):
            text = "-0+"[fallen.term.worth(face) + 1] if fallen.term.fate else str(face)
            text += "!" if fallen.exploded(at) else ""
            dice += " " + text if at in fallen.kept else f" ({text})"
    notation = event["notation"]
    edge = {"2d20kh1": "ADV", "2d20kl1": "DIS"}.get(notation[:7])
    roll = ("text", (edge,), " d20", notation[7:]) if edge else notation
    whole = ("total", event["character"], roll, _total_text(event), words)
    return "text", whole, f" Dice{dice}." if dice else ""


def in_full(event: "RollEvent") -> "list[bytes | str]":
    """Pictures of every die, and then the words for all that the roll was."""
    rows = [b""]
    for sprite in _dice(event):
        if len(rows[-1]) + len(sprite) > WIDTH:
            rows.append(b"")
        rows[-1] += sprite + _GAP
    words = (
        "=" + _total_text(event),
        event.get("outcome") or "",
        event.get("label", ""),
        event["notation"],
        f"VS {event['vs']}" if "vs" in event else "",
    )
    pages: list[bytes | str] = list(rows)
    return pages + [word for word in words if word]


def _layout(event: "RollEvent") -> "tuple[bytes, bytes, bytes]":
    """What stands left of the total, the total, and its mark. Each gives way to the total."""
    text = _total_text(event)
    mark = _STAR if _is_best(event) else MARKS.get(event.get("tone", ""), b"")
    total = big(text)
    if len(total) > WIDTH - len(mark) - bool(mark):
        total = font.tall(text)
    if len(total) > WIDTH:  # only its millions fit
        return b"", font.tall(text[:-_MILLION_DIGITS]) + font.render("M", 1, 2), mark
    if len(total) > WIDTH - len(mark) - bool(mark):
        mark = b""
    left = b""
    if _is_top_natural(event):
        left = _STAR
    elif len(event["faces"]) <= _MOST_BESIDE_THE_TOTAL and not _is_bare(event):
        left = _GAP.join(list(_dice(event)))
    room = WIDTH - len(total) - _APART - (len(mark) + len(_GAP) if mark else 0)
    return left if len(left) <= room else b"", total, mark


def _total_text(event: "RollEvent") -> str:
    is_on_the_ladder = event["total"] > 0 and rules.read(event["notation"]).terms()[0].fate
    return pictures.signed(event["total"]) if is_on_the_ladder else str(event["total"])


def _is_bare(event: "RollEvent") -> bool:
    """Whether the total is just the face of its one die."""
    return event["faces"] == [event["total"]] and "dF" not in event["notation"]


def _is_top_natural(event: "RollEvent") -> bool:
    return "natural" in event and event["natural"] == rules.read(event["notation"]).terms()[0].sides


def _is_best(event: "RollEvent") -> bool:
    """Whether it is the first of a system's several good outcomes, such as a critical."""
    good = [each["name"] for each in event.get("outcomes", ()) if each["tone"] == "good"]
    return len(good) > 1 and event.get("outcome") == good[0]


def _dice(event: "RollEvent") -> "Iterator[bytes]":
    for fallen in rules.counting(event):
        for at, face in enumerate(fallen.faces):
            yield die(fallen.term, face, at in fallen.kept, fallen.exploded(at))
