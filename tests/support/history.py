"""Fills a campaign with a long history, quickly."""

import time

from rolltray.app.keepers import LaptopKeeper
from rolltray.logbook.book import Logbook, dumps
from rolltray.logbook.tables import TableLog
from rolltray_core.table import Table
from tests.support.tables import seeded


def fill(folder, events):
    """Rolls of both games, with their choices and sleeps, until the table has this many events."""
    with Logbook(folder) as logbook, logbook.transaction() as db:
        campaign = logbook.campaign()
        log = TableLog(logbook, campaign, campaign.table_id)
        table = Table(LaptopKeeper(logbook, campaign).table().snapshot(), log, seeded(events))
        while table.seq < events:
            player = table.active
            if player.open:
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
