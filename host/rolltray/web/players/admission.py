"""Checks each request's token or code, and slows down whoever guesses, or asks too much."""

from collections.abc import Callable
from typing import TypeVar

from limits import RateLimitItemPerMinute, RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.exceptions import HTTPException

from rolltray.app.players.seating import NotAdmitted

GUESSES = RateLimitItemPerMinute(10)  # wrong ones, from one address
REQUESTS = RateLimitItemPerSecond(200, 10)  # with one token or code
PHOTOS = RateLimitItemPerMinute(20)
T = TypeVar("T")


class Admission:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        # Phones may share an address, and one's guesses must not lock out another who is seated.
        self._proven: set[tuple[str, str]] = set()

    def admit(self, client: str, secret: str, check: Callable[[str], T]) -> T:
        """`check` raises `NotAdmitted`. Past the limit it is not called, so nothing is learnt."""
        if (client, secret) not in self._proven and not self._limiter.test(GUESSES, client):
            raise HTTPException(429, "Too many wrong links were tried. Wait a minute.")
        try:
            admitted = check(secret)
        except NotAdmitted:
            self._proven.discard((client, secret))
            self._limiter.hit(GUESSES, client)
            raise
        self._proven.add((client, secret))
        if not self._limiter.hit(REQUESTS, "requests", secret):
            raise HTTPException(429, "That is too many requests. Wait a few seconds.")
        return admitted

    def count_photo(self, token: str) -> None:
        if not self._limiter.hit(PHOTOS, "photos", token):
            raise HTTPException(429, "That is too many photos. Wait a minute.")
