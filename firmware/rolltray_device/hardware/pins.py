"""The one table of the Pico's pins, as GP numbers. The firmware and the wiring both read it."""

# Each button joins its pin to ground; the internal pull-up does the rest.
BUTTONS = (("ROLL", 2), ("MODE", 3), ("LEFT", 4), ("RIGHT", 5), ("OK", 6), ("BACK", 7))

MATRIX_SPI = 0
MATRIX_BAUD = 1_000_000
MATRIX_CS = 17
MATRIX_SCK = 18
MATRIX_MOSI = 19

PIEZO = 15

LIGHT = 16
LIGHT_PIXELS = 8
