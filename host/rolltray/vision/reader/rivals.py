"""What a die shows if it has another shape than it seems to, for a roll that names its dice."""

from rolltray.vision.die_shapes import RESULTS_OF, SHAPES, DieShape
from rolltray.vision.reader.sighting import Sighting
from rolltray.vision.reading import Rival

LEAST_CHANCE = 0.002


def rivals_of(sighting: Sighting) -> tuple[Rival, ...]:
    """One for each other shape that it could have, the likeliest first."""
    rivals = [
        Rival(shape.name, _face_as(shape, sighting), chance)
        for name, shape in SHAPES.items()
        if shape is not sighting.shape
        and (chance := float(sighting.results[RESULTS_OF[name]].sum())) >= LEAST_CHANCE
    ]
    return tuple(sorted(rivals, key=lambda rival: -rival.chance))


def _face_as(shape: DieShape, sighting: Sighting) -> int:
    """The marks are read only for the likely shapes. Any other takes the number that was read."""
    was_read = any(guess.shape is shape for look in sighting.looks for guess in look.guesses)
    if not was_read and sighting.face is not None and sighting.face in shape.faces:
        return sighting.face
    return shape.faces[int(sighting.results[RESULTS_OF[shape.name]].argmax())]
