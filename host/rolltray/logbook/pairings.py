"""The programs that may use the API. Only a digest of each one's token is kept."""

import hashlib
import secrets
import sqlite3
from dataclasses import dataclass

_TOKEN_BYTES = 16


@dataclass(frozen=True)
class Pairing:
    id: int
    name: str
    origin: str | None  # the one website that may send its token; None for a script


def add(db: sqlite3.Connection, name: str, origin: str | None) -> str:
    """Gives the token, which cannot be had again."""
    token = secrets.token_hex(_TOKEN_BYTES)
    query = "INSERT INTO pairings (name, origin, digest) VALUES (?, ?, ?)"
    db.execute(query, (name, origin, _digest(token)))
    return token


def revoke(db: sqlite3.Connection, pairing: Pairing) -> None:
    db.execute("UPDATE pairings SET digest = NULL WHERE id = ?", (pairing.id,))


def current(db: sqlite3.Connection) -> list[Pairing]:
    query = "SELECT id, name, origin FROM pairings WHERE digest IS NOT NULL ORDER BY id"
    return [Pairing(*row) for row in db.execute(query)]


def with_token(db: sqlite3.Connection, token: str) -> Pairing | None:
    query = "SELECT id, name, origin FROM pairings WHERE digest = ?"
    row = db.execute(query, (_digest(token),)).fetchone()
    return Pairing(*row) if row else None


def _digest(token: str) -> str:
    """A token has 128 random bits, so a quick hash with no salt is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
