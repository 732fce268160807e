"""Installs the firmware in a flash image, and plays until the journal drops events."""

import json
import os
import sys

import power
from largest import largest_contents, largest_party

from rolltray_device.storage.journal import Journal

image, board = sys.argv[1:3]
rolls, party = sys.argv[3] == "True", sys.argv[4]
power.seed(1)
power.mount(image)
paths = ["main.py", "rolltray_core", "rolltray_device"]
for path in paths:
    if "." not in path:
        os.mkdir(f"/flash/{path}")
        paths += [f"{path}/{name}" for name in os.listdir(f"{board}/{path}")]
        continue
    with open(f"{board}/{path}", "rb") as source, open(f"/flash/{path}", "wb") as copy:
        copy.write(source.read())

journal = Journal("/flash/journal", os.urandom, lambda: 0)
journal.note_boot()
table = journal.table
table.apply({"type": "party", "characters": largest_party()})
while table.seq % (500 if rolls else 5) or journal.get(1):
    if rolls:
        table.apply({"type": "cubes"})
    else:
        table.apply({"type": "party", "characters": largest_party(table.seq % 2 * 1000)})
if party == "fullest":
    contents = largest_contents()
    for sheet in contents["characters"]:
        del sheet["open"]  # or nobody could roll
    table.apply(dict(contents, type="handover"))
elif party == "four":
    four = [{"name": name, "aid": [[1, True]]} for name in ("P1", "P2", "Zoë", "Bartholomew")]
    table.apply({"type": "party", "characters": four})
journal.save()
for _ in range(23):  # past the reach of undo, and with as many unsaved as a lull leaves
    table.apply({"type": "cubes"})
    journal.tidy()
with open(image + ".party", "w") as file:
    for sheet in largest_party():
        file.write(json.dumps(sheet) + "\n")
sys.stderr.write(json.dumps({"events": table.seq}))
