"""The tray's end of the protocol, spoken to line by line as docs/reference/protocol.md says."""

import base64
import json
import os
import random
import zlib
from pathlib import Path

import pytest

from rolltray_core import wire
from rolltray_device.link import Link
from rolltray_device.storage.journal import Journal
from tests.support.improvise import JUNK
from tests.support.interpreter import ROOT
from tests.support.largest import (
    largest_contents,
    largest_contest,
    largest_party,
    largest_rolls,
    largest_system,
)
from tests.support.manual import blocks
from tests.support.tables import cubes, set_ready

USB_BUFFER_BYTES = 320


class Usb:
    """A Pico's port: a write that does not fit its buffer would block, so it fails the test."""

    def __init__(self):
        self.incoming = self.unread = b""
        self.writes = 0

    def read(self):
        data, self.incoming = self.incoming[:256], self.incoming[256:]
        return data

    def writable(self):
        return len(self.unread) < USB_BUFFER_BYTES

    def write(self, data):
        self.unread += data
        self.writes += 1
        assert len(self.unread) <= USB_BUFFER_BYTES, "the tray would wait for the laptop"


class Client:
    """It uses nothing of Rolltray's, so it shows that the manual is enough to write one."""

    def __init__(self, folder):
        self.folder, self.shown = str(folder), []
        self.reboot()

    def reboot(self):
        self.usb, self.journal = Usb(), Journal(self.folder, os.urandom, lambda: 50)
        self.table, self.link = self.journal.table, Link(self.usb, self.journal, self.shown.append)

    def write(self, **message):
        opening = json.dumps(message)[:-1].encode()
        self.usb.incoming += opening + b',"crc":"%08x"}\n' % zlib.crc32(opening)

    def hear(self, acknowledge=True):
        text = b""
        while True:
            self.link.step(0)
            if not self.usb.unread and not self.usb.incoming:
                break
            text, self.usb.unread, fresh = text + self.usb.unread, b"", self.usb.unread
            self.usb.incoming += b"\n" * (acknowledge and fresh.endswith(b"\n"))
        lines = text.split(b"\n")[:-1]
        for line in lines:
            assert len(line) < 512 and line.isascii() and line.decode().isprintable()
            assert json.loads(line)["crc"] == f"{zlib.crc32(line[:-18]):08x}"
        return [json.loads(line) for line in lines]

    def ask(self, op, **fields):
        self.write(op=op, n=7, **fields)
        heard = self.hear()
        (reply,) = [message for message in heard if message.get("re") == 7]
        data = b"".join(base64.b64decode(each["data"]) for each in heard if "op" not in each)
        assert len(data) == reply.get("size", 0)
        return json.loads(data) if reply["op"] == "long" else reply | {"data": data}

    def session(self):
        return {"table": self.table.id, "boot": self.journal.boot}

    def command(self, command, key="a"):
        return self.ask("command", **self.session(), command=command | {"id": key})

    def upload(self, request, escaped=True):
        """Yields the tray's reply to each part."""
        whole = json.dumps(request, ensure_ascii=escaped).encode()
        for at in range(0, len(whole), 300):
            data = base64.b64encode(whole[at : at + 300]).decode()
            yield self.ask("part", at=at, size=len(whole), data=data)

    def push(self, party):
        command = {"type": "party", "characters": party, "id": "push"}
        return self.upload({"op": "command", **self.session(), "command": command})


def values(page):
    """A page's records, read with the manual's own code."""
    (code,), scope = blocks("reference/journal.md", "python"), {}
    exec(code, scope)
    return list(scope["values"](page["data"]))


@pytest.fixture
def client(tmp_path):
    return Client(tmp_path)


def test_the_manuals_example_is_a_hello(client):
    client.usb.incoming = (ROOT / "docs/reference/protocol.md").read_bytes().split(b"```")[1]
    assert [message["op"] for message in client.hear()] == ["tray"]


def test_a_terminal_sees_each_roll_with_no_handshake(client):
    events = [client.table.apply(cubes(3, face)) for face in (4, 5)]
    client.table.set_next({"modifier": 1})
    assert [message["event"] for message in client.hear(acknowledge=False)] == events


def test_it_sees_the_faces_and_outcomes_of_a_roll_that_is_too_long_for_a_line(client):
    sides = client.table.apply(largest_contest())["sides"]
    (message,) = client.hear(acknowledge=False)
    assert message["brief"]["sides"] == [[s["faces"], s["total"], s["outcome"]] for s in sides]


def test_with_the_port_unread_it_neither_waits_nor_spins_nor_hoards(client):
    client.ask("hello")
    for _ in range(100):
        client.table.apply({"type": "cubes"})
        client.write(op="fetch", n=1, table=client.table.id, after=0)
        for _ in range(3):
            client.link.step(0)
    client.link.step(1000)
    assert not client.link.busy
    assert len([message for message in client.hear() if "op" in message]) < 12
    assert len(values(client.ask("fetch", table=client.table.id, after=0))) == 100


def test_a_page_moves_one_line_and_one_write_for_each_acknowledgement(client):
    for _ in range(9):
        client.table.apply({"type": "cubes"})
    client.hear(acknowledge=False)
    client.write(op="fetch", n=1, table=client.table.id, after=0)
    assert [message["op"] for message in client.hear(acknowledge=False)] == ["page"]
    client.usb.incoming, client.usb.writes = b"\n", 0
    assert [part["at"] for part in client.hear(acknowledge=False)] == [0]
    assert client.usb.writes == 1
    client.write(op="resume", n=1, at=500)
    client.usb.incoming += b"\n"
    assert client.hear()[0]["at"] == 500
    client.write(op="resume", n=2, at=0)
    assert client.hear()[0]["code"] == "restart"


@pytest.mark.parametrize("after", [0, 1, 11, 12, 40])
def test_a_fetch_gives_the_events_after_a_number(client, after):
    events = [client.table.apply({"type": "cubes"}) for _ in range(12)]
    page = client.ask("fetch", table=client.table.id, after=after)
    assert (values(page), page["last"]) == (events[after:], 12)


def test_hello_tells_how_the_tray_stands_however_long_the_next_roll_is(client):
    client.table.apply(cubes(1, 1))
    assert client.ask("hello")["next"] == {"character": "Player", "game": "cubes"}
    client.table.set_next({"game": "contest", "sides": largest_contest()["sides"]})
    assert [message["op"] for message in client.hear()] == ["changed"]
    hello = client.ask("hello")
    assert (hello["protocol"], hello["seq"], hello["at"]) == (1, 1, [1, 50])
    assert hello["next"] == client.table.next


def test_a_command_that_comes_again_is_applied_and_shown_once_across_a_reboot_too(client):
    assert client.command(cubes(2, 3))["seq"] == client.command(cubes(2, 3))["seq"] == 1
    client.table.apply({"type": "cubes"})
    client.reboot()
    assert client.command(cubes(2, 3))["seq"] == 1
    assert (client.table.seq, [event["faces"] for event in client.shown]) == (2, [[2, 3]])


def test_a_refused_command_that_comes_again_stays_refused(client):
    set_ready(client.table, Mind=0)
    command, session = {"type": "tide", "pool": "Mind"}, client.session()
    assert client.command(command)["code"] == "empty"
    set_ready(client.table, Mind=4)
    assert client.command(command)["code"] == "empty"
    client.reboot()
    assert client.ask("command", **session, command=command | {"id": "a"})["code"] == "restart"
    assert client.table.seq == 2


def test_a_set_up_that_comes_again_does_not_leak_into_the_roll_after(client):
    for expected in (-1, 0):
        assert (
            client.ask("setup", **client.session(), id="s", setup={"modifier": -1})["op"] == "done"
        )
        assert client.table.apply({"type": "cubes"})["modifier"] == expected


def test_a_long_request_takes_effect_with_its_last_part(client):
    for reply in client.push(largest_party()):
        assert client.table.seq == (reply["op"] == "done")
    assert [each.sheet() for each in client.table.party.characters] == largest_party()
    assert values(client.ask("state"))[0]["state"] == client.table.snapshot()
    assert "spool" not in os.listdir(client.folder)


def test_after_a_reboot_half_way_the_parts_start_again(client):
    parts = client.push(largest_party())
    assert [next(parts)["at"] for _ in range(3)] == [300, 600, 900]
    client.reboot()
    assert {reply["at"] for reply in parts} == {0}
    assert client.table.seq == 0


def test_a_long_request_that_finds_no_memory_gets_one_more_try(client, monkeypatch):
    def no_memory(file):
        raise MemoryError

    monkeypatch.setattr(json, "load", no_memory)
    first, second = (list(client.push(largest_party()))[-1] for _ in range(2))
    assert (first["op"], first["at"], second["code"]) == ("got", 0, "limit")


def test_a_long_refusal_comes_whole(client):
    client.table.apply({"type": "party", "characters": largest_party()})
    message = client.command({"type": "cubes", "character": "Nobody"})["message"]
    assert message.endswith(largest_party()[-1]["name"] + ".")


def test_noise_and_its_own_echo_get_no_answer(client):
    client.table.apply(cubes(1, 2))
    echo = wire.encode(client.hear()[0])
    client.usb.incoming = b"AT\r\nAT+GCAP\r" + b"\xff{" * 9000 + b"\n{}\n" + echo
    assert client.hear() == []
    assert client.ask("hello")["seq"] == 1


def test_junk_in_any_field_is_refused_or_harmless(client):
    rng = random.Random(4)
    sound = client.session() | {"after": 0, "at": 0, "size": 4, "data": "W1tdXQ==", "id": "x"}
    sound |= {"command": {"type": "undo"}, "setup": {}}
    for _ in range(1500):
        op = rng.choice(["hello", "fetch", "state", "resume", "command", "setup", "part", "faults"])
        spoilt = {key: rng.choice(JUNK) for key in rng.sample(["op", "n", *sound], 2)}
        client.write(**{"op": op, "n": 1} | sound | spoilt)
        client.hear()
    assert client.ask("hello")["seq"] == 0


def test_a_boot_number_that_a_laptop_heard_is_not_used_again(client):
    first = client.ask("hello")["at"][0]
    client.reboot()
    assert client.ask("hello")["at"][0] == first + 1


def test_a_long_segment_comes_in_pages_and_a_damaged_number_cannot_end_one(client):
    for _ in range(600):
        client.table.apply({"type": "cubes"})
    page = client.ask("fetch", table=client.table.id, after=10)
    assert [event["seq"] for event in values(page)] == list(range(11, page["last"] + 1))
    assert 200 < page["last"] < 400

    (segment,) = Path(client.folder).rglob("*.log")
    segment.write_bytes(segment.read_bytes().replace(b"\n%d " % page["last"], b"\n555 "))
    again = client.ask("fetch", table=client.table.id, after=10)
    assert (again["last"], len(values(again))) == (600, 589)


def test_a_brief_says_that_its_roll_is_private(client):
    client.table.apply(largest_contest() | {"private": True})
    assert client.hear(acknowledge=False)[0]["brief"]["private"] is True


def test_the_largest_handover_fits_a_request(client):
    command = {"type": "handover", "id": "h", "after": 0} | largest_contents()
    *_, reply = client.upload({"op": "command", **client.session(), "command": command}, False)
    assert reply["op"] == "done"
    client.reboot()
    assert client.table.party.contents() == largest_contents()


def test_a_renewed_table_keeps_all_but_its_open_choices(client):
    expected, old = largest_contents(), client.table.id
    client.table.apply({"type": "handover"} | expected)
    client.table.set_next({"modifier": 1, "private": True})
    for sheet in expected["characters"]:
        del sheet["open"]
    assert client.ask("renew", **client.session(), after=1)["op"] == "done"
    assert (client.table.next["modifier"], client.table.next["private"]) == (1, True)
    client.reboot()
    assert client.table.id != old
    assert client.table.party.contents() == expected


def test_a_blank_renewal_is_a_new_table_beside_the_old_ones_events(client):
    new, old = client.table.party.contents(), client.table.id
    client.table.apply({"type": "handover"} | largest_contents())
    client.table.set_next({"game": "tide", "private": "pinned"})
    assert client.ask("renew", **client.session(), after=1, blank="yes")["code"] == "invalid"
    assert client.ask("renew", **client.session(), after=1, blank=True)["op"] == "done"
    hello = client.ask("hello")
    assert (hello["next"], hello["earlier"]) == ({"character": "Player", "game": "cubes"}, [old])
    assert len(values(client.ask("fetch", table=old, after=0))) == 1
    client.reboot()
    assert (client.table.id, client.table.party.contents()) == (hello["table"], new)


def test_a_roll_of_many_dice_is_announced_in_brief_and_fetched_whole(client):
    for notation in largest_rolls():
        event = client.table.apply(
            {"type": "roll", "notation": notation, "system": largest_system()}
        )
        (heard,) = client.hear(acknowledge=False)
        assert heard["brief"].keys() == {"table", "seq", "type", "at", "total", "outcome"}
        assert values(client.ask("fetch", table=client.table.id, after=event["seq"] - 1)) == [event]


def test_a_set_up_may_carry_a_whole_system(client):
    setup = {"game": "roll", "notation": largest_rolls()[1], "system": largest_system()}
    *_, reply = client.upload({"op": "setup", "id": "s", **client.session(), "setup": setup})
    assert (reply["op"], client.ask("hello")["next"]) == ("done", setup | {"character": "Player"})


def test_saved_rolls_may_come_as_text(client):
    client.command({"type": "party", "characters": [{"name": "Ada", "rolls": "axe\t1d8\nbow\td6"}]})
    assert client.table.active.sheet()["rolls"] == [["axe", "1d8"], ["bow", "d6"]]


def test_a_hello_and_a_rolls_news_need_no_large_piece_of_memory(tmp_path, monkeypatch):
    def dumps(value, whole=wire.dumps):
        if len(whole(value)) > 1000:
            raise MemoryError
        return whole(value)

    client = Client(tmp_path)
    client.table.set_next({"game": "roll", "vs": 5, "system": largest_system()})
    monkeypatch.setattr(wire, "dumps", dumps)
    assert client.ask("hello")["next"] == client.table.next
    client.table.apply({"type": "roll"})
    assert client.hear()[0]["brief"]["seq"] == 1
