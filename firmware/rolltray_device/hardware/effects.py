"""The piezo and the verdict light. Both are optional parts: the firmware cannot tell."""

from rolltray_device.clock import elapsed_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_device.parts import Parts

# A colour's three values add up to 96 at most. At 20 mA for 255, eight pixels draw 60 mA.
_GREEN, _AMBER, _RED, _BLUE, _DARK = (0, 80, 0), (64, 32, 0), (80, 0, 0), (0, 16, 80), (0, 0, 0)
# Each cue has a colour, a number of pixels for those who cannot tell colours, and its notes.
# A game's three tones are among them, and its screens may use the others.
_CUES = {
    "great": (_GREEN, 8, (2093, 2637, 3136, 4186)),
    "good": (_GREEN, 8, (2093, 3136)),
    "mixed": (_AMBER, 6, (2093, 2349)),
    "even": (_BLUE, 4, (1568, 0, 1568)),
    "natural": (_DARK, 0, (2093, 2637, 3136, 4186)),
    "plain": (_DARK, 0, (1568,)),
    "bad": (_RED, 2, (784, 523)),
}
_NOTE_MS = 70
_CLICK_MS = 8


class Effects:
    def __init__(self, board: "Parts", settings: "dict[str, int]") -> None:
        self._board = board
        self._settings = settings
        self._notes: list[int] = []  # still to play; the last is always a silence
        self._note_ms = 0
        self._since_ms = 0
        self._lit = True
        self.stop()

    def cue(self, name: str) -> None:
        """Sound and light a verdict."""
        colour, pixels, notes = _CUES[name]
        self._play(notes, _NOTE_MS)
        if self._settings["light"]:
            self._lit = True
            self._board.glow(colour, pixels)

    def click(self, hertz: int = 1200) -> None:
        self._play((hertz,), _CLICK_MS)

    def stop(self) -> None:
        self._notes = []
        self._board.tone(0)
        if self._lit:
            self._lit = False
            self._board.glow(_DARK, 0)

    def step(self, now_ms: int) -> None:
        if self._notes and (
            self._since_ms < 0 or elapsed_ms(now_ms, self._since_ms) >= self._note_ms
        ):
            self._since_ms = now_ms
            self._board.tone(self._notes.pop(0))

    def _play(self, notes: "tuple[int, ...]", note_ms: int) -> None:
        if self._settings["sound"]:
            self._notes, self._note_ms, self._since_ms = list(notes) + [0], note_ms, -1
