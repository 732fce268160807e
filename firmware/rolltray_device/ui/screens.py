"""The way from screen to screen: each game's set-up is home, and OK leads on to its menu."""

# ruff: noqa: PLC0415  # what a roll does not need is imported on use, so that a tray starts sooner
from rolltray_core.refusal import Refusal
from rolltray_device.hardware.buttons import OK
from rolltray_device.ui import games, results, secrets
from rolltray_device.ui.stage import NO_KEY, Leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_device.ui.stage import Entry, Screen, Stage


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
    if key == OK:
        yield from _menu(stage)
    else:
        from rolltray_device.ui import history

        yield from history.last_rolls(stage)


def _in_every_menu(stage: "Stage") -> "list[Entry]":
    from rolltray_device.ui import history, party_menu, setup_menu

    entries: list[Entry] = [("PRIVATE", secrets.set_up)]
    if stage.table.undone:  # not at the end, where it would take the place of UNDO
        entries.append(("REDO", history.redo))
    entries += [("SETUP", setup_menu.setup), ("PARTY", party_menu.party)]
    return entries + [("LAST", history.last_rolls), ("UNDO", history.undo)]


def _menu(stage: "Stage") -> "Screen":
    menu = games.get(stage.table.next["game"]).menu(stage)
    entries = menu.entries + _in_every_menu(stage)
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
