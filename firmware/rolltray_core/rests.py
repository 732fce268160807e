"""Released names. They now live in `rolltray_core.games.tide_rests`."""

# ruff: noqa: F401
from rolltray_core.games.tide_rests import rest, sleep
