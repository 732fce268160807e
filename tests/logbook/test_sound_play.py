"""Whatever is played, a sound logbook is never called damaged: a restore would drop events."""

import random
from contextlib import suppress

import pytest

from rolltray.logbook import tables
from rolltray.logbook.book import Logbook
from rolltray_core.refusal import Refusal
from tests.support.command_line import one
from tests.support.improvise import improvise
from tests.support.tables import seeded


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(each, marks=pytest.mark.soak) for each in range(1, 20))]
)
def test_a_long_game_with_every_command_is_sound(seed):
    chance = random.Random(seed)
    with Logbook() as logbook, logbook.transaction():
        campaign = logbook.campaign()
        table = tables.laptop_table(logbook, campaign, seeded(seed))
        log = tables.TableLog(logbook, campaign, table.id)
        for _ in range(2000):
            with suppress(Refusal):
                table.apply(improvise(chance, table, log))
        tables.keep_laptop_table(logbook, campaign, table)
    assert table.seq > 500
    found = one("restore")
    assert (found["damaged"], found["events"]) == (False, table.seq)
