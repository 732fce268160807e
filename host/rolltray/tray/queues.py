"""The queue through which every command reaches the process that holds the tray's port.

An errand is sent, and sent again, only while somebody waits for it. One that was given up on is
never sent later: a roll must not appear an hour after it was typed.
"""

import json
import time
from dataclasses import dataclass

from rolltray.logbook.book import Logbook
from rolltray_core.shapes import Json

WANTED_S = 6.0  # after its sender's last sign of life
_FORGOTTEN_S = 3600.0  # an answer that nobody came for
_COLUMNS = "id, table_id, op, body, sent, expires, answer"


@dataclass(frozen=True)
class QueuedRequest:
    id: str
    table: str
    op: str  # "command" or "setup"
    body: Json
    sent: bool = False
    expires: float = 0.0
    answer: Json | None = None

    @property
    def wanted(self) -> bool:
        return self.expires > time.time()


class StoredQueue:
    def __init__(self, logbook: Logbook) -> None:
        self._logbook, self._db = logbook, logbook.db

    def want(self, errand: QueuedRequest) -> None:
        """Queue an errand, or say that it is still wanted."""
        self._db.execute(
            "INSERT INTO tray_queue (id, table_id, op, body, expires) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET expires = excluded.expires",
            (errand.id, errand.table, errand.op, json.dumps(errand.body), time.time() + WANTED_S),
        )

    def find(self, errand_id: str) -> QueuedRequest | None:
        return next(iter(self._select("id = ?", errand_id)), None)

    def leave(self, errand_id: str) -> QueuedRequest | None:
        """Stop waiting, and give the errand as it stood. It stays only if its fate is unknown."""
        with self._logbook.transaction() as db:
            errand = self.find(errand_id)
            if errand and errand.sent and not errand.answer and errand.op == "command":
                db.execute("UPDATE tray_queue SET expires = 0 WHERE id = ?", (errand_id,))
            else:
                db.execute("DELETE FROM tray_queue WHERE id = ?", (errand_id,))
        return errand

    def unknown(self) -> list[QueuedRequest]:
        """Commands that went out and were given up on. Their tray's return settles them."""
        return self._select("sent AND answer IS NULL AND expires <= ?", time.time())

    def first_for(self, table: str, earlier: list[str]) -> QueuedRequest | None:
        """The oldest errand that the holder of this table can answer."""
        for errand in self._select("answer IS NULL"):
            if errand.wanted or not errand.sent or errand.table in (table, *earlier):
                return errand
        return None

    def mark_sent(self, errand: QueuedRequest) -> bool:
        """Say whether it may go out, which it may not if its sender has just left."""
        query = "UPDATE tray_queue SET sent = 1 WHERE id = ? AND expires > ?"
        return self._db.execute(query, (errand.id, time.time())).rowcount == 1

    def answer(self, errand: QueuedRequest, reply: Json) -> None:
        with self._logbook.transaction() as db:
            now = time.time()
            db.execute(
                "DELETE FROM tray_queue WHERE answer IS NOT NULL AND expires < ?",
                (now - _FORGOTTEN_S,),
            )
            db.execute(
                "UPDATE tray_queue SET answer = ? WHERE id = ?", (json.dumps(reply), errand.id)
            )

    def _select(self, where: str, *values: object) -> list[QueuedRequest]:
        rows = self._db.execute(
            f"SELECT {_COLUMNS} FROM tray_queue WHERE {where} ORDER BY place", values
        )
        return [
            QueuedRequest(
                key, table, op, json.loads(body), bool(sent), expires, json.loads(answer or "null")
            )
            for key, table, op, body, sent, expires, answer in rows
        ]
