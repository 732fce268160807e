"""Starts the tray on a board, and starts it again from flash if it ever fails."""

from rolltray_core import games
from rolltray_core.next_roll import updated
from rolltray_device import loader
from rolltray_device.clock import elapsed_ms
from rolltray_device.hardware.buttons import Buttons
from rolltray_device.hardware.matrix import Matrix
from rolltray_device.storage.journal import Journal
from rolltray_device.storage.settings import Settings
from rolltray_device.tray import Tray
from rolltray_device.ui.canvas import Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_core.table import Table
    from rolltray_core.types import Setup
    from rolltray_device.parts import Parts

_PAUSE_MS = 2
_AFTER_FAULT_MS = 1000
_ROOM_TO_START = 120_000  # free bytes


class Runner:
    def __init__(self, board: "Parts") -> None:
        self._board = board
        self._ticks_ms = board.ticks_ms()
        self._uptime_ms = 0
        self._matrix = Matrix(board.send_words, self._ticks_ms)
        self.buttons = Buttons(board, self._matrix)
        self._settings = Settings(board.folder)
        self.fault = ""  # the last one
        self._unrecorded = False
        self._setup: Setup | None = None
        self.journal: Journal | None = None
        self.tray: Tray | None = None

    def turn(self) -> None:
        """One turn of the main loop."""
        try:
            if self.tray:
                self._uptime()
                self.tray.step(self._ticks_ms)
                pause_ms = 0 if self.tray.busy else _PAUSE_MS
            else:
                self._start()
                pause_ms = 0
        except Exception as error:  # not KeyboardInterrupt: mpremote stops the tray with it
            self._fail(error)
            pause_ms = _AFTER_FAULT_MS
        self._board.pause(pause_ms)

    def _uptime(self) -> int:
        now_ms = self._board.ticks_ms()
        self._uptime_ms += elapsed_ms(now_ms, self._ticks_ms)
        self._ticks_ms = now_ms
        return self._uptime_ms

    def _start(self) -> None:
        board = self._board
        filling = board.fill_scratch()  # the party lasts, so it goes above the scratch area
        journal = self.journal = Journal(board.folder + "/journal", board.urandom, self._uptime)
        if self._unrecorded:
            self._unrecorded = False
            journal.record_fault(self.fault)
        if self.fault:
            del self.buttons.waiting[:]  # they were meant for a screen that is gone
            if self._setup and journal.table.party.find(self._setup["character"]):
                journal.table.set_next(self._setup)
        else:
            self._go_on_where_play_was(journal.table)
        self.tray = Tray(board, self.buttons, self._matrix, self._settings, journal)
        self.tray.start(bool(self.fault), self.buttons.held_at_start)
        filling.clear()

    def _go_on_where_play_was(self, table: "Table") -> None:
        """The places were saved in a lull, so either may since have gone from its list."""
        values, party = self._settings.values, table.party
        game, roller = party.played()[values["game"] :], party.characters[values["roller"] :]
        fields = {
            "character": (roller or party.characters)[0].name,
            "game": (game or party.played())[0],
        }
        table.next = updated(table.next, fields)  # replaying an undo may have made it private

    def _fail(self, error: Exception) -> None:
        """Whatever is in memory is suspect, so all of it goes. Flash has every event."""
        setup = self.journal.table.next if self.journal else None
        self.tray = self.journal = None
        games.before_loading = lambda name, package: None  # it holds the old table
        self._board.tone(0)
        if self._board.collect_garbage() < _ROOM_TO_START:
            loader.let_go_of_all()  # they may have left the heap in crumbs
            self._board.collect_garbage()
        fault = self._board.traceback(error)
        # A fault that keeps coming is recorded once, and the set-up may be its cause.
        repeated = fault == self.fault
        self._unrecorded = self._unrecorded or not repeated
        self.fault, self._setup = fault, None if repeated else setup
        canvas = Canvas()
        canvas.line("ERROR")
        values = self._settings.values
        self._matrix.show(
            canvas.columns, values["wiring"], values["brightness"], self.buttons.noticed
        )
