"""Presses that visit a game's screens, whatever their order, and how quickly each was answered."""

import itertools
import random
from typing import NamedTuple

from rolltray_device.hardware.buttons import HOLD_MS
from tests.emulator import leds

GAMES_ON_MODE = 3
_MENU_ENTRIES = 14  # at most
_HOME = "_ MODE"  # from anywhere: `_` holds OK for the menu, if none is open, and MODE leaves it
_PAUSE = "-"  # long enough for the journal to be tidied, and for a picture's meaning to scroll


class Answer(NamedTuple):
    press: str
    at_ms: float
    took_ms: float
    erasing_ms: float  # of that, in the longest erase that it met
    was_queued: bool  # it came while "..." stood for an earlier press


def playing(seed):
    """Set rolls up a step at a time, make them, look back at them, key one in and undo it."""
    chance, words = random.Random(seed), []
    for steps in (0, 1, 2, 3, 4, 5, 6, 1):
        for _ in range(steps):
            words += [*chance.choices(["LEFT", "RIGHT", "RIGHT"], k=2), "OK"]
        words += ["RIGHT", "ROLL", *[_PAUSE] * (steps % 2), "OK", "OK", _HOME]
    words += ["ROLL ROLL BACK BACK LEFT LEFT OK RIGHT OK RIGHT OK OK", _HOME]
    words += ["MODE... RIGHT OK LEFT OK OK OK", _PAUSE, "BACK... OK", _PAUSE, _HOME]
    return " ".join(words)


def browsing():
    """Open each entry of the menu, and go two steps into it."""
    ways = ["RIGHT " * count for count in range(_MENU_ENTRIES // 2)]
    ways += ["LEFT " * (count + 1) for count in range(_MENU_ENTRIES // 2)]
    return " ".join(f"OK... {way}OK RIGHT OK RIGHT OK {_HOME}" for way in ways)


def play(pico, script, seed=0):
    """Press at a quick, uneven pace. Gives an answer for each press that changed the LEDs."""
    chance, answers = random.Random(seed), []
    for word in script.split():
        if word == _PAUSE:
            pico.wait(chance.uniform(2000, 4000))
            continue
        if word == "_":  # not timed, since in most screens it has no meaning and so no answer
            pico.press("OK...", chance.uniform(150, 300))
            continue
        start_ms, count = pico.now_ms, len(pico.answers)
        rest_ms = chance.uniform(150, 300) + 900 * word.startswith(("ROLL", "MODE"))
        pico.press(word, rest_ms)
        times = [each for each in pico.answers[count:] if each[0] < start_ms + 1]
        held_ms = start_ms + HOLD_MS
        # A hold counts again from the moment at which it becomes one, unless its tap is at work.
        if word.endswith("...") and leds.words(_shown_at(pico, held_ms)) != "...":
            times += [(held_ms, at_ms) for at_ms, _ in pico.pictures[-20:] if at_ms > held_ms][:1]
        for from_ms, to_ms in times:
            erasing = [min(end, to_ms) - max(start, from_ms) for start, end in pico.erases]
            was_queued = leds.words(_shown_at(pico, from_ms)) == "..."
            answers.append(Answer(word, from_ms, to_ms - from_ms, max([0, *erasing]), was_queued))
    return answers


def waits(pico):
    """How long each "..." stood, while the flash was written or a game was loaded."""
    pairs = itertools.pairwise(pico.pictures)
    return [to_ms - at_ms for (at_ms, shown), (to_ms, _) in pairs if leds.words(shown) == "..."]


def _shown_at(pico, at_ms):
    return next(picture for shown_ms, picture in reversed(pico.pictures) if shown_ms <= at_ms)
