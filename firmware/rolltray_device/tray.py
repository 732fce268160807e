"""The whole tray, a step at a time: buttons in, screens run, LEDs and link out."""

# ruff: noqa: PLC0415  # what a roll does not need is imported on use, so that a tray starts sooner
from rolltray_core.games import WITH_POOLS
from rolltray_core.next_roll import PINNED, updated
from rolltray_device.clock import elapsed_ms
from rolltray_device.hardware.buttons import HOLD_BACK, MODE, QUIET_MS
from rolltray_device.hardware.effects import Effects
from rolltray_device.loader import Loader
from rolltray_device.storage.journal import without_changes
from rolltray_device.ui import games, labels, results, screens
from rolltray_device.ui.canvas import Canvas
from rolltray_device.ui.stage import KEY_IN, NO_KEY, Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.types import Event
    from rolltray_device.hardware.buttons import Buttons
    from rolltray_device.hardware.matrix import Matrix
    from rolltray_device.parts import Parts
    from rolltray_device.storage.journal import Journal
    from rolltray_device.storage.settings import Settings
    from rolltray_device.ui.stage import Screen

SLEEP_AFTER_MS = 5 * 60 * 1000
TIDY_AFTER_MS = 2000
_LOOK_MS = 15_000  # time enough for a result to scroll
_PRIVACIES = (None, PINNED, True)  # by the setting "pinned"


class Tray:
    def __init__(
        self,
        board: "Parts",
        buttons: "Buttons",
        matrix: "Matrix",
        settings: "Settings",
        journal: "Journal",
    ) -> None:
        self._board = board
        self._buttons = buttons
        self._matrix = matrix
        self._journal = journal
        self._values = settings.values
        self._effects = Effects(board, settings.values)
        self.stage = Stage(journal, settings, self._effects, self._paint_ahead, buttons.waiting)
        self._transferring = False
        self._painted = bytearray()
        self._painted_as = (0, 0)  # the wiring and the brightness
        self.loader = Loader(journal.table, board)
        self.loader.spare = journal.spare
        self.loader.before_a_game = self._before_a_game
        journal.before_a_party = self._make_room_for_a_party
        journal.before_a_request = self._expect_a_request
        journal.before_a_hello = self._before_a_hello
        journal.after_a_small_event = board.end_long_work  # or a collection could hold up its news
        journal.out_of_memory = self.loader.let_go_of_the_idle
        self._asleep = False
        self._is_unanswered = False  # the press that is being dealt with
        self._untidy = self._littered = True
        self._may_be_littered = False
        self._touched_ms = self._waiting_since_ms = self.stage.now_ms = board.ticks_ms()
        self._armed_ms = self._touched_ms  # the buttons' interrupts
        self._wait_ms = 0
        self._named = ""  # the game that MODE, still down, will go on to
        self._laptop_event: Event | None = None
        self._laptop_acted = self._serving = False
        self._screen: Screen | None = None
        table = journal.table
        if self._values["pinned"] and table.next.get("private") != PINNED:
            table.next = updated(table.next, {"private": _PRIVACIES[self._values["pinned"]]})

    @property
    def busy(self) -> bool:
        """Whether the next step should follow without a pause."""
        return self._transferring or (bool(self._buttons.waiting) and not self.stage.revealing)

    def start(self, after_fault: bool, self_test: bool) -> None:
        if after_fault:
            self._open(screens.fault(self.stage))
        elif self_test:
            from rolltray_device.ui import setup_menu

            self._open(setup_menu.self_test(self.stage))
        else:
            self._open(None)
        from rolltray_device.link import Link

        self._link = Link(self._board.serial, self._journal, self._show_later)

    def step(self, now_ms: int) -> None:
        stage, waiting = self.stage, self._buttons.waiting
        stage.now_ms = now_ms
        self._buttons.poll()
        waited = 0 < self._wait_ms <= elapsed_ms(now_ms, self._waiting_since_ms)
        if self._named:
            self._follow_mode(elapsed_ms(now_ms, self._touched_ms))
        # What a laptop did during a tumble is shown first, or the press would meet a stale screen.
        elif waiting and not stage.revealing and not self._laptop_acted:
            self._is_unanswered = True
            self._press(waiting.pop(0))
            self._is_unanswered = False
        elif waited or (waiting and stage.tumbling):
            self._resume(NO_KEY)
            self._may_be_littered = True
        else:  # a press goes first, so that a transfer never holds up the display
            self._serve_laptop(now_ms)
            self._rest(now_ms)
        if not waiting and self._matrix.answered != self._buttons.noticed:
            self._matrix.draw(None, self._buttons.noticed)  # a press that changed nothing
        self._effects.step(now_ms)
        self._matrix.step(now_ms)

    def _press(self, key: int) -> None:
        stage = self.stage
        asleep = self._asleep
        self._board.end_long_work()  # or a collection could fall between a press and its picture
        self._touch()
        self._effects.stop()
        if asleep:
            self._buttons.forget_hold()
            self._paint()
        elif key == MODE and not stage.testing:
            if stage.at_home:
                self._named = games.after(stage.table.next["game"], stage.table.party)
                stage.canvas.line("...")  # it may yet be held
                self._paint()
            else:
                self._open(None)
        elif key == HOLD_BACK and not stage.testing:
            from rolltray_device.ui import history

            self._open(history.undo(stage))
        elif key != KEY_IN:  # only `_follow_mode` gives that hold a meaning
            self._resume(key)

    def _follow_mode(self, down_ms: int) -> None:
        """Let go, MODE goes on to the next game. Held, it asks for real dice instead."""
        stage, game = self.stage, self._named
        if stage.waiting and stage.waiting[0] == KEY_IN:
            self._named = ""
            self._resume(stage.waiting.pop(0))
        elif stage.waiting or (down_ms >= QUIET_MS and not self._board.is_down(MODE)):
            self._named = ""
            self._close()
            stage.canvas.line(games.title(game))
            self._paint()
            games.get(game)  # loading it takes up to half a second, with its name on show
            stage.set_next({"game": game})
            stage.step = 0
            self._touch()
            self._open(screens.name_game(stage))

    def _serve_laptop(self, now_ms: int) -> None:
        stage = self.stage
        setup, seq = stage.table.next, stage.table.seq
        self._serving = True
        self._link.step(now_ms)
        self._serving = False
        self._transferring = self._link.busy
        self._may_be_littered |= self._transferring
        if stage.table.next is not setup or stage.table.seq != seq:
            self._laptop_acted = True
            if stage.table.seq == seq:  # the next roll is set up, so an unshown result is old news
                self._laptop_event = None
        # With no screen a game must be loaded, and the laptop's reply should not wait for that.
        if (
            self._laptop_acted
            and not stage.revealing
            and (self._screen or not self._link.is_writing)
        ):
            event, self._laptop_event, self._laptop_acted = self._laptop_event, None, False
            self._touch()
            self._effects.stop()
            stage.step = 0
            self._open(results.show(stage, event) if event else None)

    def _make_room_for_a_party(self) -> None:
        if self.loader.is_short_of_room():
            if self._serving and not self.stage.revealing:  # else the screen itself is asking
                self._close()
                self._laptop_acted = True
            self.loader.make_room_for_a_party()
        self._littered = True

    def _expect_a_request(self, size: int) -> None:
        self.loader.expect_a_request(size)
        self._littered = True

    def _before_a_hello(self) -> None:
        """A pin that a laptop has seen must outlast a power cut, or it would seem taken off."""
        if self.stage.table.next.get("private") == PINNED:
            self._keep_pin()

    def _show_later(self, event: "Event") -> None:
        self._laptop_event, self._laptop_acted = without_changes(event), True

    def _rest(self, now_ms: int) -> None:
        """Housekeeping waits for a lull, since a flash erase stops everything."""
        idle_ms = elapsed_ms(now_ms, self._touched_ms)
        if self._link.is_writing:
            return
        if self.stage.table.next.get("private") and self._keep_pin():
            self._may_be_littered = True  # a secret cannot wait: a power cut would make it public
        elif self.stage.after_look and idle_ms >= _LOOK_MS:
            self._open(self.stage.after_look)
            self._littered = True
        elif (
            self._littered
        ):  # straight after a press, so that the next one never has to wait for it
            table = self.stage.table
            labels.rehearse(table.party, table.active, table.next["game"] in WITH_POOLS)
            self._littered = self.loader.step()
        elif self._may_be_littered:
            self._may_be_littered = False
            self._board.collect_if_littered()
        elif self._untidy and idle_ms >= TIDY_AFTER_MS and not self._transferring:
            self._tidy()
        if min(idle_ms, elapsed_ms(now_ms, self._armed_ms)) >= TIDY_AFTER_MS:
            self._armed_ms, self._may_be_littered = now_ms, True
            self._buttons.watch()
        if not self._asleep and idle_ms >= SLEEP_AFTER_MS:
            self._asleep = True
            self._painted = bytearray()
            self._effects.stop()
            self._matrix.sleep()

    def _tidy(self) -> None:
        """A little at a time, so that a press never waits for more than one erase."""
        self._may_be_littered = True
        # Not in a menu, where a setting may be only on trial.
        has_saved = self._keep_next_roll() if self.stage.at_home else self._keep_pin()
        if not (has_saved or self._journal.tidy_a_little()):
            self._untidy, self._littered = False, True

    def _keep_pin(self) -> bool:
        """Says whether it had changed."""
        pinned = _PRIVACIES.index(self.stage.table.next.get("private"))
        return pinned != self._values["pinned"] and self._keep_next_roll()

    def _keep_next_roll(self) -> bool:
        """Save its game, its roller and its privacy. Says whether any had changed."""
        table, values = self.stage.table, self._values
        kept = (
            table.party.played().index(table.next["game"]),
            table.party.characters.index(table.active),
            _PRIVACIES.index(table.next.get("private")),
        )
        if kept == (values["game"], values["roller"], values["pinned"]):
            return False
        values["game"], values["roller"], values["pinned"] = kept
        try:
            try:
                self.stage.settings.save()
            except MemoryError:
                self._journal.out_of_memory()
                self.stage.settings.save()
        except OSError:  # the flash is full, and they last until the power goes
            pass
        return True

    def _touch(self) -> None:
        self._touched_ms, self._asleep = self.stage.now_ms, False
        self._untidy = self._littered = True

    def _close(self) -> None:
        """Until it is closed, a screen keeps its game in memory."""
        if self._screen:
            self._screen.close()
            self._screen, self._wait_ms = None, 0
        self.stage.canvas.meaning, self.stage.after_look = (), None
        games.on_screen.clear()

    def _open(self, first: "Screen | None") -> None:
        self._close()
        self.stage.unread = NO_KEY
        self._screen = screens.play(self.stage, first)
        self._wait(next(self._screen))

    def _resume(self, key: int) -> None:
        if self._screen:
            wait_ms = self._screen.send(key)
            self._board.end_long_work()
            self._wait(wait_ms)

    def _wait(self, wait_ms: int) -> None:
        self._wait_ms, self._waiting_since_ms = wait_ms, self.stage.now_ms
        self._paint()

    def _before_a_game(self) -> None:
        """Answer a press first. The screen may be half way through a picture on its own canvas."""
        self._littered = True
        if self._is_unanswered:
            canvas = Canvas()
            canvas.line("...")
            self._show(canvas.columns)

    def _paint_ahead(self) -> None:
        self._paint()
        self._journal.stop_saving()  # half a snapshot holds several KB; the next lull starts again
        self._board.expect_long_work()
        self._littered = True

    def _paint(self) -> None:
        self._show(self.stage.canvas.columns)

    def _show(self, columns: bytearray) -> None:
        self._is_unanswered = False
        manner = (self._values["wiring"], self._values["brightness"])
        if not self._asleep and (columns != self._painted or manner != self._painted_as):
            self._painted, self._painted_as = bytearray(columns), manner
            self._matrix.show(columns, manner[0], manner[1], self._buttons.noticed)
