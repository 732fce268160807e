"""Logbooks with a varied history, and ways to damage them."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from rolltray.logbook import database, pictures
from rolltray.logbook.book import Logbook
from tests.support.command_line import plain

PAGE = 4096
SECRET = "zzsecret"  # in the label or the notes of every roll that is, or becomes, private
SAMPLE = Path(__file__).parents[1] / "fixtures/v3/logbook.sqlite3.gz"


def path_in(home):
    return home / database.FILE_NAME


def start_from_the_sample(home):
    """It has every kind of event, a tray's table, a seat, a program and a taught die."""
    home.mkdir(exist_ok=True)
    path_in(home).write_bytes(gzip.decompress(SAMPLE.read_bytes()))
    plain("set private off")
    plain("choose restore")


def play(rounds):
    """Public rolls with pictures, private ones, and some that are hidden afterwards."""
    for turn in range(rounds):
        roll = json.loads(plain(f"cubes --intent 'turn {turn}' --json"))
        with Logbook() as logbook:
            pictures.keep(logbook, roll["id"], b"\xff\xd8" + b"dice" * 1500 + b"\xff\xd9", [])
        plain(f"roll '2d20kh1+{turn} {SECRET}' --private")
        plain(f"hide {json.loads(plain(f'cubes --intent {SECRET} --json'))['seq']}")


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql, values).fetchall()


def pages_of(path, table, kind="leaf"):
    sql = "SELECT pageno FROM dbstat WHERE name = ? AND pagetype = ? ORDER BY path"
    return [number for (number,) in query(path, sql, table, kind)]


def write_at(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


def zero_page(path, number):
    write_at(path, (number - 1) * PAGE, bytes(PAGE))


def change_event(path, cursor, old, new):
    """As a failing disk would: nothing else in the file changes."""
    ((body,),) = query(path, "SELECT CAST(body AS BLOB) FROM events WHERE cursor = ?", cursor)
    assert old in body and len(old) == len(new)
    change = "UPDATE events SET body = CAST(? AS TEXT) WHERE cursor = ?"
    query(path, change, body.replace(old, new, 1), cursor)


def events_in(path):
    """By cursor: the body as bytes, and whether it is private."""
    rows = query(path, "SELECT cursor, CAST(body AS BLOB), private FROM events")
    return {cursor: (body, private) for cursor, body, private in rows}
