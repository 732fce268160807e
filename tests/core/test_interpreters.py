"""The same cases give the same events on CPython and on real MicroPython."""

import json
import random
from contextlib import suppress
from itertools import product

import pytest

from rolltray_core.games.tide import CHOICES
from rolltray_core.refusal import Refusal
from tests.core import case_player
from tests.support.improvise import improvise
from tests.support.interpreter import FIRMWARE, ROOT, run_micropython
from tests.support.tables import Log, command, cubes, new_table, tide


def every_2d6_roll():
    for modifier in range(-8, 9):
        rolls = product(range(1, 7), repeat=2)
        yield {"seed": 1, "commands": [cubes(*faces, modifier=modifier) for faces in rolls]}


def every_tidepool_roll_and_choice():
    rolls = [faces for count in (1, 2, 3) for faces in product(range(1, 5), repeat=count)]
    assert len(rolls) == 84
    for faces, choice in product(rolls, [word for pair in CHOICES for word in pair]):
        pool = {"pool": "Hands"} if choice == "sacrifice" else {}
        answer = command("choose", of=1, choice=choice, **pool)
        yield {"seed": 1, "commands": [tide("Mind", *faces, cost="Heart"), answer]}


def long_games():
    types = set()
    for seed in range(8):
        rng, log, commands = random.Random(seed), Log(), []
        table = new_table(seed, log)
        for _ in range(1500):
            commands.append(improvise(rng, table, log))
            with suppress(Refusal):
                table.apply(commands[-1])
        types |= {event["type"] for event in log.values()}
        yield {"seed": seed, "commands": commands}
    assert len(types) == 21


def odds_of_contests():
    for modifiers in ([0, 0], [-8, 8, 1], [3, -2, 0, 1, 12, -12, 5, 5]):
        yield {"modifiers": modifiers}


@pytest.mark.parametrize(
    "cases", [every_2d6_roll, every_tidepool_roll_and_choice, long_games, odds_of_contests]
)
def test_micropython_agrees_with_cpython(cases, tmp_path):
    lines = [json.dumps(case, ensure_ascii=False) for case in cases()]
    (tmp_path / "cases").write_text("\n".join(lines), encoding="utf-8")
    printed = run_micropython(
        "-X", "heapsize=16m", case_player.__file__, tmp_path / "cases", path=(FIRMWARE, ROOT)
    )
    for line, theirs in zip(lines, printed.splitlines(), strict=True):
        ours = json.loads(json.dumps(case_player.play(json.loads(line))))
        assert json.loads(theirs) == ours
