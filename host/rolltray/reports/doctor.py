"""Looks at the data folder, the ports and the tray, and says how to mend what is wrong."""

import os
import platform
import sqlite3
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rolltray.app import damage
from rolltray.camera import source
from rolltray.capture.camera_check import check_camera
from rolltray.discord import status
from rolltray.errors import RolltrayError
from rolltray.home import home
from rolltray.logbook import backups, database
from rolltray.logbook.book import Logbook
from rolltray.logbook.damage.salvage import Findings
from rolltray.tray import ports
from rolltray.tray.flash import INSTALL_MICROPYTHON
from rolltray.tray.lease import running_holder
from rolltray_core import VERSION, wire
from rolltray_core.refusal import Refusal


@dataclass(frozen=True)
class Finding:
    topic: str
    text: str  # for a fault, with how to mend it
    fine: bool = True


def examine(port: str | None) -> Iterator[Finding]:
    system = f"Python {platform.python_version()} on {platform.system()}"
    yield Finding("app", f"Rolltray {VERSION}, protocol {wire.PROTOCOL}, {system}.")
    held, is_sound = None, True
    try:
        for finding in _data(home()):
            is_sound &= finding.fine
            yield finding
        with Logbook() as logbook:
            for words, fine in status.of_every_channel(logbook):
                yield Finding("discord", words, fine)
            yield from _camera(logbook)
            held = running_holder(logbook)
    except RolltrayError as error:
        yield Finding("data", str(error), False)
    except sqlite3.Error as error:
        if is_sound:
            yield Finding("data", database.explain(error, home() / database.FILE_NAME), False)
    except (*damage.SPOILT, Refusal):
        if is_sound:
            raise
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


def _data(folder: Path) -> Iterator[Finding]:
    path = folder / database.FILE_NAME
    try:
        Logbook(folder).close()  # it may be new, lost, or in need of an upgrade
    except sqlite3.Error as error:
        if not database.is_damage(error):
            raise
    with tempfile.TemporaryDirectory(prefix="rolltray-") as work:
        found = damage.examine(folder, Path(work))
    if not found.is_sound:
        yield Finding("data", damage.words(folder, found), False)
    elif not (os.access(path, os.W_OK) and os.access(folder, os.W_OK)):
        text = f"{path} can be read, but not written. Make it writable, or set ROLLTRAY_HOME."
        yield Finding("data", text, False)
    else:
        counts = f"format {database.SCHEMA_VERSION}, {damage.events(found.events)}"
        yield Finding("data", f"{path} is sound ({counts}).")
    yield _backups(folder, found)


def _backups(folder: Path, found: Findings) -> Finding:
    kept = backups.listed(folder)
    if spoilt := [each.path.name for each in kept if not each.is_intact()]:
        text = f"Damaged in {folder / backups.FOLDER}: {', '.join(spoilt)}. Delete what is damaged,"
        return Finding("backups", f"{text} run rolltray backup, and check the disk.", False)
    if not found.backup:
        return Finding("backups", "There is none yet. Rolltray makes them as you play.")
    text = f"{len(kept)} in {folder / backups.FOLDER}. The newest is of {found.backup}."
    if found.is_sound and found.cursor > (found.backup.cursor or 0):
        text += " For the events since then, run: rolltray backup"
    return Finding("backups", text)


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
    if hello.firmware != VERSION:
        older = _numbers(hello.firmware) <= _numbers(VERSION)
        age, way = ("older", "Run: rolltray flash") if older else ("newer", "Upgrade Rolltray.")
        yield Finding(
            "tray", f"Its firmware is {age} than this app, though they work together. {way}", False
        )
    if faults:
        yield Finding("tray", f"It once recovered from a fault; please report this: {faults}")


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part.isdigit()]
