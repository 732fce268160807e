"""Whatever is typed gives a roll, or a refusal of one line whose advice works."""

import re
import time

import pytest

from rolltray.app.spelling import respell
from rolltray.logbook.entry import Entry
from rolltray.parse import system_files
from rolltray.present import wording
from rolltray_core.refusal import Refusal
from tests.support import notations
from tests.support.tables import command, new_table

_ADVICE = re.compile(
    r"(?:\. Try |, or (?!one of))(.+?)(?: to reroll.*?| for [-\w ]+?)?(?=, or |\.$)"
)


def tables():
    for system in (None, "d20", "blades", "percentile"):
        table = new_table()
        table.apply(command("edit", rolls=[["sword", "1d8+3"]]))
        if system:
            table.apply(command("play", system=system_files.named(system).system))
        yield table


def play(table, text):
    """The roll's line of history, or its refusal."""
    try:
        return wording.line(Entry(table.apply(respell(command("roll", notation=text), table))))
    except Refusal as refusal:
        return refusal


def fuzz(seed, count):
    """Gives the longest that any took, in seconds of this thread's own time."""
    rolled, slowest = 0, 0.0
    for table in tables():
        for text in notations.noise(seed + table.seq, count // 4):
            started = time.thread_time()
            result = play(table, text)
            slowest = max(slowest, time.thread_time() - started)
            if isinstance(result, str):
                rolled += 1
                table._log.clear()
                continue
            assert result.message.encode() and len(result.message.splitlines()) == 1, text
            if result.message.startswith("Cannot roll"):
                offered = _ADVICE.findall(result.message[result.message.rindex(". Try ") :])
                assert offered, text
                for again in (play(table, form) for form in offered):
                    assert not str(again).startswith("Cannot roll"), (text, result.message)
    assert count / 10 < rolled < count * 0.9
    return slowest


def test_noise_gives_only_rolls_and_refusals():
    fuzz(1, 3000)


@pytest.mark.soak
def test_much_noise_gives_only_rolls_and_refusals_each_within_50_ms():
    slowest = fuzz(2, 400_000)
    print(f"\nThe slowest of 400,000 took {slowest * 1000:.1f} ms.")
    assert slowest < 0.050
