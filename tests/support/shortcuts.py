"""Work that the tests do once instead of each time, and waits that they leave out.

These apply only in the tests' own process. A program that a test starts takes none of them.
"""

import threading
from functools import cache
from types import SimpleNamespace

import pytest

from rolltray.cli import subcommands
from rolltray.logbook import database, migrations
from rolltray.tray.flash import image

# These folders test the logbook's file itself.
WITH_REAL_LOGBOOKS = ("logbook", "fixtures", "release")


@pytest.fixture(autouse=True, scope="session")
def no_backups_of_samples():
    """Their events are old, so a roll would leave a process behind to back them up."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("rolltray.app.backups.schedule.EVERY_S", float("inf"))
        yield


@pytest.fixture(autouse=True, scope="session")
def commands_built_once():
    """Typer takes longer to build most commands than they take to run. Threads cannot share one."""
    load = subcommands._load
    built = cache(lambda name, _thread: load(name))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subcommands, "_load", lambda name: built(name, threading.get_ident()))
        yield


@pytest.fixture(autouse=True, scope="session")
def firmware_compiled_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(image, "_board_files", cache(image._board_files))
        yield


@pytest.fixture(autouse=True)
def no_pause_on_closing(monkeypatch):
    """pyserial sleeps for 0.3 s whenever it closes a socket, which the virtual tray never needs."""
    no_sleep = SimpleNamespace(sleep=lambda _: None)
    monkeypatch.setattr("serial.urlhandler.protocol_socket.time", no_sleep)


@pytest.fixture(scope="session")
def new_logbook_bytes(tmp_path_factory):
    path = tmp_path_factory.mktemp("new_logbook") / database.FILE_NAME
    database.connect(path).close()
    return path.read_bytes()


@pytest.fixture(autouse=True)
def quick_logbooks(request, monkeypatch, new_logbook_bytes):
    """A new logbook is a copy of one that took the migrations, and no commit waits for the disk."""
    if request.path.parent.name in WITH_REAL_LOGBOOKS:
        return
    open_file = database._open

    def open_quickly(path, steps):
        if steps is migrations.STEPS and not database.size_of(path):
            (copy := path.with_suffix(".new")).write_bytes(new_logbook_bytes)
            copy.replace(path)
        db = open_file(path, steps)
        db.execute("PRAGMA synchronous = OFF")
        return db

    monkeypatch.setattr(database, "_open", open_quickly)
