"""The sizes of the networks' inputs and the meaning of their outputs, shared with training."""

from rolltray.vision.die_shapes import NUMERALS, OTHER_SHAPES
from rolltray.vision.geometry import SHAPE_UNIT_PX as SHAPE_UNIT_PX


def _after(last: slice, count: int) -> slice:
    return slice(last.stop, last.stop + count)


# The finder: a heat map of centres, then each die's offset in cells and its log size.
FINDER_STRIDE = 8
FINDER_CHANNELS = 5
FINDER_UNIT_PX = 32.0
FINDER_LARGEST_PX = 54.0

# The shape network sees a square crop, `SHAPE_MARGIN` times as wide as the die.
SHAPE_PX = 64
SHAPE_MARGIN = 1.3
SHAPE_STRIDE = 4

KINDS = ("none", "d6", "d4", "other")
FAULTS = ("cocked", "stacked", "hidden")
KIND = slice(0, len(KINDS))
FAULT = _after(KIND, len(FAULTS))
BOX = _after(FAULT, 4)  # the centre's offset and the log size, in shape units
GLANCE = _after(BOX, 6)  # a d6's value, without straightening its face
OTHER_SHAPE = _after(GLANCE, len(OTHER_SHAPES))  # if its kind is `other`
GLARE = OTHER_SHAPE.stop  # whether a highlight washes out a face that gives the result
SHAPE_FACTS = GLARE + 1

# In its maps, each cell describes the face that it lies on.
TOP = 0  # a softmax over all the cells says where the top face is
FACE_HEAT = 1  # the centre of any face
FRAME = slice(2, 9)  # the offset to a regular face's centre, then `geometry.encode_polygon`
CORNERS = _after(FRAME, 6)  # offsets to a pointed face's apex, left corner and right corner
NORMAL = _after(CORNERS, 2)  # the part of the face's normal that lies across the line of sight
# The code's direction depends on the number of corners, so each number has its own channels.
SPINS = {4: slice(5, 7), 3: _after(NORMAL, 2), 5: _after(_after(NORMAL, 2), 2)}
SHAPE_CHANNELS = SPINS[5].stop
D6_HEAT, D4_HEAT, D6_FRAME, D4_CORNERS = TOP, FACE_HEAT, FRAME, CORNERS  # their released names

# The face network sees one face, straightened. Each class 0 means "not such a face".
FACE_PX = 48
D6_VALUE = slice(0, 7)
D4_VALUE = _after(D6_VALUE, 5)
BLURRED = D4_VALUE.stop
D4_LEFT = slice(BLURRED + 1, BLURRED + 6)  # a d4's other two numbers, which only help it to learn
D4_RIGHT = _after(D4_LEFT, 5)
NUMERAL = _after(D4_RIGHT, len(NUMERALS))  # on any shape that has one numeral a face
FACE_FACTS = NUMERAL.stop
