"""Presses that visit a game's screens, whatever their order, and how quickly each was answered."""

import itertools
import math
import random
from typing import NamedTuple

from rolltray_device.hardware.buttons import HOLD_MS
from tests.emulator import leds
from tests.emulator.pico import line_in

GAMES_ON_MODE = 3
_MENU_ENTRIES = 14  # at most
_HOME = "_ MODE"  # from anywhere: `_` holds OK for the menu, if none is open, and MODE leaves it
_PAUSE = "-"  # long enough for the journal to be tidied, and for a picture's meaning to scroll


class Answer(NamedTuple):
    at_ms: float
    heard_ms: float  # to the waiting line or to its picture, less the longest erase that it met
    took_ms: float | None  # to its own picture, if it had one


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
    chance, timed, holds = random.Random(seed), [], []
    for word in script.split():
        if word == _PAUSE:
            pico.wait(chance.uniform(2000, 4000))
        elif word == "_":  # not timed, since in most screens it has no meaning and so no answer
            pico.press("OK...", chance.uniform(150, 300))
        else:
            pico.press(word, chance.uniform(150, 300) + 900 * word.startswith(("ROLL", "MODE")))
            timed.append(pico.presses[-1])
            holds += _answer_to_hold(pico) if word.endswith("...") else []
    return sorted(answers_to(pico, timed) + holds)


def answers_to(pico, presses):
    """For those of `pico.presses` that changed the LEDs."""
    shown, found = dict(pico.answers), []
    for at_ms, next_ms in itertools.pairwise([*pico.presses, math.inf]):
        lines = [line_ms for line_ms in pico.lines if at_ms < line_ms < next_ms]
        if at_ms in presses and (lines or at_ms in shown):
            found.append(_answer(pico, at_ms, lines, shown.get(at_ms)))
    return found


def waits(pico):
    """How long each "..." stood, while the flash was written or a game was loaded."""
    spans = [next(same) for _, same in itertools.groupby(_unlined(pico), lambda each: each[1])]
    pairs = itertools.pairwise(spans)
    return [to_ms - at_ms for (at_ms, shown), (to_ms, _) in pairs if leds.words(shown) == "..."]


def _answer_to_hold(pico):
    """A hold counts again from the moment at which it becomes one, unless its tap is at work."""
    held_ms, pictures = pico.presses[-1] + HOLD_MS, _unlined(pico)
    before = [picture for at_ms, picture in pictures if at_ms <= held_ms][-1]
    later = [at_ms for at_ms, picture in pictures if at_ms > held_ms and picture != before]
    return [_answer(pico, held_ms, [], later[0])] if later and leds.words(before) != "..." else []


def _answer(pico, at_ms, lines, shown_ms):
    heard_ms = min([*lines, shown_ms or math.inf])
    erasing = [min(end, heard_ms) - max(start, at_ms) for start, end in pico.erases]
    return Answer(at_ms, heard_ms - at_ms - max([0, *erasing]), shown_ms and shown_ms - at_ms)


def _unlined(pico):
    return [(at_ms, picture) for at_ms, picture in pico.pictures if line_in(picture) is None]
