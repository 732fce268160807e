"""The sizes of the networks' inputs and the meaning of their outputs, shared with training."""

# The finder: a heat map of centres, then each die's offset in cells and its log size.
FINDER_STRIDE = 8
FINDER_CHANNELS = 5
FINDER_UNIT_PX = 32.0
FINDER_LARGEST_PX = 54.0

# The shape network sees a square crop, `SHAPE_MARGIN` times as wide as the die.
SHAPE_PX = 64
SHAPE_MARGIN = 1.3
SHAPE_STRIDE = 4
SHAPE_UNIT_PX = 16.0

KINDS = ("none", "d6", "d4", "other")
FAULTS = ("cocked", "stacked", "hidden")
KIND = slice(0, 4)
FAULT = slice(4, 7)
BOX = slice(7, 11)  # the centre's offset and the log size, in shape units
GLANCE = slice(11, 17)  # a d6's value, without straightening its face
SHAPE_FACTS = 17

D6_HEAT = 0  # the centre of a d6's top face
D4_HEAT = 1  # the centre of each face of a d4
D6_FRAME = slice(2, 9)  # see `geometry.encode_square`
D4_CORNERS = slice(9, 15)  # offsets to the apex, the left corner and the right corner
SHAPE_CHANNELS = 15

# The face network sees one face, straightened. Each kind's class 0 means "not such a face".
FACE_PX = 48
D6_VALUE = slice(0, 7)
D4_VALUE = slice(7, 12)
BLURRED = 12
D4_LEFT = slice(13, 18)  # the face's other two numbers, which only help it to learn
D4_RIGHT = slice(18, 23)
FACE_FACTS = 23
