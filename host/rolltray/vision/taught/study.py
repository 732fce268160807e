"""From an example's picture to its digest, and from that to what is compared."""

import zlib
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from rolltray.vision import geometry, proof
from rolltray.vision.die_shapes import RESULTS, SHAPES, DieShape
from rolltray.vision.geometry import Array
from rolltray.vision.reader import layout
from rolltray.vision.reader.looks import Examiner, Guess, Look
from rolltray.vision.taught import appearance, patterns
from rolltray.vision.taught.example import Example

METHOD = 3  # raise it whenever a digest's contents or their meaning change
MOST_LOOKS = 3
POSE_PX = 10
RELIEF_STEPS = 24  # to each unit, in a byte

# A digest is a checksum, a head, and a record for each face that gives the result.
_SEAL_BYTES = 4
_HEAD = np.dtype(
    [
        ("family", "u1"),
        ("read_as", "u1"),
        ("appearance", "<f4", appearance.LENGTH),
        ("pose", "<f2", POSE_PX**2),
    ]
)
_FACE = np.dtype([("blank", "<f4"), ("relief", "i1", (layout.FACE_PX, layout.FACE_PX))])
_NAMES = tuple(SHAPES)
_INDEX: dict[tuple[str, int], int] = {result: index for index, result in enumerate(RESULTS)}

FAMILIES = {
    name: next(each for each in SHAPES.values() if each.outline == shape.outline)
    for name, shape in SHAPES.items()
}
"""For each shape, the first whose faces are straightened as its own are: a d10, for a tens die."""


class Lesson:
    """An example whose digest is current. Its faces are unpacked when they are first compared."""

    def __init__(self, example: Example) -> None:
        self.example = example
        head = np.frombuffer(example.digest, _HEAD, 1, _SEAL_BYTES)[0]
        self.family: DieShape = SHAPES[_NAMES[head["family"]]]
        """As what shape its faces were straightened. The networks may have mistaken it."""
        self.told = None if example.face is None else _INDEX[example.shape, example.face]
        self.read_as = int(head["read_as"])
        """The networks' own guess. It is an index into `RESULTS`, as `told` is."""
        self.appearance: Array = head["appearance"]
        self.pose: Array = head["pose"]
        """A thumbnail, by which two pictures of one throw are known."""

    def marks(self) -> list[patterns.Marks]:
        faces = np.frombuffer(self.example.digest, _FACE, offset=_SEAL_BYTES + _HEAD.itemsize)
        return [
            patterns.Marks(each["relief"] / np.float32(RELIEF_STEPS), float(each["blank"]))
            for each in faces
        ]

    @cached_property
    def patterns(self) -> list[tuple[Array, float]]:
        """Each face's pattern, and how blank it is."""
        return [(patterns.pattern_of(each, self.family), each.blank) for each in self.marks()]


class Studier:
    """Makes digests with a folder's networks. Several threads may use it at once."""

    def __init__(self, models: Path) -> None:
        self._examiner = Examiner(models)
        self._stamp = METHOD
        for name in ("shape", "face"):
            self._stamp = zlib.crc32((models / f"{name}.onnx").read_bytes(), self._stamp)

    def digest_of(self, example: Example) -> bytes:
        tile = proof.tile_of(example.picture, 0)
        look = self._look(tile)
        guess = _telling(look, example)
        family = FAMILIES[guess.shape.name if guess else example.shape]
        pose = cv2.resize(tile, (POSE_PX, POSE_PX), interpolation=cv2.INTER_AREA).mean(axis=2)
        pose = (pose - pose.mean()).ravel()
        pose /= np.linalg.norm(pose) + 1e-3
        looks = appearance.appearance_of(look, guess)
        head = _NAMES.index(family.name), look.results.argmax(), looks, pose
        marks = [patterns.marks_on(face.crop) for face in (guess.faces if guess else ())]
        faces = [(e.blank, (e.relief * RELIEF_STEPS).round().clip(-127, 127)) for e in marks]
        body = np.array([head], _HEAD).tobytes() + np.array(faces, _FACE).tobytes()
        return self._seal(body) + body

    def is_current(self, digest: bytes) -> bool:
        """False if it is missing, damaged, or was made with other networks."""
        body = digest[_SEAL_BYTES:]
        return bool(body) and digest[:_SEAL_BYTES] == self._seal(body)

    def _seal(self, body: bytes) -> bytes:
        return zlib.crc32(body, self._stamp).to_bytes(_SEAL_BYTES)

    def _look(self, tile: Array) -> Look:
        """A proof's die is off its middle if it lay by the edge of the frame."""
        middle, width = np.full(2, proof.TILE_PX / 2), proof.TILE_PX / proof.MARGIN
        for _ in range(MOST_LOOKS):
            view = geometry.square_view(middle, width * layout.SHAPE_MARGIN)
            (look,) = self._examiner.look(tile, [view])
            if look.framed:
                break
            middle, width = (look.box[:2] + look.box[2:]) / 2, max(look.box[2:] - look.box[:2])
        return look


def _telling(look: Look, example: Example) -> Guess | None:
    """Of the faces that may be on top, the one that the player most likely spoke of."""
    shape = SHAPES[example.shape]

    def promise(guess: Guess) -> float:
        told = (guess.shape.name, example.face) in RESULTS and example.face is not None
        belief = guess.values[guess.shape.faces.index(example.face or 0)] if told else 0.0
        return guess.share * (0.1 + float(belief))

    fitting = [each for each in look.guesses if each.shape.outline == shape.outline]
    return max(fitting or look.guesses[:1], key=promise, default=None)
