"""Rolltray on the laptop: the logbook, the link to the tray and the dice reader."""

from rolltray import _moved as _moved  # importing it makes the released names importable
