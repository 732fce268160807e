"""Which modules are in memory. A Pico cannot hold them all beside two of the largest parties.

The first picture waits only for what it needs. The rest is loaded between presses just after it,
since an import from deep in a dialogue is slow, and hard on the chip's small stack.
"""

import sys

from rolltray_core.games import NAMES
from rolltray_device.ui import games

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Each comes after those that it imports.
_RULES = (
    "rolltray_core.reliance",
    "rolltray_core.undo",
    "rolltray_core.handover",
    "rolltray_core.shared",
    "rolltray_core.games.two_d6_changes",
)
_NO_PART_IN_A_PUSH = (
    "rolltray_device.ui.mending",
    "rolltray_device.ui.history",
    "rolltray_device.ui.party_menu",
    "rolltray_device.ui.setup_menu",
    "rolltray_core.correction",
)
_ROOM_FOR_A_GAME = 55_000  # free bytes, above which a game is loaded before it is asked for
_ROOM_FOR_A_PARTY = 100_000  # and above which nothing need go


class Loader:
    def __init__(self, collect_garbage: "Callable[[], int]") -> None:
        self._collect_garbage = collect_garbage
        self._modules = list(_RULES + _NO_PART_IN_A_PUSH)
        self._games = list(NAMES)

    def step(self) -> bool:
        """Load one more module, or else collect garbage. Says whether there was one to load."""
        try:
            if self._modules:
                __import__(self._modules.pop(0))
            elif self._collect_garbage() > _ROOM_FOR_A_GAME and self._games:
                games.get(self._games.pop())
            else:
                return False
        except MemoryError:  # compiling from source takes much more; it is tried again on first use
            pass
        return True

    def make_room(self, game: str) -> None:
        """A second party is on its way in: if memory is short, let go of all but this game."""
        if self._collect_garbage() > _ROOM_FOR_A_PARTY:
            return
        for path in list(_NO_PART_IN_A_PUSH) + games.forget_all_but(game):
            if sys.modules.pop(path, None):
                package, name = path.rsplit(".", 1)
                delattr(sys.modules[package], name)
        self._modules, self._games = list(_RULES + _NO_PART_IN_A_PUSH), list(NAMES)
        self._collect_garbage()
