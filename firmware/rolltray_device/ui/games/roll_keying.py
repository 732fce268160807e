"""Real dice for a roll in notation. Each face decides which die is asked for next."""

from rolltray_core import limits
from rolltray_core.games import roll as rules
from rolltray_core.notation import throwing
from rolltray_device.ui import font, keying
from rolltray_device.ui.canvas import WIDTH
from rolltray_device.ui.games.roll_results import die
from rolltray_device.ui.games.roll_steps import die_name
from rolltray_device.ui.stage import Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.notation.expression import Expression, Term
    from rolltray_device.ui.stage import Asks, Stage

# A die's place is this many times the number of the first-thrown die that it is or follows from,
# plus the rerolls and explosions since. Pairs in a dict would take 3 KB for a hundred dice.
_PLACES_A_DIE = limits.DICE_A_ROLL
_FATE_FACES = (5, 3, 1)  # so that RIGHT first gives a plus, and LEFT a minus
_CAUSES = {throwing.FIRST: "", throwing.EXPLOSION: "+", throwing.REROLL: "="}


def ask_faces(stage: "Stage", notation: str, earlier: "list[int]") -> "Asks[list[int]]":
    """Each die starts on its `earlier` face, also when a die before it now explodes."""
    stage.at_home = False
    expression = rules.read(notation)
    places, known = _places(expression, earlier), list(earlier)
    faces: list[int] = []
    asked: list[tuple[int, Term]] = []
    while True:
        wanted = throwing.wanted(expression, faces)
        if not wanted:
            return faces
        term, cause = wanted.term, wanted.cause
        place, before = _next_place(asked[-1][0] if asked else 0, cause), b""
        if faces:
            kept, exploded = cause != throwing.REROLL, cause == throwing.EXPLOSION
            before = die(asked[-1][1], faces[-1], kept, exploded) + b"\0\0"
        if cause != throwing.FIRST:
            stage.effects.click(2600)
        if place not in places:
            places.append(place)
            known.append(0)
        at = places.index(place)
        first = 0 if term.fate else keying.first_face(term.sides, len(faces)) or 0
        face = yield from _ask_face(stage, term, cause, before, known[at] or first)
        if face:
            known[at] = face
            faces.append(face)
            asked.append((place, term))
        elif faces:
            del faces[-1], asked[-1]
        else:
            raise Leave


def _ask_face(
    stage: "Stage", term: "Term", cause: str, before: bytes, face: int
) -> "Asks[int | None]":
    """`before` is the picture of the die before, which shows whether it called for this one."""
    if term.sides > keying.MOST_TURNED:
        return keying.ask_digits(stage, _CAUSES[cause] + die_name(term), term.sides, face)
    name = font.render(die_name(term))

    def draw(shown: "int | None") -> None:
        stage.canvas.clear()
        stage.canvas.put(before + die(term, shown), 0)
        if len(before) + len(die(term, term.sides)) + len(name) < WIDTH:
            stage.canvas.put_right(name, 1)

    if not term.fate:
        return keying.turn(stage, range(1, term.sides + 1), face or None, draw)
    # A d6 that stood in for a Fate die keeps its face, unless it is turned to another worth.
    alike = [face if face and term.worth(face) == term.worth(f) else f for f in _FATE_FACES]
    return keying.turn(stage, alike, face or None, draw)


def _next_place(last: int, cause: str) -> int:
    return last + (_PLACES_A_DIE - last % _PLACES_A_DIE if cause == throwing.FIRST else 1)


def _places(expression: "Expression", faces: "list[int]") -> "list[int]":
    places: list[int] = []

    def give(_: "Term", cause: str) -> int:
        places.append(_next_place(places[-1] if places else 0, cause))
        return faces[len(places) - 1]

    if faces:
        throwing.throw(expression, give)
    return places
