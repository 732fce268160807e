"""Which modules are in memory. A Pico cannot hold them all, let alone beside a large party.

The first picture waits only for what it needs. The modules that a press may need next are loaded
between presses, since an import from deep in a dialogue is slow, and hard on the chip's small
stack. When room is short the other games go first, and then what is seldom used. Whatever is not in
memory is loaded when it is used.

A screen that is open holds on to its own modules, so letting go of them never harms it.
"""

import sys

from rolltray_core import games as rules
from rolltray_device.ui import games

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from rolltray_core.table import Table
    from rolltray_device.parts import Parts

_CORE, _UI = "rolltray_core.", "rolltray_device.ui."
# In each of these, a module comes after those that it imports.
_IN_EVERY_GAME = (
    (_UI, "pictures characters rolling games.generic keying"),
    (_CORE, "reliance undo"),
    (_UI, "mending history"),
)
_SELDOM_USED = ((_UI, "games.rule_entries setup_menu"), (_CORE, "roster"), (_UI, "party_menu"))
_NEVER_AHEAD = ((_CORE, "correction shared handover"),)  # a screen says "..." before they run
_ROOM_TO_PLAY = 52_000  # free bytes between presses; a correction takes 8 KB of them
_MODULE_BYTES = 6000  # the largest takes about this
_PIECES = (9500, 4000)  # bytes; installed as source, the table of names grows once by 9 KB
_RESERVES = (2500,)  # for an open file and a stretch of it
_SHORT_OF_ROOM = 38_000  # below which the heap may be left with no such piece
_ROOM_FOR_A_PARTY = 100_000  # above which nothing need go for a push
_BYTES_A_KB = 1000 if sys.maxsize < 1 << 32 else 1600  # a game is larger on a 64-bit port


class Loader:
    def __init__(self, table: "Table", board: "Parts") -> None:
        self._table, self._board = table, board
        self._filling: list[bytearray] = []  # of the scratch area, while a party is read
        self._reserve: list[int] = []  # given up when the heap has no other piece
        self._game = ""  # that the modules ahead were chosen for; none while no game is loaded
        self._ahead: list[str] = []
        self.before_a_game: Callable[[], None] = lambda: None  # since loading one takes a while
        self.spare: list[bytearray] = []  # what the journal has set aside, for the last resort
        rules.before_loading = self._load_game

    def step(self) -> bool:
        """Collect garbage, then load or let go of a module. Says whether there is more to do."""
        self._filling.clear()
        if self._game != self._table.next["game"]:
            self._game = self._table.next["game"]
            self._ahead = [path for path in self._wanted() if path not in sys.modules]
        free = self._board.collect_garbage()
        if free < _SHORT_OF_ROOM:
            self._reserve = self._reserve or _piece(_RESERVES)
        if free < _ROOM_TO_PLAY + _MODULE_BYTES:
            self._ahead = [path for path in self._ahead if path in self._needed()]
        if free < _ROOM_TO_PLAY and _let_go_of_one([self._game] + games.on_screen):
            return True
        if not self._ahead:
            return False
        piece = self._set_pieces_aside()
        try:
            __import__(self._ahead.pop(0))
        except MemoryError:  # compiling from source takes much more; it is tried again on first use
            pass
        piece.clear()
        return True

    def expect_a_request(self, size: int) -> None:
        """What a long one brings will last, so it stays out of the scratch area if it can."""
        if size and self._board.collect_garbage() > _ROOM_TO_PLAY + _BYTES_A_KB * size // 300:
            self._filling += self._board.fill_scratch()
        self._board.expect_long_work()

    def is_short_of_room(self) -> bool:
        """Whether a second party would need `make_room_for_a_party`."""
        return self._collect_in_long_work() <= _ROOM_FOR_A_PARTY

    def make_room_for_a_party(self) -> None:
        let_go_of_all()
        self._game = ""
        self._reserve.clear()
        self._collect_in_long_work()

    def let_go_of_the_idle(self) -> None:
        """The heap has run out: keep only the game that is on the screen."""
        self._filling.clear()
        self._reserve.clear()
        _keep_only(games.on_screen)
        self._collect_in_long_work()

    def _collect_in_long_work(self) -> int:
        free = self._board.collect_garbage()
        self._board.expect_long_work()
        return free

    def _needed(self) -> "list[str]":
        return _paths(_IN_EVERY_GAME) + list(games.modules_of(self._game))

    def _wanted(self) -> "list[str]":
        """The modules to load ahead. The last are of any game that this one's menu leads to."""
        party = self._table.party
        paths = self._needed() + _paths(_SELDOM_USED)
        for name in party.played():
            if games.above(name, party) == self._game:
                paths += [path for path in games.modules_of(name) if path not in paths]
        return paths

    def _load_game(self, name: str, package: str) -> None:
        """A game's rules or its screens are wanted now."""
        every = games.modules_of(name)
        paths = [path for path in every if path.startswith(package) and path not in sys.modules]
        if not paths:
            return
        self.before_a_game()
        needed = [name] + games.on_screen
        room = _ROOM_TO_PLAY + _BYTES_A_KB * games.size_kb(name) * len(paths) // len(every)
        while self._game and self._board.collect_garbage() < room and _let_go_of_one(needed):
            pass
        for path in paths:
            piece = self._set_pieces_aside()
            try:
                __import__(path)
            except MemoryError:
                piece.clear()
                self._filling.clear()
                _keep_only(needed)
                del self.spare[-1:]  # a piece in which to open the module's file
                __import__(path)
            piece.clear()
            # A game's first loading takes more than its size, as its names are kept too.
            while self._game and self._collect_in_long_work() < _ROOM_TO_PLAY:
                if not _let_go_of_one(needed):
                    break

    def _set_pieces_aside(self) -> "list[int]":
        """Deny the next module the scratch area and one large piece, or all ends in crumbs.

        Clearing the list frees that piece at once, where a stale pointer could keep garbage alive.
        """
        self._board.fill_scratch().clear()  # its garbage stays until the next collection
        return _piece(_PIECES)


def let_go_of_all() -> None:
    """Every game, and what they share."""
    _keep_only([])
    _forget(_paths(_IN_EVERY_GAME))


def _keep_only(needed: "list[str]") -> None:
    while _let_go_of_one(needed):
        pass


def _let_go_of_one(needed: "list[str]") -> bool:
    """Let go of a game that is not needed, or else of a module. Says whether there was any."""
    if _forget(_paths(_NEVER_AHEAD)):
        return True
    kept = [path for name in needed for path in games.modules_of(name)]
    for name in reversed(rules.NAMES):
        paths = [path for path in games.modules_of(name) if path not in kept]
        if paths:
            games.unload(name)
        if _forget(paths):
            return True
    return any(_forget([path]) for path in reversed(_paths(_SELDOM_USED)))


def _paths(groups: "Sequence[tuple[str, str]]") -> "list[str]":
    return [package + name for package, names in groups for name in names.split()]


def _piece(sizes: "Sequence[int]") -> "list[int]":
    """The first of these that the heap has in one piece."""
    for size in sizes:
        try:
            return [0] * (size // 4)
        except MemoryError:
            pass
    return []


def _forget(paths: "Sequence[str]") -> bool:
    """Says whether any of these was in memory."""
    count = len(sys.modules)
    for path in paths:
        if sys.modules.pop(path, None):
            package, name = path.rsplit(".", 1)
            delattr(sys.modules[package], name)
    return len(sys.modules) < count
