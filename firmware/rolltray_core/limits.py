"""Every size that Rolltray bounds. They are what lets the largest game fit a Pico's memory."""

CHARACTERS = 12
POOLS_A_CHARACTER = 16
POOLS_A_PARTY = 96
POOL_SIZE = 4
TIDE_DICE = 3
SIDES = 8
FACTORS_AND_HELPERS = 16
STRENGTH = 3  # of a factor, a helper or a banked aid
NET_MODIFIER = 12
BANKED_AIDS = 4  # for each character, and for the whole party
TRAITS_A_CHARACTER = 16
TRAITS_A_PARTY = 48
SCENE_FACTORS = 8
RESTS_PER_DAY = 99
NAME_BYTES = 48
NOTE_CHARACTERS = 1000
COMMAND_ID_BYTES = 32
REMEMBERED_COMMANDS = 32
UNDO_DEPTH = 20
COUNTER = (1 << 30) - 1  # the largest whole number that MicroPython holds without allocating
