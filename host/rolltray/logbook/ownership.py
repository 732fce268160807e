"""Which campaign each tray's table belongs to, and when it last agreed with the laptop's."""

import json
from dataclasses import dataclass

from rolltray.logbook import trays
from rolltray.logbook.book import Campaign, Logbook
from rolltray_core.types import Json

FILL, REPLACE = "fill", "replace"  # what is pending for a table: its campaign's party, or a new id
_PROMISED = "next_tray_table"


@dataclass(frozen=True)
class TrayTable:
    """`mirror` and the two states at the last agreement are snapshots. None is a new table's."""

    id: str
    mirror: Json
    agreed_laptop: Json | None
    agreed_tray: Json | None
    pending: str | None
    apart: bool  # the player has yet to choose between it and the laptop's


def campaign_of(logbook: Logbook, table_id: str) -> Campaign | None:
    row = logbook.db.execute(
        "SELECT id, name, table_id FROM campaigns WHERE table_id = ?1"
        " OR id = (SELECT campaign FROM tray_tables WHERE table_id = ?1)",
        (table_id,),
    ).fetchone()
    return Campaign(*row) if row else None


def promise_next_table(logbook: Logbook, campaign: Campaign) -> None:
    """Say whose the next new table is before it exists, so that a crash cannot misfile it."""
    logbook.prefer(_PROMISED, campaign.id)


def is_table_promised(logbook: Logbook) -> bool:
    return logbook.preference(_PROMISED) is not None


def adopt(logbook: Logbook, table_id: str, earlier: list[str], default: Campaign) -> Campaign:
    """A table's campaign, which is settled for good when the table is first seen.

    That is the campaign it was started for, or else its predecessor's, or else the default.
    """
    with logbook.transaction() as db:
        promised = logbook.preference(_PROMISED)
        candidates = [
            campaign_of(logbook, table_id),
            next((each for each in logbook.campaigns() if each.id == promised), None),
            campaign_of(logbook, earlier[-1]) if earlier else None,
        ]
        campaign = next(filter(None, candidates), default)
        for each in (*earlier, table_id):
            trays.reach(db, each, 0)
            pending = FILL if promised and each == table_id else None
            db.execute(
                "UPDATE tray_tables SET campaign = ?, pending = ?"
                " WHERE table_id = ? AND campaign IS NULL",
                (campaign.id, pending, each),
            )
        if promised:
            logbook.prefer(_PROMISED, None)
    return campaign


def pending(logbook: Logbook, table_id: str) -> str | None:
    query = "SELECT pending FROM tray_tables WHERE table_id = ?"
    row = logbook.db.execute(query, (table_id,)).fetchone()
    return row[0] if row else None


def tray_table(logbook: Logbook, table_id: str) -> TrayTable | None:
    return next(iter(_select(logbook, "table_id = ?", table_id)), None)


def has_had_tray(logbook: Logbook, campaign: Campaign) -> bool:
    return bool(_select(logbook, "campaign = ?", campaign.id))


def unsettled(logbook: Logbook, campaign: Campaign) -> list[TrayTable]:
    """The campaign's tray tables that are apart, or have had events since they last agreed."""
    return _select(logbook, "campaign = ? AND (apart OR snapshot IS NOT agreed_tray)", campaign.id)


def agree(logbook: Logbook, table_id: str, laptop: Json, tray: Json | None = None) -> None:
    """From now on, only what changes after these two snapshots counts as play.

    With no `tray`, it is the mirror. Nothing is written if they were agreed already.
    """
    logbook.db.execute(
        "UPDATE tray_tables SET agreed_laptop = :laptop, agreed_tray = ifnull(:tray, snapshot),"
        " apart = 0, pending = nullif(pending, :fill) WHERE table_id = :id"
        " AND (apart OR pending IS :fill OR agreed_laptop IS NOT :laptop"
        " OR agreed_tray IS NOT ifnull(:tray, snapshot))",
        {
            "id": table_id,
            "laptop": json.dumps(laptop),
            "tray": tray and json.dumps(tray),
            "fill": FILL,
        },
    )


def mark_apart(logbook: Logbook, table_id: str) -> None:
    query = "UPDATE tray_tables SET apart = 1 WHERE table_id = ? AND NOT apart"
    logbook.db.execute(query, (table_id,))


def _select(logbook: Logbook, where: str, value: object) -> list[TrayTable]:
    rows = logbook.db.execute(
        "SELECT table_id, snapshot, agreed_laptop, agreed_tray, pending, apart FROM tray_tables"
        f" WHERE snapshot IS NOT NULL AND {where} ORDER BY rowid DESC",
        (value,),
    )
    return [
        TrayTable(key, json.loads(now), _parsed(ours), _parsed(its), due, bool(apart))
        for key, now, ours, its, due, apart in rows
    ]


def _parsed(snapshot: str | None) -> Json | None:
    return json.loads(snapshot) if snapshot else None
