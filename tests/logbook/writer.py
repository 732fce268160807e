"""Sends commands to the laptop's table from a process of its own, and prints each event."""

import json
import sys

from rolltray.app.commands import submit
from rolltray.app.keepers import LaptopKeeper
from rolltray.logbook.book import Logbook

with Logbook() as logbook:
    keeper = LaptopKeeper(logbook, logbook.campaign())
    for _ in range(int(sys.argv[1])):
        print(
            json.dumps(submit(logbook, keeper, {"type": "rest", "pool": "Mind"}).event), flush=True
        )
