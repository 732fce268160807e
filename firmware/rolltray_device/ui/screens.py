"""The way from screen to screen: each game's set-up is home, and OK leads on to its menu."""

# ruff: noqa: PLC0415  # what a roll does not need is imported on use, so that a tray starts sooner
import sys

from rolltray_core.refusal import Refusal
from rolltray_device.hardware.buttons import OK
from rolltray_device.ui import games, results, secrets
from rolltray_device.ui.stage import NO_KEY, Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from rolltray_device.ui.stage import Entry, Screen, Stage

_NAME_MS = 800
_OF_ANY_GAME = ("CHOOSE", "REDO", "SETUP", "LAST", "UNDO")  # entries that may load another game


def play(stage: "Stage", first: "Screen | None" = None) -> "Screen":
    """Never ends. After `first`, and after every dialogue, it is back at the next roll."""
    while True:
        screen, first = first or _home(stage), None
        stage.reset()
        games.on_screen.clear()
        try:
            yield from screen
        except Leave as leave:
            first = leave.args[0] if leave.args else None
        except Refusal as refusal:
            stage.unread = NO_KEY
            first = results.refusal(stage, refusal.code)


def fault(stage: "Stage") -> "Screen":
    stage.canvas.line("ERROR")
    yield from stage.key()


def name_game(stage: "Stage") -> "Screen":
    """What MODE has led to. A press goes straight on to the set-up."""
    stage.at_home = True
    stage.canvas.line(games.title(stage.table.next["game"]))
    stage.unread = yield from stage.key(_NAME_MS)


def _home(stage: "Stage") -> "Screen":
    stage.at_home = True
    key = yield from games.get(stage.table.next["game"]).home(stage)
    raise Leave(_menu(stage) if key == OK else _last(stage))


def _menu(stage: "Stage", index: int = -1) -> "Screen":
    menu = games.get(stage.table.next["game"]).menu(stage)
    entries = menu.entries + _in_every_menu(stage)
    first = len(menu.odds[:1])  # the place of the first entry
    words = menu.odds[:1] + [word for word, _ in entries]
    if not 0 <= index < len(words):
        index = first if menu.urgent else 0
    while True:
        stage.may_roll = True
        index = yield from stage.pick_word(words, index)
        if index < 0:
            return
        if index >= first:
            word, screen = entries[index - first]
            if word in _OF_ANY_GAME:
                raise Leave(_apart(stage, screen, index))
            yield from screen(stage)
        elif menu.odds[1:]:
            yield from stage.pick_word(menu.odds[1:])


def _apart(stage: "Stage", screen: "Callable[[Stage], Screen]", index: int) -> "Screen":
    """An entry with its menu closed, so that the menu's game can make way for another in memory."""
    setup = stage.table.next
    yield from screen(stage)
    if stage.table.next == setup:  # or else the menu was about a roll that is no longer set up
        raise Leave(_menu(stage, index))


def _in_every_menu(stage: "Stage") -> "list[Entry]":
    from rolltray_device.ui import history

    entries: list[Entry] = [("PRIVATE", secrets.set_up)]
    if stage.table.undone:  # not at the end, where it would take the place of UNDO
        entries.append(("REDO", history.redo))
    return entries + [("SETUP", _setup), ("PARTY", _party), ("LAST", _last), ("UNDO", history.undo)]


def _last(stage: "Stage") -> "Screen":
    from rolltray_device.ui import history

    return history.last_rolls(stage)


def _setup(stage: "Stage") -> "Screen":
    _answer_before_loading(stage, "setup_menu")
    from rolltray_device.ui import setup_menu

    return setup_menu.setup(stage)


def _party(stage: "Stage") -> "Screen":
    _answer_before_loading(stage, "party_menu")
    from rolltray_device.ui import party_menu

    return party_menu.party(stage)


def _answer_before_loading(stage: "Stage", module: str) -> None:
    """When room is short a menu is not loaded ahead, and its import takes 30 ms or more."""
    if "rolltray_device.ui." + module not in sys.modules:
        stage.canvas.line("...")
        stage.paint()
