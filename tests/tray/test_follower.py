import shutil
import time

import pytest

from rolltray.logbook import trays
from rolltray.tray.lease import running_holder
from rolltray.tray.remote import TrayKeeper
from rolltray_device.storage import journal as journal_module
from tests.support.largest import largest_contest
from tests.support.waiting import until
from tests.tray.desk import events, logged

HOUR_MS = 3_600_000


@pytest.fixture
def short_journal(monkeypatch):
    monkeypatch.setattr(journal_module, "SEGMENTS", 3)
    monkeypatch.setattr(journal_module, "SEGMENT_BYTES", 2000)


def spans(logbook):
    return [(gap.first, gap.last) for gap in trays.gaps(logbook.db)]


def spoil(tray, seq):
    segment = max(tray.flash.rglob("*.log"), key=lambda path: path.name)
    data = bytearray(segment.read_bytes())
    data[data.index(b"\n%d " % seq) + 15] ^= 1
    segment.write_bytes(data)


def test_it_catches_up_with_progress_then_follows_live(soft_tray, start_laptop, logbook):
    rolled = soft_tray.roll(450)
    laptop = start_laptop(soft_tray.port)
    logged(logbook, rolled[-1])
    with soft_tray.still:
        rolled += [*soft_tray.roll(), soft_tray.table.apply(largest_contest()), *soft_tray.roll(9)]
    logged(logbook, rolled[-1])
    assert events(logbook) == rolled
    assert laptop.progressed[0] == (0, 450) < laptop.progressed[1] < laptop.progressed[-1]
    assert laptop.progressed[-1] == (450, 450)
    assert (laptop.warnings, spans(logbook)) == ([], [])


def test_it_waits_for_a_tray_and_has_what_was_rolled_away(soft_tray, start_laptop, logbook):
    soft_tray.unplug()
    laptop = start_laptop(soft_tray.port)
    until(lambda: laptop.said("Waiting for a tray"))
    assert running_holder(logbook) is None
    rolled = []
    for _ in range(3):
        rolled += soft_tray.roll(2)
        soft_tray.plug()
        logged(logbook, rolled[-1])
        soft_tray.unplug()
        until(lambda: running_holder(logbook).state == "away")
        soft_tray.reboot()
    assert events(logbook) == rolled


def test_a_roll_whose_line_is_lost_comes_without_waiting_for_the_next(
    soft_tray, start_laptop, logbook
):
    start_laptop(soft_tray.port)
    logged(logbook, *soft_tray.roll())
    with soft_tray.still:
        (event,) = soft_tray.roll()
        soft_tray.journal.news.clear()
    assert logged(logbook, event).event == event


def test_dropped_events_are_a_gap_where_they_belong(
    short_journal, soft_tray, start_laptop, logbook
):
    start_laptop(soft_tray.port)
    last_before = logged(logbook, soft_tray.roll(5)[-1])
    soft_tray.unplug()
    rolled = soft_tray.roll(120)
    oldest = min(event["seq"] for event in rolled if soft_tray.journal.get(event["seq"]))
    soft_tray.plug()
    logged(logbook, rolled[-1])
    assert trays.gaps(logbook.db) == [
        trays.Gap(soft_tray.table.id, 6, oldest - 1, last_before.cursor)
    ]
    assert [event["seq"] for event in events(logbook)] == [*range(1, 6), *range(oldest, 126)]
    assert TrayKeeper(logbook, logbook.campaign()).table().snapshot() == soft_tray.table.snapshot()


def test_an_event_that_rotted_in_flash_is_a_gap_of_one(soft_tray, start_laptop, logbook):
    rolled = soft_tray.roll(30)
    spoil(soft_tray, 4)
    start_laptop(soft_tray.port)
    logged(logbook, rolled[-1])
    assert (events(logbook), spans(logbook)) == (rolled[:3] + rolled[4:], [(4, 4)])


def test_a_page_that_is_misread_once_makes_no_gap(soft_tray, start_laptop, logbook):
    rolled, read, spoilt = soft_tray.roll(30), soft_tray.journal.files.read, []

    def misread(name, at, count):
        if at > 1000 and not spoilt:
            spoilt.append(at)
            return bytes(count)
        return read(name, at, count)

    soft_tray.journal.files.read = misread
    start_laptop(soft_tray.port)
    logged(logbook, rolled[-1])
    assert spoilt and (events(logbook), spans(logbook)) == (rolled, [])


def test_a_formatted_tray_is_told_from_the_first(soft_tray, start_laptop, logbook):
    laptop = start_laptop(soft_tray.port)
    logged(logbook, (rolled := soft_tray.roll(3))[-1])
    with soft_tray.still:
        shutil.rmtree(soft_tray.flash)
        soft_tray.reboot()
        rolled += soft_tray.roll(5)
    logged(logbook, rolled[-1])
    assert events(logbook) == rolled
    assert len(laptop.said("a second tray, or its flash was formatted")) == 1


def test_a_damaged_tables_unsent_events_arrive_before_its_heirs(soft_tray, start_laptop, logbook):
    laptop = start_laptop(soft_tray.port)
    logged(logbook, (rolled := soft_tray.roll())[0])
    soft_tray.unplug()
    rolled += soft_tray.roll(5)
    spoil(soft_tray, 4)
    soft_tray.reboot()
    rolled += soft_tray.roll(2)
    soft_tray.plug()
    logged(logbook, rolled[-1])
    assert (events(logbook), spans(logbook)) == (rolled[:3] + rolled[4:], [(4, 4)])
    assert laptop.said("goes on with the party that it could recover")
    assert not laptop.said(rolled[0]["table"]) and not laptop.said(rolled[-1]["table"])


@pytest.mark.parametrize("since", [0, 1, 6])
def test_a_tray_restored_from_a_copy_is_reported_and_loses_no_roll(
    soft_tray, start_laptop, logbook, tmp_path, since
):
    laptop, rolled = start_laptop(soft_tray.port), soft_tray.roll(2)
    with soft_tray.still:
        shutil.copytree(soft_tray.flash, tmp_path / "copy")
    logged(logbook, (rolled := rolled + soft_tray.roll(3))[-1])
    soft_tray.unplug()
    shutil.rmtree(soft_tray.flash)
    shutil.copytree(tmp_path / "copy", soft_tray.flash)
    soft_tray.reboot()
    others = soft_tray.roll(since)
    soft_tray.plug()
    until(lambda: running_holder(logbook).table != rolled[0]["table"])
    logged(logbook, *(renewed := soft_tray.roll()))
    kept = events(logbook)
    assert kept[:5] + kept[5 + since :] == rolled + renewed
    assert [event | {"table": rolled[0]["table"]} for event in kept[5:-1]] == others
    (warning,) = laptop.warnings
    assert "After #2" in warning and "restored from a copy" in warning
    assert not [event for event in kept if event["table"] in warning]


def test_times_are_exact_only_for_boots_that_the_laptop_saw(soft_tray, start_laptop, logbook):
    def roll_at(hours):
        soft_tray.uptime_ms = int(hours * HOUR_MS)
        return soft_tray.roll()

    rolled = roll_at(1) + roll_at(3)
    soft_tray.reboot()
    rolled += roll_at(0.5)
    soft_tray.uptime_ms = 2 * HOUR_MS
    start_laptop(soft_tray.port)
    logged(logbook, rolled[-1])
    soft_tray.unplug()
    soft_tray.uptime_ms += 1
    rolled += soft_tray.roll()
    soft_tray.reboot()
    soft_tray.uptime_ms = 1
    soft_tray.plug()
    entries = [logged(logbook, event) for event in rolled]
    hours_ago = [round((time.time() - entry.time) / 3600, 1) for entry in entries]
    assert hours_ago == [4, 2, 1.5, 0]
    assert [entry.estimated for entry in entries] == [True, True, False, False]


def test_a_second_app_stands_by_and_takes_over(soft_tray, start_laptop, logbook):
    first = start_laptop(soft_tray.port)
    logged(logbook, (rolled := soft_tray.roll())[0])
    second = start_laptop(soft_tray.port)
    until(lambda: second.said("Another rolltray has the tray"))
    first.close()
    logged(logbook, (rolled := rolled + soft_tray.roll())[-1])
    second.close()
    assert (events(logbook), running_holder(logbook)) == (rolled, None)
