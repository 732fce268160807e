"""Which modules are in memory. A Pico cannot hold every game, let alone beside a large party.

The first picture waits only for what it needs. The rest is loaded between presses just after it,
since an import from deep in a dialogue is slow, and hard on the chip's small stack. Only the
campaign's games are loaded ahead, and only while there is room. A game that is wanted later takes
the place of others.

A screen that is open holds on to its own modules, so letting go of them never harms it.
"""

import sys

from rolltray_core import games as rules
from rolltray_device.ui import games

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from rolltray_core.table import Table

# In each of these, a module comes after those that it imports.
_RULES = (
    "rolltray_core.reliance",
    "rolltray_core.undo",
    "rolltray_core.shared",
    "rolltray_core.handover",
)
_NO_PART_IN_A_PUSH = (
    "rolltray_device.ui.keying",
    "rolltray_device.ui.characters",
    "rolltray_device.ui.rolling",
    "rolltray_device.ui.games.generic",
    "rolltray_device.ui.mending",
    "rolltray_device.ui.history",
    "rolltray_core.correction",
)
_SELDOM_USED = ("rolltray_device.ui.party_menu", "rolltray_device.ui.setup_menu")
_ROOM_TO_PLAY = 30_000  # free bytes, which a game that is being loaded must leave
_MENU_BYTES = 5000
_ROOM_FOR_A_PARTY = 100_000  # and above which nothing need go for a push
_PIECES = (12_000, 8000, 4000)  # bytes; the largest that there is stays whole through an import
_RESERVES = (5000, 3000)  # bytes in one piece, for an open file and a stretch of it
_BYTES_A_KB = 1000 if sys.maxsize < 1 << 32 else 1600  # a game is larger on a 64-bit port


class Loader:
    def __init__(self, table: "Table", collect_garbage: "Callable[[], int]") -> None:
        self._table, self._collect_garbage = table, collect_garbage
        self._piece: bytearray | None = None
        self._reserve: bytearray | None = None  # given up when the heap has no other piece
        self._modules: list[str] = []
        self._seldom_used: list[str] = []
        self._tried: list[str] = []  # games
        self._start_again()

    def step(self) -> bool:
        """Load one more module, or else collect garbage. Says whether there was more to do."""
        rules.before_loading = self._load_game  # not sooner, for the first picture's sake
        self._reserve = self._reserve or _piece(_RESERVES)
        try:
            if self._modules:
                self._load([self._modules.pop(0)])
                return True
            free = self._collect_garbage()
            if free < _ROOM_TO_PLAY:  # the party has grown
                free = self._make_room([self._table.next["game"]] + games.on_screen, free)
            for name in self._by_use():
                if name not in self._tried:
                    self._tried.append(name)
                    if name == self._table.next["game"] or free > _room_for(name):
                        self._modules = list(games.modules_of(name))
                    return True
            if self._seldom_used and free > _ROOM_TO_PLAY + _MENU_BYTES:
                self._modules = [self._seldom_used.pop()]
        except MemoryError:  # compiling from source takes much more; it is tried again on first use
            return True
        return bool(self._modules)

    def is_short_of_room(self) -> bool:
        """Whether a second party would need `make_room_for_a_party`."""
        return self._collect_garbage() <= _ROOM_FOR_A_PARTY

    def make_room_for_a_party(self) -> None:
        """Let go of every game, and of the menus."""
        self._reserve = None
        self._forget(_NO_PART_IN_A_PUSH + _SELDOM_USED)
        self._keep_only([])
        self._start_again()
        self._collect_garbage()

    def let_go_of_the_idle(self) -> None:
        """The heap has run out: keep only the game that is on the screen."""
        self._reserve = None
        self._forget(_SELDOM_USED)
        self._keep_only(games.on_screen)
        self._collect_garbage()

    def _start_again(self) -> None:
        self._modules, self._seldom_used = list(_RULES + _NO_PART_IN_A_PUSH), list(_SELDOM_USED)
        self._tried = []

    def _by_use(self) -> "list[str]":
        """The campaign's games, from the most likely to be wanted."""
        party, shown = self._table.party, self._table.next["game"]
        others = [name for name in party.played() if name != shown]
        on_mode = [name for name in others if games.above(name, party) == name]
        return [shown] + on_mode + [name for name in others if name not in on_mode]

    def _load_game(self, name: str, package: str) -> None:
        """A game's rules or its screens are wanted now."""
        paths = [path for path in games.modules_of(name) if path.startswith(package)]
        if any(path not in sys.modules for path in paths):
            self._make_room([name] + games.on_screen, self._collect_garbage())
            self._load(paths)

    def _make_room(self, needed: "list[str]", free: int) -> int:
        """Other games go, one by one, until the first has room. Gives the bytes then free."""
        room, others = _room_for(needed[0]), [name for name in self._by_use() if name not in needed]
        if free < room and self._forget(_SELDOM_USED):
            free = self._collect_garbage()
        for count in range(len(others), -1, -1):
            if free < room and self._keep_only(needed + others[:count]):
                free = self._collect_garbage()
        return free

    def _load(self, paths: "list[str]") -> None:
        """Modules that come and go would leave the heap in crumbs, so they are denied one piece."""
        missing = [path for path in paths if path not in sys.modules]
        self._piece = _piece(_PIECES) if missing else None
        try:
            for path in missing:
                try:
                    __import__(path)
                except MemoryError:
                    self._piece = self._reserve = None
                    self._forget(_SELDOM_USED)
                    self._collect_garbage()
                    __import__(path)
        finally:
            self._piece = None

    def _keep_only(self, names: "list[str]") -> bool:
        """Says whether there was any other game to let go of."""
        kept = [path for name in names for path in games.modules_of(name)]
        others = [name for name in rules.NAMES if name not in names and games.modules_of(name)]
        for name in others:
            games.unload(name)
        paths = [path for name in others for path in games.modules_of(name) if path not in kept]
        return self._forget(paths)

    def _forget(self, paths: "Sequence[str]") -> bool:
        """Says whether any of these was in memory."""
        count = len(sys.modules)
        for path in paths:
            if sys.modules.pop(path, None):
                package, name = path.rsplit(".", 1)
                delattr(sys.modules[package], name)
        self._modules = [path for path in self._modules if path not in paths]
        return len(sys.modules) < count


def _piece(sizes: "Sequence[int]") -> "bytearray | None":
    """The first of these that the heap has in one piece."""
    for size in sizes:
        try:
            return bytearray(size)
        except MemoryError:
            pass
    return None


def _room_for(name: str) -> int:
    """The free bytes with which the rest of a game can be loaded, roughly."""
    paths = games.modules_of(name)
    missing = [path for path in paths if path not in sys.modules]
    return _ROOM_TO_PLAY + _BYTES_A_KB * games.size_kb(name) * len(missing) // max(1, len(paths))
