"""Taught dice, which belong to the data folder, and their owners, who belong to a campaign."""

import json
import sqlite3
from collections import defaultdict
from dataclasses import dataclass


@dataclass(frozen=True)
class TaughtDie:
    """One die, or a set whose dice look alike."""

    id: int
    name: str
    fate: bool


@dataclass(frozen=True)
class OwnerRecord:
    """A character by their id, perhaps with one of their pools; or a side by its name."""

    character: str | None = None
    pool: str | None = None
    pools: tuple[str, ...] = ()  # all that the character had then
    side: str | None = None


def every(db: sqlite3.Connection) -> list[TaughtDie]:
    rows = db.execute("SELECT id, name, fate FROM taught_dice ORDER BY id")
    return [TaughtDie(die_id, name, bool(fate)) for die_id, name, fate in rows]


def add(db: sqlite3.Connection, name: str, fate: bool) -> TaughtDie:
    added = db.execute("INSERT INTO taught_dice VALUES (NULL, ?, ?)", (name, fate))
    assert added.lastrowid
    return TaughtDie(added.lastrowid, name, fate)


def rename(db: sqlite3.Connection, die_id: int, name: str) -> None:
    db.execute("UPDATE taught_dice SET name = ? WHERE id = ?", (name, die_id))


def remove(db: sqlite3.Connection, die_id: int) -> None:
    """Its examples and owners go with it."""
    db.execute("DELETE FROM taught_dice WHERE id = ?", (die_id,))


def owners(db: sqlite3.Connection, campaign_id: int) -> dict[int, list[OwnerRecord]]:
    """By the die's id, oldest first. One who was given it by an event that was undone is not."""
    found = defaultdict(list)
    for die_id, character, pool, pools, side in db.execute(
        "SELECT o.die, o.character, o.pool, o.pools, o.side FROM die_owners o"
        " LEFT JOIN events e ON e.cursor = o.event"
        " WHERE o.campaign = ? AND NOT ifnull(e.undone, 0) ORDER BY o.id",
        (campaign_id,),
    ):
        found[die_id].append(OwnerRecord(character, pool, tuple(json.loads(pools)), side))
    return dict(found)


def is_owned_elsewhere(db: sqlite3.Connection, die_id: int, campaign_id: int) -> bool:
    query = "SELECT 1 FROM die_owners WHERE die = ? AND campaign != ?"
    return bool(db.execute(query, (die_id, campaign_id)).fetchone())


def add_owner(
    db: sqlite3.Connection,
    die_id: int,
    campaign_id: int,
    owner: OwnerRecord,
    event: int | None = None,
) -> None:
    pools = json.dumps(owner.pools)
    db.execute(
        "INSERT INTO die_owners VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        (die_id, campaign_id, event, owner.character, owner.pool, pools, owner.side),
    )


def remove_owners(db: sqlite3.Connection, die_id: int, campaign_id: int) -> None:
    db.execute("DELETE FROM die_owners WHERE die = ? AND campaign = ?", (die_id, campaign_id))
