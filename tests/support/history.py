"""Fills a campaign with a long history, quickly."""

import time
from functools import cache

from rolltray.app.keepers import LaptopKeeper
from rolltray.logbook.book import Logbook, dumps
from rolltray.logbook.tables import TableLog
from rolltray.parse import system_files
from rolltray_core.table import Table
from tests.support.tables import seeded


def fill(folder, events, notation=False):
    """Rolls of both games with their choices and sleeps, or in notation, to this many events."""
    with Logbook(folder) as logbook, logbook.transaction() as db:
        campaign = logbook.campaign()
        log = TableLog(logbook, campaign, campaign.table_id)
        table = Table(LaptopKeeper(logbook, campaign).table().snapshot(), log, seeded(events))
        while table.seq < events:
            player = table.active
            if notation:
                command = _in_notation(table.seq)
            elif player.open:
                choice = log.get(table.seq)["choices"][0]
                command = {"type": "choose", "of": table.seq, "choice": choice}
            elif not player.ready_in(2):
                command = {"type": "sleep"}
            elif table.seq % 2 and table.seq < events - 1:
                command = {"type": "tide", "pool": "Mind"}
            else:
                command = {"type": "cubes", "modifier": table.seq % 5 - 2}
            table.apply(command | {"id": f"{time.time_ns():x}{table.seq}"})
        db.execute("UPDATE campaigns SET snapshot = ?", (dumps(table.snapshot()),))


def _in_notation(seq):
    """Some 1,500 different rolls: checks against a target, damage, and pools."""
    check = ("1d20", "2d20kh1", "1d20+1d4")[seq % 3] + f"+{seq % 13}"
    return {"type": "roll"} | (
        {"notation": check, "vs": 5 + seq % 19, "system": _system("d20")},
        {"notation": check, "vs": 5 + seq % 19},
        {"notation": f"{1 + seq % 11}d6+1d8!+{seq % 7}"},
        {"notation": f"{1 + seq % 7}d6", "system": _system("blades")},
    )[seq % 4]


@cache
def _system(name):
    return system_files.chosen(name)
