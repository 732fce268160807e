"""Keeps Discord from taking old rolls for new ones, after a restore or an import.

A channel's record has `since`: no event up to that cursor gets a new post, though
edits and deletions go on.
"""

import sqlite3

_MOVED_ON = "json_set(value, '$.since', (SELECT ifnull(max(cursor), 0) FROM events))"


def move_on(db: sqlite3.Connection, campaign_id: int | None = None) -> None:
    """For one campaign, whichever channel serves it; or for all."""
    if campaign_id is None:
        where = "name = 'discord' OR name LIKE 'discord:%'"
    else:
        where = f"name = 'discord:{campaign_id}'"
        db.execute(f"INSERT OR IGNORE INTO preferences VALUES ('discord:{campaign_id}', '{{}}')")
    db.execute(f"UPDATE preferences SET value = {_MOVED_ON} WHERE {where}")
