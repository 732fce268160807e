"""Released names. Each game now counts its own ways, and `percent` is in `rolltray_core.dice`."""

# ruff: noqa: F401
from rolltray_core.dice import percent
from rolltray_core.games.contest import ways as contest
from rolltray_core.games.cubes import ways as cubes
from rolltray_core.games.tide import ways as tidepool
