"""Plays a game on littlefs, with the power cut at every flash operation. Runs on MicroPython.

Before each program and erase, the chip is copied twice: as it is, and with the operation half
done. A tray boots from each copy, and is cut in the same way while it recovers. Now and then the
game itself goes on from such a copy, so that what the cuts leave behind adds up.
"""

import json
import os
import sys

import vfs
from flash import Flash
from tables import seeded

from rolltray_core.records import is_small
from rolltray_core.refusal import Refusal
from rolltray_device.storage import journal as journal_module
from rolltray_device.storage.files import name_of
from rolltray_device.storage.journal import Journal

plan = json.load(sys.stdin)
for name, value in plan["constants"].items():
    setattr(journal_module, name, value)
counts = {"cuts": 0, "in recovery": 0, "in rotation": 0, "before": 0, "after": 0, "reboots": 0}
shown = {}  # the latest events that a player has seen


class Dice:
    def __init__(self):
        self.draw = seeded(0)

    def urandom(self, count):
        return bytes([self.draw(256) - 1]) if count == 1 else os.urandom(count)


def boot(flash, at, dice=None):
    assert not flash.mount(at), "the flash had to be formatted"
    journal = Journal(at + "/journal", dice.urandom if dice else os.urandom, lambda: 1000)
    journal.note_boot()
    return journal


def wrecks(flash, operation):
    torn = flash.copy()
    torn.tear(operation)
    return flash.copy(), torn


def recover(flash, states, depth=1):
    """Boot after a cut, note the state, and see that the history is whole and play goes on."""
    counts["cuts"] += 1
    if depth == 1 and counts["cuts"] % plan["recovery_every"] == 0:

        def cut_again(operation):
            for wreck in wrecks(flash, operation):
                counts["in recovery"] += 1
                recover(wreck, states, 2)

        flash.hook = cut_again
    at = f"/wreck{depth}"
    journal = boot(flash, at)
    flash.hook = None
    table, oldest = journal.table, journal.files.segments[:1]
    states.append(table.snapshot())
    for seq in shown:
        if oldest and seq >= oldest[0].seq:
            event = journal.get(seq)
            is_large = "changes" in shown[seq] and not is_small(shown[seq])
            if event and seq != table.seq and is_large:  # an old push lacks its pools
                event["changes"] = shown[seq]["changes"]
            assert event == shown[seq], f"#{seq} was lost"
    event = table.apply({"type": "set", "name": "deadlock", "value": "risk"})
    assert event["seq"] > max([0] + list(shown)), "a seq was used again"  # noqa: RUF005
    assert journal.get(event["seq"]) == event
    vfs.umount(at)


def cut_throughout(flash, act, arguments=(), fatal=0):
    """The states that a cut during `act` may leave. The `fatal`th cut is for real."""
    states, left, operations = [], [], [0]

    def hook(operation):
        operations[0] += 1
        if operations[0] == fatal:
            left.append(wrecks(flash, operation)[1])
            flash.dead = True
        else:
            for wreck in wrecks(flash, operation):
                recover(wreck, states)

    flash.hook = hook
    act(*arguments)
    flash.hook = None
    return states, left[0] if left else None


def first_boot(dice):
    flash, journals = Flash(blocks=plan["blocks"]), []
    flash.mount("/flash")
    vfs.umount("/flash")
    states, _ = cut_throughout(flash, lambda: journals.append(boot(flash, "/flash", dice)))
    fresh = journals[0].table.snapshot()
    assert all(dict(state, table=fresh["table"]) == fresh for state in states)
    return flash, journals[0]


def play(flash, journal, command, index):
    try:
        event = journal.table.apply(command)
    except Refusal as refusal:
        assert refusal.code != "storage" or flash.dead, refusal.message
        return
    shown[event["seq"]] = event
    shown.pop(event["seq"] - 3, None)
    if index % 40 < 10:  # the rest of the time, snapshots have to be forced
        journal.tidy()
    elif index % 3:
        journal.prepare()


def damage_last_event(flash, journal):
    """Recovery from this must start a new table, wherever it is cut."""
    journal.table.apply({"type": "set", "name": "deadlock", "value": "risk"})
    with journal.files.open(name_of(journal.files.segments[-1]), "r+b") as file:
        file.seek(-20, 2)
        file.write(b"?")
    vfs.umount("/flash")
    shown.clear()
    states, _ = cut_throughout(flash, boot, (flash, "/flash"))
    counts["in recovery"] += len(states)
    names = [each.name for each in journal.table.party.characters]
    assert states
    for state in states:
        assert state["table"] != journal.table.id and state["seq"] == 0
        assert [row[1] for row in state["characters"]] == names


def main():
    dice = Dice()
    flash, journal = first_boot(dice)
    for _ in range(plan["filler"]):
        journal.table.apply({"type": "cubes"})
    commands, index, fatal = plan["commands"], 0, 0
    while index < len(commands):
        dice.draw = seeded(index)
        before, files = journal.table.snapshot(), journal.files.segments[:]
        states, wreck = cut_throughout(flash, play, (flash, journal, commands[index], index), fatal)
        fatal = 0
        if wreck:
            counts["reboots"] += 1
            vfs.umount("/flash")
            flash, journal = wreck, boot(wreck, "/flash", dice)
            assert journal.table.seq - before["seq"] in (0, 1)
            assert journal.table.id == before["table"]
            index += journal.table.seq - before["seq"]
            continue
        after = journal.table.snapshot()
        for state in states:
            assert state in (before, after), f"a cut in command {index} left another state"
            counts["before" if state == before else "after"] += 1
        if files and files[0] not in journal.files.segments:
            counts["in rotation"] += len(states)
        index += 1
        fatal = 1 + index // 17 % 4 if index % 17 == 0 else 0
    counts["events"] = journal.table.seq - plan["filler"]
    damage_last_event(flash, journal)
    print(json.dumps(counts))


main()
