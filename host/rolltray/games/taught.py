"""What a game is told about taught dice: their kinds, and whose they are in this campaign."""

from dataclasses import dataclass

from rolltray.errors import RolltrayError
from rolltray.parse import names, typed
from rolltray.vision.die_shapes import SHAPES

FATE = "dF"
KINDS = ("d4", "d6", "d8", "d10", "d100", "d12", "d20", FATE)
_FATE_LABELS = {1: "−", 3: "blank", 5: "+"}  # by the face of a d6 that stands for each
_FATE_SPELLINGS = {1: "- minus -1", 3: "0 o blank", 5: "+ plus +1 1"}
_FATE_WORDS = {word: face for face, words in _FATE_SPELLINGS.items() for word in words.split()}


@dataclass(frozen=True)
class Owner:
    name: str  # a character's, or a side's
    pool: str | None = None

    def __str__(self) -> str:
        return f"{self.name}'s {self.pool}" if self.pool else self.name


@dataclass(frozen=True)
class KnownDie:
    name: str
    fate: bool = False
    owners: tuple[Owner, ...] = ()  # several, if it was shown for the pools of several


def kind_named(text: str) -> str:
    kind = names.keyword(text, (*KINDS, "fate"))
    if kind not in (*KINDS, "fate"):
        raise RolltrayError(f"A die's shape is one of {', '.join(KINDS)}, and not {text[:40]}.")
    return FATE if kind == "fate" else kind


def shape_of(kind: str) -> str:
    return "d6" if kind == FATE else kind


def faces_of(kind: str) -> dict[int, str]:
    """Each face as the reader gives it, with its label."""
    if kind == FATE:
        return _FATE_LABELS
    return {face: f"{face:02}" if kind == "d100" else str(face) for face in SHAPES[kind].faces}


def face_named(text: str, kind: str) -> int:
    """A d10's 0 is its 10, and a Fate die's faces are signs."""
    word, faces = typed.plain(text).strip().lower(), faces_of(kind)
    spellings = {label: face for face, label in faces.items()} | {"0": 10 if kind == "d10" else 0}
    face = (_FATE_WORDS if kind == FATE else spellings).get(word)
    if face is None or face not in faces:
        first, *_, last = faces.values()
        have = "-, 0 and +" if kind == FATE else f"{first} to {last}"
        hint = f" Fate dice have the shape {FATE}." * (kind == "d6" and word in _FATE_WORDS)
        raise RolltrayError(f"A {kind} has no face {text[:40]!r}: its faces are {have}.{hint}")
    return face


def fate_face(face: int) -> int:
    """Of the two faces of a d6 that stand for a sign, the one by which it is taught."""
    return face - 1 + face % 2
