"""The way from screen to screen: each game's set-up is home, and OK leads on to its menu."""

from rolltray_core.refusal import Refusal
from rolltray_device.hardware.buttons import OK
from rolltray_device.ui import games, history, party_menu, results, setup_menu
from rolltray_device.ui.stage import NO_KEY, Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_device.ui.stage import Entry, Screen, Stage

_IN_EVERY_MENU: "list[Entry]" = [
    ("SETUP", setup_menu.setup),
    ("PARTY", party_menu.party),
    ("LAST", history.last_rolls),
    ("UNDO", history.undo),
]


def play(stage: "Stage", first: "Screen | None" = None) -> "Screen":
    """Never ends. After `first`, and after every dialogue, it is back at the next roll."""
    while True:
        screen, first = first or _home(stage), None
        stage.reset()
        try:
            yield from screen
        except Leave:
            pass
        except Refusal as refusal:
            stage.unread = NO_KEY
            first = results.refusal(stage, refusal.code)


def fault(stage: "Stage") -> "Screen":
    stage.canvas.line("ERROR")
    yield from stage.key()


def _home(stage: "Stage") -> "Screen":
    stage.at_home = True
    key = yield from games.get(stage.table.next["game"]).home(stage)
    stage.at_home = False
    yield from _menu(stage) if key == OK else history.last_rolls(stage)


def _menu(stage: "Stage") -> "Screen":
    menu = games.get(stage.table.next["game"]).menu(stage)
    entries = menu.entries + _IN_EVERY_MENU
    words = menu.odds[:1] + [word for word, _ in entries]
    index = 1 if menu.urgent else 0
    while True:
        stage.may_roll = menu.may_roll
        index = yield from stage.pick_word(words, index)
        if index < 0:
            return
        if index:
            yield from entries[index - 1][1](stage)
        elif menu.odds[1:]:
            yield from stage.pick_word(menu.odds[1:])
