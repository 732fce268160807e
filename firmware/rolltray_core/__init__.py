"""The rules, odds, table and wire format. No I/O, no clock, no randomness of its own.

Everything here runs unchanged on CPython and on MicroPython.
"""

VERSION = "0.2.0"
