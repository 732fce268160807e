"""What the host's routes and the players' have in common: the page's files, and sized uploads."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request

STATIC = Path(__file__).with_name("static")
PHOTO_BYTES = 40_000_000


async def read_body(request: Request, limit: int) -> bytes:
    too_large = HTTPException(413, f"That is too large: the limit is {limit / 1e6:g} MB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)
