"""Seeded damage to any page, and to any byte of an event: every way of reading bears it."""

import json
import random
import shutil
import sqlite3
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from starlette.testclient import TestClient

from rolltray.app.players import seating
from rolltray.app.programs import pairing
from rolltray.logbook import database
from rolltray.logbook.book import Logbook
from rolltray.web.routes import build
from rolltray.web.services import start_services
from tests.support import damage
from tests.support.command_line import plain, run
from tests.support.damage import PAGE, SECRET, path_in
from tests.support.phones import bearer

READINGS = ("log", "export", "export --format jsonl", "export --format markdown", "fairness")


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """Half of its play is in a backup."""
    home = tmp_path_factory.mktemp("sound")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROLLTRAY_HOME", str(home))
        damage.start_from_the_sample(home)
        damage.play(5)
        plain("backup")
        saved = max(damage.events_in(path_in(home)))
        damage.play(5)
        with Logbook() as logbook:
            seat = seating.make(logbook, logbook.campaign(), "Dee", None, "join").token
            program = pairing.pair(logbook, "Script", None)[1]
        lines = plain("export --format jsonl").splitlines()
    events = damage.events_in(path_in(home))
    return SimpleNamespace(
        home=home, seat=seat, program=program, lines=lines, events=events, saved=saved
    )


@pytest.fixture
def fresh(sound, rolltray_home):
    def copy(with_backup):
        shutil.rmtree(rolltray_home, ignore_errors=True)
        shutil.copytree(sound.home, rolltray_home)
        if not with_backup:
            shutil.rmtree(rolltray_home / "backups")
        return path_in(rolltray_home)

    return copy


def forget_what_was_found(home):
    (home / "logbook-is-damaged.txt").unlink(missing_ok=True)


def check_commands(home, is_damaged):
    """Each gives a message, or else noticed nothing. None crashes, since `run` would raise."""
    for line in READINGS:
        forget_what_was_found(home)
        status, out, err = run(line)
        assert out, line
        assert (status, err) == (0, "") or (is_damaged and "rolltray restore" in err), line
        assert SECRET not in err
        assert SECRET not in out or "markdown" not in line


def check_the_server(home, sound):
    """The page, a phone and the API each answer, or else name the logbook."""
    forget_what_was_found(home)
    with ExitStack() as stack:
        try:
            app = build(stack.enter_context(start_services(home, str(home / "port"), False)), 80)
        except sqlite3.Error as error:  # which the command turns into its message
            assert database.is_damage(error)
            return {}
        host, phone = TestClient(app, "http://127.0.0.1"), TestClient(app.state.players)
        paths = ("state", "history?before=60", "history?q=turn", "fairness", "export?format=csv")
        replies = {path: host.get(f"/api/{path}") for path in paths}
        assert all(each.status_code == 200 for each in replies.values()), replies
        public = {
            "phone": phone.get("/seat/state", headers=bearer(sound.seat)),
            "older": phone.get("/seat/history?before=80", headers=bearer(sound.seat)),
            "feed": host.get("/api/v1/events?limit=1000", headers=bearer(sound.program)),
        }
        for reply in public.values():
            assert reply.status_code == 200 or "logbook" in reply.text.lower(), reply.text
            assert SECRET not in reply.text
            assert str(home) not in reply.text
        return replies | public


def check_a_restore(path, sound, may_lose):
    """It keeps the damaged file, and every event but those in `may_lose`. No secret is told."""
    home, damaged = path.parent, path.read_bytes()
    assert "is restored" in plain("restore")
    assert [each.read_bytes() for each in home.glob(f"damaged/*/{path.name}")] == [damaged]
    now = damage.events_in(path)
    assert sound.events.keys() - now.keys() <= may_lose
    assert all(now[cursor] == sound.events[cursor] for cursor in now.keys() - may_lose)
    assert all(private >= sound.events[cursor][1] for cursor, (_, private) in now.items())
    assert "is sound" in plain("restore")
    for line in (*READINGS, "status", "cubes", "undo"):
        assert run(line)[::2] == (0, ""), line


def try_page(number, with_backup, fresh, sound):
    path = fresh(with_backup)
    before = path.read_bytes()
    page = before[(number - 1) * PAGE : number * PAGE]
    is_in_use = bool(damage.query(path, "SELECT 1 FROM dbstat WHERE pageno = ?", number))
    is_events = damage.query(path, "SELECT name FROM dbstat WHERE pageno = ?", number) == [
        ("events",)
    ]
    on_it = {c for c, (body, _) in sound.events.items() if is_events and body[:60] in page}
    damage.zero_page(path, number)
    check_commands(path.parent, True)
    check_the_server(path.parent, sound)
    status, out, _ = run("backup")
    assert status == 1 or not is_in_use, out
    if status:
        check_a_restore(path, sound, {c for c in on_it if not with_backup or c > sound.saved})


def try_byte(seed, fresh, sound):
    chance = random.Random(seed)
    path, cursor = fresh(with_backup=seed % 2), chance.choice(list(sound.events))
    body = sound.events[cursor][0]
    at = chance.randrange(len(body))
    byte = chance.choice([0, 0xFF, 0xC3, ord('"'), ord("x"), ord("x"), ord("7"), body[at] ^ 1])
    spoilt = body[:at] + bytes([byte if byte != body[at] else byte ^ 2]) + body[at + 1 :]
    damage.change_event(path, cursor, body, spoilt)
    is_found = run("backup")[0] == 1 if not is_json_with_the_same_keys(spoilt, body) else None
    assert is_found is not False, spoilt
    check_commands(path.parent, True)
    replies = check_the_server(path.parent, sound)
    assert [each.status_code for each in replies.values()] == [200] * 8
    assert len(run("export --format jsonl")[1].splitlines()) >= len(sound.lines) - 1
    if run("backup")[0]:
        check_a_restore(path, sound, {cursor})


def try_any_byte(seed, fresh, sound):
    """Of the bytes in use, with the cells' headers and the schema. Pictures are passed over."""
    chance, path = random.Random(seed), fresh(with_backup=seed % 2)
    data = path.read_bytes()
    at = chance.choice([at for at in range(100, len(data)) if data[at] not in b"\0dice"])
    damage.write_at(path, at, bytes([data[at] ^ 1 << chance.randrange(8)]))
    assert run("log")[1]
    plain("restore")
    assert "is sound" in plain("restore")
    now = damage.events_in(path)
    assert SECRET not in plain("export --format markdown")
    assert len(now) >= len(sound.events) - 20
    for line in ("export", "fairness", "status", "cubes"):
        plain(line)


def is_json_with_the_same_keys(one, other):
    def keys(text):
        found = []
        json.loads(text.decode(), object_pairs_hook=lambda pairs: found.extend(dict(pairs)))
        return found

    try:
        return keys(one) == keys(other)
    except ValueError:
        return False


@pytest.mark.parametrize(
    ("table", "kind", "place", "with_backup"),
    [
        ("sqlite_schema", "internal", 0, False),
        ("events", "internal", 0, False),
        ("events", "leaf", 1, True),
        ("events", "leaf", -1, False),
        ("events_by_campaign", "leaf", 0, False),
        ("campaigns", "leaf", 0, False),
        ("notes", "leaf", 0, True),
        ("pictures", "overflow", 0, True),
    ],
)
def test_a_page_of_each_kind_is_zeroed(table, kind, place, with_backup, fresh, sound):
    try_page(damage.pages_of(path_in(sound.home), table, kind)[place], with_backup, fresh, sound)


@pytest.mark.parametrize("seed", [*range(5), 13])
def test_a_byte_of_an_event_is_changed(seed, fresh, sound):
    try_byte(seed, fresh, sound)


@pytest.mark.soak
@pytest.mark.parametrize("with_backup", [False, True])
def test_every_page_is_zeroed(with_backup, fresh, sound, subtests):
    for number in range(1, path_in(sound.home).stat().st_size // PAGE + 1):
        with subtests.test(page=number):
            try_page(number, with_backup, fresh, sound)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(6, 300))
def test_many_bytes_are_changed(seed, fresh, sound):
    try_byte(seed, fresh, sound)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(200))
def test_a_bit_is_flipped_anywhere(seed, fresh, sound):
    try_any_byte(seed, fresh, sound)
