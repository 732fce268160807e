"""The settings of the device and of the rules, and the self-test for a new build."""

from rolltray_core.games import NAMES
from rolltray_core.refusal import Refusal
from rolltray_device.hardware import pins
from rolltray_device.hardware.buttons import ROLL
from rolltray_device.storage.settings import KNOWN
from rolltray_device.ui import games, results
from rolltray_device.ui.games import rule_entries

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rolltray_device.ui.stage import Entry, Screen, Stage

_DEVICE = (
    ("brightness", "BRIGHT"),
    ("sound", "SOUND"),
    ("tumble", "TUMBLE"),
    ("light", "LIGHT"),
    ("hints", "HINTS"),
    ("own_dice", "MY DICE"),
    ("wiring", "WIRING"),
)
_ALL_LIT_MS = 1500


def setup(stage: "Stage") -> "Screen":
    """OK flips a setting that has two values, and opens one that has more."""
    stage.may_roll = False
    values, index = stage.settings.values, 0
    rules: list[Entry] = []
    while True:
        if not rules:  # only after a change, since a game may have to be loaded
            rules = [("GAMES", _choose_games)]
            rules += rule_entries.entries(stage)
        words = [_device_word(name, word, values[name]) for name, word in _DEVICE]
        words += [word for word, _ in rules]
        index = yield from stage.pick_word(words, min(index, len(words) - 1))
        if index < 0:
            return
        if index < len(_DEVICE):
            yield from _change(stage, *_DEVICE[index])
        else:
            yield from rules[index - len(_DEVICE)][1](stage)
            rules = []


def self_test(stage: "Stage") -> "Screen":
    """Every LED, then every button, then the wiring. It can be done on a scrambled matrix."""
    stage.testing = True
    canvas = stage.canvas
    canvas.put(b"\xff" * len(canvas.columns), 0)
    stage.effects.cue("great")
    yield from stage.key(_ALL_LIT_MS)
    names = [name for name, _ in pins.BUTTONS]
    pressed: set[int] = set()
    word = "PRESS"
    while len(pressed) < len(names):
        canvas.line(word)
        canvas.meaning = ()
        for button in range(len(names)):
            canvas.put(b"\xc0" * 4 if button in pressed else b"\0\x80\x80", 1 + 5 * button)
        key = yield from stage.key()
        if ROLL <= key < len(names):
            pressed.add(key)
            word = names[key]
            stage.effects.click(2000)
    canvas.line(word, "✓")
    stage.effects.cue("good")
    stage.unread = yield from stage.key(_ALL_LIT_MS)
    yield from _change(stage, "wiring", "WIRING")


def _choose_games(stage: "Stage") -> "Screen":
    """OK takes a game into the campaign, or out of it."""
    index = 0
    while True:
        played = stage.table.party.played()
        words = [games.title(name) + ("\t✓" if name in played else "\t✗") for name in NAMES]
        index = yield from stage.pick_word(words, index)
        if index < 0:
            return
        chosen = [name for name in NAMES if (name in played) != (name == NAMES[index])]
        if not chosen:
            raise Refusal("last", "A campaign needs at least one game.")
        results.apply(stage, {"type": "play", "games": [] if chosen == NAMES else chosen})
        stage.step = 0


def _device_word(name: str, word: str, value: int) -> str:
    if KNOWN[name][1] == 2:
        return word + ("\t✓" if value else "\t✗")
    return f"{word}\t{value + 1}"


def _change(stage: "Stage", name: str, word: str) -> "Screen":
    """A new value is tried as it is shown, and kept only by OK."""
    values = stage.settings.values
    before, count = values[name], KNOWN[name][1]

    def draw(value: int) -> None:
        values[name] = value
        stage.canvas.line(word, str(value + 1))
        stage.canvas.meaning = ()  # a scroll would be no test of the wiring
        stage.canvas.put(b"\xc0" + b"\x80" * (32 * (value + 1) // count - 1), 0)

    try:
        picked = 1 - before if count == 2 else (yield from stage.pick(count, draw, before))
    finally:  # also when the screen is dropped
        values[name] = before
    if picked not in (-1, before):
        values[name] = picked
        stage.canvas.line("...")
        stage.paint()
        try:
            stage.settings.save()
        except OSError:
            raise Refusal("unsaved", "The flash is full: the setting lasts until power-off.")
