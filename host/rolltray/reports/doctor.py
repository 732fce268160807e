"""Looks at the data folder, the ports and the tray, and says how to mend what is wrong."""

import os
import platform
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass

from rolltray.camera import source
from rolltray.capture.camera_check import check_camera
from rolltray.discord import status
from rolltray.errors import RolltrayError
from rolltray.home import home
from rolltray.logbook import database
from rolltray.logbook.book import Logbook
from rolltray.tray import ports
from rolltray.tray.flash import INSTALL_MICROPYTHON
from rolltray.tray.lease import running_holder
from rolltray_core import VERSION, wire


@dataclass(frozen=True)
class Finding:
    topic: str
    text: str  # for a fault, with how to mend it
    fine: bool = True


def examine(port: str | None) -> Iterator[Finding]:
    system = f"Python {platform.python_version()} on {platform.system()}"
    yield Finding("app", f"Rolltray {VERSION}, protocol {wire.PROTOCOL}, {system}.")
    held = None
    try:
        with Logbook() as logbook:
            yield _data(logbook)
            for words, fine in status.of_every_channel(logbook):
                yield Finding("discord", words, fine)
            yield from _camera(logbook)
            held = running_holder(logbook)
    except RolltrayError as error:
        yield Finding("data", str(error), False)
    except sqlite3.Error as error:
        yield Finding("data", database.explain(error, home() / database.FILE_NAME), False)
    listed = ports.listed()
    names = ", ".join(each.device + " (a MicroPython Pico)" * each.is_pico for each in listed)
    yield Finding("ports", f"{names or 'There are none'}.")
    named = port not in (None, ports.AUTO)
    devices = [str(port)] if named else [each.device for each in listed if each.is_pico]
    if held:
        yield Finding(
            "tray", f"A running rolltray has table {held.table} on {held.port}: {held.state}."
        )
        devices = [each for each in devices if not ports.same_port(each, held.port)]
    elif not devices:
        text = "None is plugged in. If yours is, try a cable that carries data. If it is new:"
        yield Finding("tray", f"{text} {INSTALL_MICROPYTHON}")
    for device in devices:
        yield from _tray(device)


def _data(logbook: Logbook) -> Finding:
    (verdict,) = logbook.db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        text = (
            f"The logbook {logbook.path} is damaged. Restore a copy, or export what it still has."
        )
        return Finding("data", text, False)
    if not (os.access(logbook.path, os.W_OK) and os.access(logbook.folder, os.W_OK)):
        text = f"{logbook.path} cannot be written. Make it writable, or set ROLLTRAY_HOME."
        return Finding("data", text, False)
    counts = f"format {database.SCHEMA_VERSION}, {logbook.cursor():,} events"
    return Finding("data", f"{logbook.path} is sound ({counts}).")


def _camera(logbook: Logbook) -> Iterator[Finding]:
    try:
        source.chosen(logbook)
    except RolltrayError as error:
        yield Finding("camera", str(error), False)
        return
    for found in check_camera(logbook):
        fine = found.fine or source.chosen(logbook) is None  # a table may do without one
        yield Finding("camera", f"{found.text} {found.advice or ''}".strip(), fine)


def _tray(device: str) -> Iterator[Finding]:
    try:
        hello = ports.probe(device)
        faults = ports.recorded_faults(device).strip()
    except ports.PortFault as fault:
        yield Finding("tray", str(fault), False)
        return
    table = f"table {hello.table} at #{hello.seq}"
    yield Finding("tray", f"{device}: firmware {hello.firmware} on {hello.runtime}, {table}.")
    if hello.firmware != VERSION or not hello.abilities:  # the first release lists none
        older = _numbers(hello.firmware) <= _numbers(VERSION)
        age, way = ("older", "Run: rolltray flash") if older else ("newer", "Upgrade Rolltray.")
        yield Finding(
            "tray", f"Its firmware is {age} than this app, though they work together. {way}", False
        )
    if faults:
        yield Finding("tray", f"It once recovered from a fault; please report this: {faults}")


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part.isdigit()]
