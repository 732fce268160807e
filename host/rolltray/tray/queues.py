"""The queues through which every request reaches the thread that holds the tray's port.

That thread's own process uses a queue in memory, and any other a queue in the logbook.

A request is sent, and sent again, only while somebody waits for it. One that was given up on is
never sent later: a roll must not appear an hour after it was typed.
"""

import json
import threading
import time
from dataclasses import dataclass, replace
from typing import Any

from rolltray.logbook.book import Logbook
from rolltray_core.types import Json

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

    @property
    def fate_unknown(self) -> bool:
        return self.sent and not self.answer and self.op == "command"


class StoredQueue:
    def __init__(self, logbook: Logbook) -> None:
        self._logbook, self._db = logbook, logbook.db

    def want(self, request: QueuedRequest) -> None:
        """Queue a request, or say that it is still wanted."""
        self._db.execute(
            "INSERT INTO tray_queue (id, table_id, op, body, expires) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET expires = excluded.expires",
            (
                request.id,
                request.table,
                request.op,
                json.dumps(request.body),
                time.time() + WANTED_S,
            ),
        )

    def find(self, request_id: str) -> QueuedRequest | None:
        return next(iter(self._select("id = ?", request_id)), None)

    def leave(self, request_id: str) -> QueuedRequest | None:
        """Stop waiting, and give the request as it stood. It stays only if its fate is unknown."""
        with self._logbook.transaction() as db:
            request = self.find(request_id)
            if request and request.fate_unknown:
                db.execute("UPDATE tray_queue SET expires = 0 WHERE id = ?", (request_id,))
            else:
                self.forget(request_id)
        return request

    def keep_unknown(self, request: QueuedRequest) -> None:
        self._db.execute(
            "REPLACE INTO tray_queue (id, table_id, op, body, expires, sent)"
            " VALUES (?, ?, ?, ?, 0, 1)",
            (request.id, request.table, request.op, json.dumps(request.body)),
        )

    def forget(self, request_id: str) -> None:
        self._db.execute("DELETE FROM tray_queue WHERE id = ?", (request_id,))

    def unknown(self) -> list[QueuedRequest]:
        """Commands that went out and were given up on. Their tray's return settles them."""
        return self._select("sent AND answer IS NULL AND expires <= ?", time.time())

    def first_for(self, table: str, earlier: list[str]) -> QueuedRequest | None:
        """The oldest request that the holder of this table can answer."""
        for request in self._select("answer IS NULL"):
            if request.wanted or not request.sent or request.table in (table, *earlier):
                return request
        return None

    def mark_sent(self, request: QueuedRequest) -> bool:
        """Say whether it may go out, which it may not if its sender has just left."""
        query = "UPDATE tray_queue SET sent = 1 WHERE id = ? AND expires > ?"
        return self._db.execute(query, (request.id, time.time())).rowcount == 1

    def answer(self, request: QueuedRequest, reply: Json) -> None:
        with self._logbook.transaction() as db:
            now = time.time()
            db.execute(
                "DELETE FROM tray_queue WHERE answer IS NOT NULL AND expires < ?",
                (now - _FORGOTTEN_S,),
            )
            db.execute(
                "UPDATE tray_queue SET answer = ? WHERE id = ?", (json.dumps(reply), request.id)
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


class MemoryQueue:
    """Has `StoredQueue`'s ways, for any thread. It forgets a request when its sender leaves."""

    def __init__(self) -> None:
        self._requests: dict[str, QueuedRequest] = {}
        self._lock = threading.Lock()

    def want(self, request: QueuedRequest) -> None:
        with self._lock:
            known = self._requests.get(request.id, request)
            self._requests[request.id] = replace(known, expires=time.time() + WANTED_S)

    def find(self, request_id: str) -> QueuedRequest | None:
        return self._requests.get(request_id)

    def leave(self, request_id: str) -> QueuedRequest | None:
        with self._lock:
            return self._requests.pop(request_id, None)

    def first_for(self, table: str, earlier: list[str]) -> QueuedRequest | None:
        with self._lock:
            return next((each for each in self._requests.values() if not each.answer), None)

    def mark_sent(self, request: QueuedRequest) -> bool:
        return self._change(request.id, sent=True)

    def answer(self, request: QueuedRequest, reply: Json) -> None:
        self._change(request.id, answer=reply)

    def _change(self, request_id: str, **fields: Any) -> bool:
        with self._lock:
            if request_id in self._requests:
                self._requests[request_id] = replace(self._requests[request_id], **fields)
            return request_id in self._requests
