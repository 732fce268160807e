"""Keeps Discord from posting what it should not, after a restore or an import.

It changes the channels' records, which `discord.channel` describes. One has `since`: no event up to
that cursor gets a new post, though edits and deletions go on.
"""

import sqlite3

_EVERY_CHANNEL = "(name = 'discord' OR name LIKE 'discord:%')"
_MOVED_ON = "json_set(value, '$.since', (SELECT ifnull(max(cursor), 0) FROM events))"


def move_on(db: sqlite3.Connection, campaign_id: int | None = None) -> None:
    """For one campaign, whichever channel serves it; or for all."""
    if campaign_id is None:
        where = _EVERY_CHANNEL
    else:
        where = f"name = 'discord:{campaign_id}'"
        db.execute(f"INSERT OR IGNORE INTO preferences VALUES ('discord:{campaign_id}', '{{}}')")
    db.execute(f"UPDATE preferences SET value = {_MOVED_ON} WHERE {where}")


def is_shared_on(db: sqlite3.Connection) -> bool:
    return _says(db, "discord", "on")


def has_own(db: sqlite3.Connection, campaign_id: int) -> bool:
    """Whether the campaign has a channel of its own, or is posted nowhere."""
    return _says(db, f"discord:{campaign_id}", "own")


def post_nowhere(db: sqlite3.Connection, campaign_id: int) -> None:
    """For a campaign that has no channel of its own."""
    db.execute("REPLACE INTO preferences VALUES (?, '{\"own\":true}')", (f"discord:{campaign_id}",))


def turn_all_off(db: sqlite3.Connection, why: str) -> bool:
    """Whether any was on."""
    return bool(
        db.execute(
            "UPDATE preferences SET value = json_set(value, '$.on', json('false'), '$.trouble', ?)"
            f" WHERE {_EVERY_CHANNEL} AND json_extract(value, '$.on')",
            (why,),
        ).rowcount
    )


def _says(db: sqlite3.Connection, name: str, field: str) -> bool:
    query = "SELECT 1 FROM preferences WHERE name = ? AND json_extract(value, '$.' || ?)"
    return bool(db.execute(query, (name, field)).fetchone())
