"""The journal in an ordinary folder, as on the virtual tray, where tests can tamper with it."""

import errno
import os

import pytest

from rolltray_core import records
from rolltray_core.refusal import Refusal
from rolltray_device.storage import journal as journal_module
from rolltray_device.storage.journal import Journal
from tests.support.largest import largest_contents, largest_party
from tests.support.tables import cubes, ready, redo, tide, undo, undo_alone

# Written by the first release. Every later one must go on from it.
FORMAT_1 = {
    "00000001-0123456789ab-0.snap": (
        b'0 {"format":1,"words":[]} @@\n'
        b'0 {"state":{"table":"0123456789ab","seq":0,"settings":{"resolution":"advanced",'
        b'"deadlock":"standstill","rests_per_day":null},"characters":[[1,"Zo\xc3\xab",'
        b'[["Mind",4,null]],"4",[],0,null]],"standing":[],"answered":[]},"at":[0,0],'
        b'"segment":0,"offset":0} @@\n'
    ),
    "00000002-0123456789ab-1.log": (
        b'0 {"format":1,"words":["\\"table\\":\\"0123456789ab\\""]} @@\n'
        b'1 {\x0e,"seq":1,"type":"edit","character":"Zo\xc3\xab","who":1,'
        b'"changes":[[1,"ready","4","2"]],"at":[7,900]} @@\n'
    ),
}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "journal"


@pytest.fixture
def boot(folder):
    return lambda uptime_ms=0: Journal(str(folder), os.urandom, lambda: uptime_ms)


def roll(journal, count):
    return [journal.table.apply({"type": "cubes"}) for _ in range(count)]


def spoil(path, at):
    data = bytearray(path.read_bytes())
    data[at] ^= 1
    path.write_bytes(data)


def newest(folder, kind):
    return max(folder.rglob(f"*.{kind}"), key=lambda path: path.name)


@pytest.mark.parametrize("count", [0, 1, 19, 20, 21, 70])
def test_a_reboot_has_the_same_table_and_events(boot, count):
    journal = boot()
    events = roll(journal, count)
    again = boot()
    assert again.table.snapshot() == journal.table.snapshot()
    assert [again.get(seq) for seq in range(count + 2)] == [None, *events, None]


def test_the_largest_push_can_be_undone_after_a_reboot(boot):
    table = boot().table
    table.apply({"type": "party", "characters": largest_party()})
    before = table.snapshot()["characters"]
    table.apply({"type": "party", "characters": largest_party(500)})
    table = boot().table
    undo(table)
    assert table.snapshot()["characters"] == before


def test_events_are_stamped_with_a_boot_number_that_is_never_used_again(boot):
    assert roll(boot(5), 1)[0]["at"] == [1, 5]
    boot().tidy()
    assert roll(boot(70), 1)[0]["at"] == [3, 70]
    assert boot().boots == [[1, 5], [3, 70]]


def test_the_oldest_events_go_first_and_the_files_stay_few(boot, folder, monkeypatch):
    monkeypatch.setattr(journal_module, "SEGMENTS", 3)
    monkeypatch.setattr(journal_module, "SEGMENT_BYTES", 2000)
    journal = boot()
    events = roll(journal, 150)
    kept = [event for seq in range(1, 151) if (event := journal.get(seq))]
    assert 30 < len(kept) < 70 and kept == events[-len(kept) :]
    assert (len(list(folder.rglob("*.log"))), len(list(folder.glob("*.snap")))) == (3, 2)


def test_tidying_saves_a_snapshot_only_when_one_is_due(boot, folder):
    journal = boot()
    roll(journal, 2)
    journal.tidy()
    assert newest(folder, "snap").stem.endswith("-0")
    roll(journal, 8)
    journal.tidy()
    assert newest(folder, "snap").stem.endswith("-10")


def test_a_damaged_snapshot_costs_nothing(boot, folder):
    journal = boot()
    roll(journal, 45)
    spoil(newest(folder, "snap"), 100)
    assert boot().table.snapshot() == journal.table.snapshot()


def test_an_old_damaged_event_costs_only_itself(boot, folder):
    events = roll(boot(), 30)
    segment = newest(folder, "log")
    spoil(segment, segment.read_bytes().index(b"\n2 ") + 20)
    journal = boot()
    assert (journal.table.id, journal.table.seq) == (events[0]["table"], 30)
    assert [journal.get(seq) for seq in (1, 2, 3)] == [events[0], None, events[2]]


@pytest.mark.parametrize("at", [-1, -5, -30])
def test_after_a_damaged_last_event_the_party_goes_on_under_a_new_id(boot, folder, at):
    table = boot().table
    table.apply(tide("Mind", 3, 3, 1))  # it leaves a choice open
    table.apply({"type": "set", "name": "deadlock", "value": "risk"})
    spoil(newest(folder, "log"), at)
    rescued = boot().table
    assert rescued.id != table.id
    assert (rescued.seq, ready(rescued)["Mind"]) == (0, 3)
    rescued.apply(cubes(1, 2))
    assert boot().table.snapshot() == rescued.snapshot()


def test_a_snapshot_whose_events_are_gone_too_is_not_quietly_rolled_back(boot, folder):
    journal = boot()
    roll(journal, 10)
    journal.tidy()
    spoil(newest(folder, "snap"), 100)
    newest(folder, "log").unlink()
    assert boot().table.id != journal.table.id


def test_with_no_readable_snapshot_a_new_table_starts_and_the_old_events_stay(boot, folder):
    old = roll(boot(), 3)[0]["table"]
    newest(folder, "snap").write_bytes(os.urandom(20_000).replace(b"\n", b""))
    journal = boot()
    assert journal.table.id != old
    assert journal.segment_from(old, 1)[0].seq == 1


@pytest.mark.parametrize("written", [0, 20, None], ids=["nothing", "a part", "all"])
def test_a_failed_write_refuses_the_roll_and_its_number_goes_to_the_next(boot, written):
    journal = boot()
    roll(journal, 2)
    write = journal.files.write

    def failing(name, mode, chunks):
        write(name, mode, [b"".join(chunks)[:written]])
        raise OSError(errno.EIO, "I/O error")

    journal.files.write = failing
    with pytest.raises(Refusal, match="cannot write to its flash"):
        journal.table.apply(cubes(6, 6))
    assert (journal.table.seq, journal.get(3)) == (2, None)
    journal.files.write = write
    event = journal.table.apply(cubes(1, 2))
    again = boot()
    assert (again.table.snapshot(), again.get(3)) == (journal.table.snapshot(), event)


def stop_half_way(journal, stop):
    """From now on, each write raises `stop` after five chunks. Gives the real `write`."""
    write = journal.files.write

    def stopping(name, mode, chunks):
        chunks = list(chunks)
        write(name, mode, chunks[:5])
        if chunks:
            raise stop

    journal.files.write = stopping
    return write


@pytest.mark.parametrize("stop", [MemoryError, KeyboardInterrupt])
def test_a_push_that_is_stopped_half_written_does_not_cost_the_table_its_id(boot, stop):
    journal = boot()
    roll(journal, 2)
    stop_half_way(journal, stop)
    with pytest.raises(Refusal if stop is MemoryError else stop):
        journal.table.apply({"type": "party", "characters": largest_party()})
    assert boot().table.snapshot() == journal.table.snapshot()


def test_an_event_that_runs_out_of_memory_is_written_again_once_room_is_made(boot):
    journal = boot()
    roll(journal, 2)
    write = stop_half_way(journal, MemoryError)
    journal.out_of_memory = lambda: setattr(journal.files, "write", write)
    assert journal.table.apply({"type": "party", "characters": largest_party()})["seq"] == 3
    assert boot().table.snapshot() == journal.table.snapshot()


def test_format_1_is_read_and_played_on(boot, folder):
    folder.mkdir()
    for name, text in FORMAT_1.items():
        lines = [line.removesuffix(b" @@") for line in text.split(b"\n")[:-1]]
        (folder / name).write_bytes(b"".join(b"%s %08x\n" % (x, records.crc32(x)) for x in lines))
    journal = boot()
    assert (journal.table.id, ready(journal.table, "Zoë")) == ("0123456789ab", {"Mind": 2})
    assert undo(journal.table)["at"][0] == 8
    assert ready(boot().table, "Zoë") == {"Mind": 4}


def test_files_that_are_not_its_own_are_left_alone(boot, folder):
    folder.mkdir()
    others = [
        folder / name for name in ("notes.log", "00000009-ab-1.log2", "1--.snap", "x-y-z.log")
    ]
    for path in others:
        path.write_text("mine")
    roll(boot(), 25)
    assert boot().table.seq == 25
    assert [path.read_text() for path in others] == ["mine"] * 4


def test_faults_are_recorded_across_boots_in_a_bounded_file(boot):
    journal = boot(40)
    for number in range(100):
        journal.record_fault(f"Traceback é {'x' * 300}\nError {number}")
    text = boot().faults()
    assert len(text) <= 2000
    assert text.endswith(f"Boot 1, 40 ms, after #0:\nTraceback é {'x' * 300}\nError 99\n")


@pytest.mark.parametrize("saved", [False, True])
def test_a_reboot_keeps_what_is_hidden_and_what_can_be_redone(boot, saved):
    journal = boot()
    table = journal.table
    table.apply(tide("Mind", 1))
    table.apply({"type": "choose", "of": 1, "choice": "accept"})
    undo(table)
    table.apply({"type": "hide", "of": 1})
    if saved:
        journal.save()
    again = boot().table
    assert again.snapshot() == table.snapshot()
    assert redo(again)["private"]


def test_an_older_push_is_undone_alone_and_redone_with_all_its_pools(boot):
    table = boot().table
    table.apply({"type": "party", "characters": largest_party()})
    table.apply({"type": "party", "characters": largest_party(500)})
    table.apply(cubes(1, 1, npc="Goblin"))
    table.apply(undo_alone(2))
    assert boot().table.party.contents()["characters"] == largest_party()
    redo(boot().table)
    assert boot().table.party.contents()["characters"] == largest_party(500)


def test_a_rescued_party_keeps_its_ids_traits_scene_and_aid(boot, folder):
    table, expected = boot().table, largest_contents()
    table.apply({"type": "handover"} | expected)
    table.apply(cubes(1, 1, npc="Goblin"))
    spoil(newest(folder, "log"), -20)
    for sheet in expected["characters"]:
        del sheet["open"]
    rescued = boot().table
    assert rescued.id != table.id
    assert rescued.party.contents() == expected
