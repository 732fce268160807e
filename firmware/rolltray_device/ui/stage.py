"""What the screens work with, and the two questions that they are built from.

A screen is a generator, so that a dialogue reads from top to bottom. It draws on `stage.canvas`,
then waits with `yield from stage.key()`. A screen that ends, or raises `Leave` or `Refusal`,
returns the tray to the roll being set up. The tray drops a screen when MODE is pressed or the
laptop changes the table, so none ever acts on a stale party. While a screen waits, the meaning
that it left on the canvas scrolls past; a press then acts on the picture, as if it still showed.
"""

from rolltray_core.next_roll import cleared
from rolltray_device.hardware.buttons import BACK, HOLD_MODE, LEFT, OK, RIGHT, ROLL
from rolltray_device.ui import captions
from rolltray_device.ui.canvas import Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Any, TypeVar

    from rolltray_core.types import Json, Plan, Setup
    from rolltray_device.hardware.effects import Effects
    from rolltray_device.storage.journal import Journal
    from rolltray_device.storage.settings import Settings

    T = TypeVar("T")
    # Yields how long to wait for a key (0 is for ever), and is sent the key or NO_KEY.
    Asks = Generator[int, int, T]
    Screen = Generator[int, int, None]
    Entry = tuple[str, Callable[["Stage"], Screen]]  # a menu's word, and the screen that it opens

NO_KEY = -1
KEY_IN = HOLD_MODE
PAUSE_MS = 2000  # before a picture explains itself; it then waits eight times as long each time
STEPS = {LEFT: -1, RIGHT: 1}


class Leave(Exception):
    """Ends every open dialogue. A screen that is given as its argument comes next."""


class Menu:
    """A game's part of the menu."""

    def __init__(self, odds: "list[str]", entries: "list[Entry]") -> None:
        self.odds = odds  # the first is the menu's first word, and OK on it leads to the rest
        self.entries = entries
        self.urgent = False  # whether it opens on the first entry, and not on the odds


class Stage:
    def __init__(
        self,
        journal: "Journal",
        settings: "Settings",
        effects: "Effects",
        paint: "Callable[[], None]",
        waiting: "list[int]",
    ) -> None:
        self.journal = journal
        self.table = journal.table
        self.settings = settings
        self.effects = effects
        self.paint = paint  # shows the canvas at once, ahead of something slow
        self.waiting = waiting  # presses that no screen has had yet
        self.canvas = Canvas()
        self.now_ms = 0
        self.unread = NO_KEY  # a key that one screen hands on to the next
        self.step = 0  # how far the game's screens have got with a set-up
        self.last_pools: dict[int, str] = {}  # by character
        self.looked_at = 0  # a private roll that the host has just seen, on the way to its choice
        self.suggested: Setup | None = None  # a set-up that a screen made, and no player chose
        self._planned: tuple[Setup | None, int, Plan] = (None, 0, {})
        self.reset()

    def reset(self) -> None:
        self.at_home = False  # on a set-up or a result, where MODE changes the game
        self.may_roll = False  # in a menu about the next roll, where ROLL rolls it
        self.revealing = False  # a result is on its way: presses and the laptop wait their turn
        self.tumbling = False  # a waiting press cuts this part of it short
        self.after_look: Screen | None = None  # while a secret is on show: what covers it again
        self.testing = False  # no button has its usual meaning
        self.pause_ms = self.left_ms = PAUSE_MS  # the wait for the next scroll, and the rest of it

    def plan(self) -> "Any":
        """The next roll's plan, worked out once. Its type is the game's own."""
        table = self.table
        if self._planned[0] is not table.next or self._planned[1] != table.seq:
            self._planned = (table.next, table.seq, table.plan())
        return self._planned[2]

    def set_next(self, fields: "Json") -> None:
        """`Table.set_next`, but keeping the plan: a second one would hold up the display."""
        planned = self.table.set_next(fields)
        self._planned = (self.table.next, self.table.seq, planned)

    def clear_next(self) -> None:
        """Keep only the character, the game and the privacy."""
        kept = cleared(self.table.next)
        self.set_next({key: None for key in self.table.next if key not in kept})

    def key(self, wait_ms: int = 0) -> "Asks[int]":
        """The next key, or NO_KEY after `wait_ms` and any scroll that has fallen due."""
        key, self.unread = self.unread, NO_KEY
        while key == NO_KEY:
            meaning = self.canvas.meaning
            waited_ms = wait_ms or (max(1, self.left_ms) if meaning else 0)
            key = yield waited_ms
            self.left_ms -= waited_ms
            if key == NO_KEY and meaning and self.left_ms <= 0:
                self.pause_ms = self.left_ms = 8 * self.pause_ms
                key = yield from captions.scroll(self, NO_KEY)
            if wait_ms:
                break
        if key != NO_KEY:
            self.pause_ms = self.left_ms = PAUSE_MS
        return key

    def pick(self, count: int, draw: "Callable[[int], None]", index: int = 0) -> "Asks[int]":
        """LEFT and RIGHT go round `count` pictures. OK gives the index; BACK gives -1."""
        while True:
            draw(index)
            key = yield from self.key()
            if key in STEPS:
                index = (index + STEPS[key]) % count
            elif key in (OK, BACK):
                return index if key == OK else -1
            elif key == ROLL:
                self.leave()

    def pick_word(self, words: "Sequence[str]", index: int = 0) -> "Asks[int]":
        return self.pick(len(words), lambda at: self.draw_word(words, at), index)

    def draw_word(self, words: "Sequence[str]", index: int) -> None:
        """A word may hold a tab, which sets the rest against the right edge."""
        self.canvas.line(*words[index].split("\t"))
        self.canvas.place(index, len(words))

    def adjust(
        self, words: "Sequence[str]", index: int, fields: "Callable[[int], Json]"
    ) -> "Screen":
        """Pick a part of the next roll. What is shown is set, so ROLL can follow at once."""
        before = self.table.next

        def draw(at: int) -> None:
            self.set_next(fields(at))
            self.draw_word(words, at)

        if (yield from self.pick(len(words), draw, index)) >= 0:
            raise Leave
        self.set_next({key: before.get(key) for key in fields(index)})

    def confirm(self, word: str) -> "Asks[bool]":
        """Starts on no, so that pressing one button again and again can never say yes."""
        self.may_roll = False

        def draw(at: int) -> None:
            self.draw_word((word + "\t✗", word + "\t✓"), at)
            self.canvas.meaning = ("confirmed" if at else "confirm",)

        return (yield from self.pick(2, draw)) == 1

    def leave(self) -> None:
        """ROLL was pressed in a dialogue."""
        if self.may_roll:
            self.unread = ROLL
        raise Leave
