"""Copies a campaign into another logbook. What it has there already is kept.

Only what is named here travels. Seats, pairings, Discord's channels and posts, and the laptop's
preferences stay behind, so no token or secret is ever in a campaign's file.
"""

import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from rolltray.logbook import drafts, pictures, private_rolls, trays
from rolltray.logbook.book import Campaign, Logbook
from rolltray.logbook.carrying import lineage
from rolltray.logbook.database import parsed
from rolltray.logbook.taught import dice, examples
from rolltray_core import games, limits, next_roll

Row = dict[str, Any]
_COMMANDS = "command_id IN (SELECT command_id FROM events WHERE campaign = ?)"


def copy(source: Logbook, theirs: Campaign, target: Logbook, into: Campaign | str) -> Campaign:
    """`into` is the same campaign with less of its history; one that is unused; or a new name."""
    with target.transaction() as db:
        known = into if isinstance(into, Campaign) else None
        ids = lineage.table_ids(target, known, source, theirs)
        name, own = into if isinstance(into, str) else into.name, ids[theirs.table_id]
        (row,) = _rows(source, "campaigns WHERE id = ?", theirs.id)
        db.execute(
            "INSERT INTO campaigns (name, table_id, snapshot) VALUES (?1, ?2, ?3)"
            " ON CONFLICT (name) DO UPDATE SET table_id = ?2, snapshot = ?3",
            (name, own, lineage.renamed(row["snapshot"], ids)),
        )
        ours = target.campaign(name)
        cursors = _copy_events(source, theirs, target, ours, ids)
        _copy_trays(source, theirs, target, ours, ids, cursors)
        _copy_draft(source, theirs, target, ours)
        die_ids = _copy_taught_dice(source, theirs, target, ours, cursors)
        _copy_notes_and_pictures(source, theirs, target, die_ids)
    return ours


def keep_private(logbook: Logbook, campaign: Campaign, was: bool | str) -> None:
    """Make the campaign's next roll at least as private as another draft was."""
    draft = drafts.load(logbook.db, campaign.id)
    if was == next_roll.PINNED or (was and not draft.private):
        drafts.keep(logbook.db, campaign.id, replace(draft, setup=draft.setup | {"private": was}))


def is_unused(logbook: Logbook, campaign: Campaign) -> bool:
    query = "SELECT 1 FROM {} WHERE campaign = ? LIMIT 1"
    return not any(
        logbook.db.execute(query.format(table), (campaign.id,)).fetchone()
        for table in ("events", "tray_tables", "seats")
    )


def free_name(name: str, taken: list[str]) -> str:
    """The name itself, or else with a number after it."""
    folded = {each.casefold() for each in taken}
    endings = ("" if number == 1 else f" ({number})" for number in count(1))
    names = (
        name.encode()[: limits.NAME_BYTES - len(ending)].decode(errors="ignore").rstrip() + ending
        for ending in endings
    )
    return next(each for each in names if each.casefold() not in folded)


def _copy_events(
    source: Logbook, theirs: Campaign, target: Logbook, ours: Campaign, ids: dict[str, str]
) -> dict[int, int]:
    """Gives each event's cursor in the target, by its cursor in the source."""
    db, cursors = target.db, dict[int, int]()
    is_renamed = any(old != new for old, new in ids.items())
    for row in _rows(source, "events WHERE campaign = ? ORDER BY cursor", theirs.id):
        place, cursor = (ids[row["table_id"]], row["seq"]), row.pop("cursor")
        query = "SELECT cursor FROM events WHERE table_id = ? AND seq = ?"
        if known := db.execute(query, place).fetchone():
            cursors[cursor] = known[0]
            query = "UPDATE events SET undone = ?, private = max(private, ?) WHERE cursor = ?"
            # A roll that is public here may have a post, so only a `hide` may make it private.
            private = row["private"] and row["type"] not in games.NAMES
            db.execute(query, (row["undone"], private, known[0]))
            continue
        body = lineage.renamed(row["body"], ids) if is_renamed else row["body"]
        row |= {"campaign": ours.id, "table_id": place[0], "body": body, "seat": None}
        cursors[cursor] = _insert(db, "events", row | {"follows": cursors.get(row["follows"])})
        trays.fill_gap(db, *place)
        if row["type"] in ("hide", "reveal") and (roll := cursors.get(row["follows"])):
            query = "UPDATE events SET private = ?1 WHERE cursor = ?2 OR follows = ?2"
            db.execute(query, (row["private"], roll))
            query = "SELECT table_id, seq FROM events WHERE cursor = ?"
            private_rolls.note(target.folder, db.execute(query, (roll,)).fetchone(), row["private"])
    return cursors


def _copy_trays(
    source: Logbook,
    theirs: Campaign,
    target: Logbook,
    ours: Campaign,
    ids: dict[str, str],
    cursors: dict[int, int],
) -> None:
    """So that a tray that comes too goes on where it was."""
    for row in _rows(source, "tray_tables WHERE campaign = ? ORDER BY rowid", theirs.id):
        table = row["table_id"]
        for column in ("snapshot", "agreed_laptop", "agreed_tray"):
            row[column] = row[column] and lineage.renamed(row[column], ids)
        _insert(target.db, "tray_tables", row | {"table_id": ids[table], "campaign": ours.id})
        for boot, started in trays.boots(source.db, [table]).items():
            trays.keep_boot(target.db, ids[table], boot, started)
    for gap in trays.gaps(source.db, theirs.id):
        after = max((new for old, new in cursors.items() if old <= gap.after), default=0)
        trays.add_gap(target.db, ours.id, replace(gap, table=ids[gap.table], after=after))


def _copy_draft(source: Logbook, theirs: Campaign, target: Logbook, ours: Campaign) -> None:
    """The host's next roll, without dice that wait on a question. In doubt it is private."""
    coming, was = drafts.load(source.db, theirs.id), drafts.load(target.db, ours.id)
    fresh = replace(coming, dice=None, held_by="", lent=None, notice="", turn=was.turn + 1)
    drafts.keep(target.db, ours.id, fresh)
    keep_private(target, ours, was.private)


def _copy_taught_dice(
    source: Logbook, theirs: Campaign, target: Logbook, ours: Campaign, cursors: dict[int, int]
) -> dict[int, int]:
    """Those that have an owner in the campaign or were rolled in it, by their ids in the source.

    What the reader learnt from answers is left out: it learns that again from the rolls' pictures.
    """
    query = (
        "SELECT die FROM die_owners WHERE campaign = ?"
        f" UNION SELECT die FROM pictured_dice WHERE {_COMMANDS}"
    )
    belong = {die for (die,) in source.db.execute(query, (theirs.id, theirs.id))}
    standing = {each.id for each in examples.standing(source.db)}
    ids = {}
    for die in (each for each in dice.every(source.db) if each.id in belong):
        taught = [
            row
            for row in _rows(source, "die_examples WHERE die = ? AND deliberate", die.id)
            if row["event"] in cursors or row["id"] in standing
        ]
        ids[die.id] = _same_die(target, die, taught) or _new_die(target, die)
        for row in taught:
            query = "SELECT 1 FROM die_examples WHERE die = ? AND jpeg = ?"
            if not target.db.execute(query, (ids[die.id], row["jpeg"])).fetchone():
                example = ids[die.id], row["shape"], row["face"], row["jpeg"]
                examples.add(target.db, *example, deliberate=True, event=cursors.get(row["event"]))
        dice.remove_owners(target.db, ids[die.id], ours.id)
        for row in _rows(source, "die_owners WHERE die = ? AND campaign = ?", die.id, theirs.id):
            row |= {"id": None, "die": ids[die.id], "campaign": ours.id}
            _insert(target.db, "die_owners", row | {"event": cursors.get(row["event"])})
    return ids


def _same_die(target: Logbook, die: dice.TaughtDie, taught: list[Row]) -> int | None:
    """A name proves nothing, but a picture that both have does."""
    query = "SELECT die FROM die_examples WHERE deliberate AND die IS NOT NULL AND jpeg = ?"
    for row in taught:
        if found := target.db.execute(query, (row["jpeg"],)).fetchone():
            return int(found[0])
    namesakes = (each.id for each in dice.every(target.db) if each.name == die.name)
    return None if taught else next(namesakes, None)


def _new_die(target: Logbook, die: dice.TaughtDie) -> int:
    name = free_name(die.name, [each.name for each in dice.every(target.db)])
    return dice.add(target.db, name, die.fate).id


def _copy_notes_and_pictures(
    source: Logbook, theirs: Campaign, target: Logbook, die_ids: dict[int, int]
) -> None:
    for row in _rows(source, f"notes WHERE {_COMMANDS}", theirs.id):
        _insert(target.db, "notes", row, "IGNORE")
    for row in _rows(source, f"pictures WHERE {_COMMANDS} ORDER BY id", theirs.id):
        query = "SELECT 1 FROM pictures WHERE command_id = ?"
        if not target.db.execute(query, (row["command_id"],)).fetchone():
            pictures.keep(target, row["command_id"], row["jpeg"] or b"", parsed(row["reading"]))
    for row in _rows(source, f"pictured_dice WHERE {_COMMANDS}", theirs.id):
        _insert(target.db, "pictured_dice", row | {"die": die_ids.get(row["die"])}, "IGNORE")


def _rows(logbook: Logbook, where: str, *values: object) -> Iterator[Row]:
    found = logbook.db.execute(f"SELECT * FROM {where}", values)
    names = [each[0] for each in found.description]
    return (dict(zip(names, row, strict=True)) for row in found)


def _insert(db: sqlite3.Connection, table: str, row: Row, on_conflict: str = "REPLACE") -> int:
    columns = f"({', '.join(row)}) VALUES (:{', :'.join(row)})"
    return db.execute(f"INSERT OR {on_conflict} INTO {table} {columns}", row).lastrowid or 0
