"""Luck and the recap count each character once. Both are asked in every case."""

import io
import time

import pytest

from rolltray.reports import export, fairness
from rolltray_core.table import Table, new_snapshot
from tests.support.tables import Log, command, correct, cubes, seeded


class Played:
    """A table whose events are filed. If `released`, they have no ids, as in the release."""

    def __init__(self, logbook, name, released):
        self.logbook, self.released = logbook, released
        self.table = Table(new_snapshot(name), Log(), seeded(1))

    def do(self, kind, campaign=None, **fields):
        event = self.table.apply(command(kind, **fields))
        if self.released and "changes" in event:
            changes = [
                [
                    who,
                    field,
                    *(each and each[:6] if field == "character" else each for each in rest),
                ]
                for who, field, *rest in event["changes"]
                if field != "id"
            ]
            event = event | {"changes": changes}
        self.logbook.store(event, self.logbook.campaign(campaign), time.time())
        return event["seq"]

    def add(self, *names):
        for name in names:
            self.do("add", name=name)

    def roll(self, *names):
        return [self.do("cubes", character=name) for name in names][-1]

    def rename(self, old, new):
        return self.do("edit", character=old, name=new)

    def take(self, other):
        contents = other.table.party.contents()
        if self.released:
            self.do("party", characters=contents["characters"])
        else:
            self.do("handover", **contents)


@pytest.fixture(params=[False, True], ids=["with ids", "as released"])
def tables(request, logbook):
    return [Played(logbook, name, request.param) for name in ("laptop", "tray")]


def counts(logbook):
    luck = fairness.report(logbook, logbook.campaign())["luck"]
    out = io.StringIO()
    export.write(logbook, logbook.campaign(), "markdown", out)
    recap = out.getvalue().replace("\\", "").split("Rolls: ")[1].split(".\n")[0].split(", ")
    found = sorted(f"{each['label']} {each['rolls']}" for each in luck)
    assert sorted(recap) == found
    return found


def test_a_renamed_character_counts_once_under_the_newest_name(logbook, tables):
    laptop, _ = tables
    laptop.add("Ada")
    laptop.roll("Ada", "Player")
    laptop.rename("Ada", "Eve")
    laptop.rename("Player", "Ada")
    laptop.roll("Eve")
    last = laptop.rename("Eve", "Zoë")
    assert counts(logbook) == ["Ada 1", "Zoë 2"]
    laptop.do("undo", of=last)
    assert counts(logbook) == ["Ada 1", "Eve 2"]
    laptop.do("redo", of=last)
    assert counts(logbook) == ["Ada 1", "Zoë 2"]


def test_a_character_is_followed_to_a_table_where_their_number_differs(logbook, tables):
    laptop, tray = tables
    laptop.add("Ada", "Bob")
    laptop.do("remove", character="Player")
    laptop.roll("Ada", "Bob")
    tray.take(laptop)
    tray.roll("Ada")
    tray.rename("Ada", "Eve")
    tray.rename("Bob", "Ada")
    laptop.take(tray)
    laptop.roll("Eve", "Ada")
    assert counts(logbook) == ["Ada 2", "Eve 3"]


def test_a_removed_character_is_not_their_later_namesake(logbook, tables):
    laptop, tray = tables
    laptop.add("Ada")
    tray.take(laptop)
    tray.roll("Ada")
    laptop.do("remove", character="Ada")
    laptop.add("Ada")  # in the same slot
    laptop.roll("Ada")
    tray.take(laptop)
    tray.roll("Ada")
    assert counts(logbook) == ["Ada (left the party) 1", "Ada 2"]


def test_an_undone_removal_brings_the_same_character_back(logbook, tables):
    laptop, _ = tables
    laptop.add("Ada")
    laptop.roll("Ada")
    laptop.do("undo", of=laptop.do("remove", character="Ada"))
    laptop.rename("Ada", "Eve")
    laptop.roll("Eve")
    assert counts(logbook) == ["Eve 2"]


def test_a_party_put_in_anothers_place_is_no_rename(logbook, tables):
    laptop, _ = tables
    laptop.add("Ada")
    laptop.roll("Player", "Ada")
    laptop.do("party", characters=[{"name": "Ada"}, {"name": "Bob"}])
    laptop.rename("Ada", "Eve")
    laptop.roll("Eve", "Bob")
    assert counts(logbook) == ["Bob 1", "Eve 2", "Player 1"]


def test_two_tables_placeholders_may_become_two_characters(logbook, tables):
    for table in tables:
        table.roll("Player")
    for table, name in zip(tables, ("Ada", "Bob"), strict=True):
        table.rename("Player", name)
        table.roll(name)
    assert counts(logbook) == ["Ada 3", "Bob 1"]


def test_without_ids_one_name_typed_on_both_tables_is_one_character(logbook):
    laptop, tray = (Played(logbook, name, released=True) for name in ("laptop", "tray"))
    laptop.add("Ada", "Bob")
    tray.add("Bob", "Ada")
    laptop.roll("Ada", "Bob")
    tray.roll("Ada")
    tray.do("edit", campaign="Reef", character="Ada", name="Eve")  # the release could misfile it
    tray.roll("Eve")
    assert counts(logbook) == ["Bob 1", "Eve 3"]


def test_a_corrected_roll_counts_for_its_new_roller_and_an_npcs_for_nobody(logbook, tables):
    laptop, _ = tables
    seq = laptop.roll("Player")
    laptop.add("Ada")
    laptop.do("correct", of=seq, roller="Ada")
    laptop.do("cubes", npc="Orc")
    assert counts(logbook) == ["Ada 1"]
    (dice,) = fairness.report(logbook, logbook.campaign())["dice"]
    assert (dice["source"], dice["dice"]) == ("rolled", 4)


def test_changed_faces_stay_typed_after_a_later_correction_of_something_else(logbook):
    table = Table(new_snapshot("tray"), Log(), lambda sides: 1)
    sides = [{"name": "Player"}, {"name": "Orc"}]
    for each in (
        command("contest", sides=sides),
        correct(1, 6, 6, 1, 1),
        correct(1, side="Orc", modifier=1),
        cubes(2, 2, source="camera"),
    ):
        logbook.store(table.apply(each), logbook.campaign(), time.time())
    groups = fairness.report(logbook, logbook.campaign())["dice"]
    by_source = {group["source"]: group["counts"] for group in groups}
    assert (by_source["typed"], by_source["rolled"]) == ([0, 0, 0, 0, 0, 2], [2, 0, 0, 0, 0, 0])
