"""Discord's webhook API, as discord/discord-api-docs describes it.

The URL is a secret. No message here holds it, and httpx's own errors, which may, are dropped.

A proxy, a captive portal or Cloudflare can answer with any status. So only one of Discord's own
error codes is a reason to give up a post or a webhook, and only its own answer is a success.
"""

import json
import logging
import math
import re
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import httpx

from rolltray.errors import RolltrayError
from rolltray_core import VERSION
from rolltray_core.types import Json

TIMEOUT_S = 10.0
LONGEST_PAUSE_S = 3600.0  # one try an hour earns no ban, whatever was asked for
_TIMEOUTS_FOR_A_POST = 6  # to give up on its answer risks a repeat, and nobody waits for it
_URL = re.compile(
    r"(?P<base>(?P<origin>https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com"
    r"|http://(?:127\.0\.0\.1|localhost):\d{1,5})"  # a stand-in on this machine
    r"(?:/api)?(?:/v\d+)?(?P<path>/webhooks/\d+/[\w-]+))/?"
    r"(?:\?.*?(?:thread_id=(?P<thread>\d+).*)?)?",
    re.ASCII,
)
_API = "/api/v10"  # a copied URL names no version, which selects the deprecated v6
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError)
_BAD_SETTINGS = (httpx.InvalidURL, ImportError, OSError, ValueError)  # as in HTTPS_PROXY

_GONE = (10015, 50027)  # an unknown webhook, and a wrong token
_UNKNOWN_THREAD, _UNKNOWN_MESSAGE, _ARCHIVED, _LOCKED = 10003, 10008, 50083, 160005
_NEEDS_THREAD, _NEEDS_TAG = 220001, 40067
_MODERATED = (200000, 240000)
_NAME_A_THREAD = "Set the webhook again with ?thread_id= and an open thread's id after its URL."

logging.getLogger("httpx").setLevel(logging.WARNING)  # it logs each request's URL at INFO


class Gone(RolltrayError):
    """The webhook was deleted, or its URL is wrong. Going on would earn a ban."""


class Rejected(RolltrayError):
    """Discord will never take this request, though it may take others."""


class NoMessage(Rejected):
    """Someone has deleted the message in Discord."""


class Archived(Rejected):
    """The message cannot change until a new post reopens its thread."""


class Later(RolltrayError):
    """The same request may work later; after `wait_s`, if Discord said when."""

    def __init__(self, message: str, wait_s: float | None = None) -> None:
        super().__init__(message)
        self.wait_s = wait_s


class Unanswered(Later):
    """The request may have been carried out, though no answer says so."""


class _NoThread(Later):
    """A post has no open thread to go in."""


class Webhook:
    """A message in a thread that Rolltray started has the id `THREAD/MESSAGE`."""

    def __init__(self, url: str) -> None:
        found = _URL.fullmatch(url.strip().strip("<>\"'"))
        if not found:
            raise RolltrayError(
                "That is not a Discord webhook's URL. Copy it from the channel's settings, under"
                " Integrations, Webhooks."
            )
        self._base = found["origin"] + _API + found["path"]
        self._thread = found["thread"] or ""
        self.url = str(httpx.URL(found["base"], params=_in(self._thread) or None))
        self.pause_s = 0.0  # how long the last reply asked to be left alone

    def name(self) -> str:
        """Checks the URL without posting. The answer does not say whether it is a forum's."""
        return str(self._request("GET", "", {}).get("name") or "Rolltray")

    def post(
        self, content: str, picture: bytes | None, thread: str = "", title: str = "Rolls"
    ) -> str:
        """Gives the new message's id.

        A forum takes posts only in threads. Unless the URL names one, it goes in `thread`; or
        if that is not open, in a new one with this `title`.
        """
        payload = _payload(content)
        if self._thread:
            return str(self._post(payload, picture, self._thread)["id"])
        if thread:
            with suppress(_NoThread):
                return f"{thread}/{self._post(payload, picture, thread)['id']}"
        with suppress(_NoThread):
            return str(self._post(payload, picture, "")["id"])
        message = self._post(payload | {"thread_name": title}, picture, "")
        return f"{message['channel_id']}/{message['id']}"

    def edit(self, message_id: str, content: str) -> None:
        self._change("PATCH", message_id, json=_payload(content))

    def delete(self, message_id: str) -> None:
        self._change("DELETE", message_id)

    def _post(self, payload: Json, picture: bytes | None, thread: str) -> Json:
        query = _in(thread) | {"wait": "true"}
        if picture:
            data = json.dumps(payload | {"attachments": [{"id": 0, "filename": "dice.jpg"}]})
            files = {"files[0]": ("dice.jpg", picture, "image/jpeg")}
            with suppress(Rejected):  # a server may refuse files, and still take the roll
                return self._request("POST", "", query, data={"payload_json": data}, files=files)
        return self._request("POST", "", query, json=payload)

    def _change(self, method: str, message_id: str, **body: Any) -> None:
        thread, _, message = message_id.rpartition("/")
        self._request(method, f"/messages/{message}", _in(thread or self._thread), **body)

    def _request(self, method: str, path: str, query: Json, **body: Any) -> Json:
        read_s = TIMEOUT_S * (_TIMEOUTS_FOR_A_POST if method == "POST" else 1)
        try:
            client = httpx.Client(
                headers={"User-Agent": f"DiscordBot (rolltray, {VERSION})"},
                timeout=httpx.Timeout(TIMEOUT_S, read=read_s),
                verify=_certificates(),
            )
        except _BAD_SETTINGS:
            raise Later(
                "Discord cannot be reached with this machine's proxy or certificate settings."
            ) from None
        try:
            with client:
                reply = client.request(method, self._base + path, params=query, **body)
        except httpx.HTTPError as error:
            kind = Later if isinstance(error, _NEVER_SENT) else Unanswered
            raise kind(f"Discord cannot be reached ({type(error).__name__}).") from None
        answer, self.pause_s = _json(reply), 0.0
        if reply.headers.get("X-RateLimit-Remaining") == "0":
            self.pause_s = _seconds(reply.headers.get("X-RateLimit-Reset-After")) or 1.0
        if reply.is_success and ("id" in answer or (method, reply.status_code) == ("DELETE", 204)):
            return answer
        raise _fault(method, reply, answer)


@cache
def _certificates() -> ssl.SSLContext:
    """Loading them takes about 30 ms, which would otherwise delay every post."""
    return httpx.create_ssl_context()


def _fault(method: str, reply: httpx.Response, answer: Json) -> RolltrayError:
    status, code = reply.status_code, answer.get("code")
    wait_s = _seconds(answer.get("retry_after")) or _retry_after(reply)
    if status == 429:
        return Later(f"Discord asked for a pause{_length(wait_s)}.", wait_s)
    if reply.is_server_error:  # but for a 503, the server behind a gateway may have done the work
        kind = Later if status == 503 else Unanswered
        return kind(f"Discord is having trouble ({status}).", wait_s)
    if code in _GONE:
        return Gone(f"Discord does not know that webhook ({status}). Make a new one and set it.")
    if method == "POST" and code in (_NEEDS_THREAD, _UNKNOWN_THREAD, _ARCHIVED, _LOCKED):
        return _NoThread(f"The thread in Discord is locked or deleted. {_NAME_A_THREAD}")
    if code == _NEEDS_TAG:
        return Later(f"That Discord forum wants a tag on each new thread. {_NAME_A_THREAD}")
    if code in (_UNKNOWN_MESSAGE, _UNKNOWN_THREAD):
        return NoMessage("That message is no longer in Discord.")
    if code in (_ARCHIVED, _LOCKED):
        return Archived("That message's thread is closed.")
    if status == 413 or code in _MODERATED or (status == 400 and isinstance(code, int)):
        return Rejected(f"Discord would not take a post ({status}).")
    kind = Unanswered if reply.is_success else Later
    return kind(f"Discord, or a proxy or sign-in page before it, is in the way ({status}).", wait_s)


def _length(wait_s: float | None) -> str:
    if wait_s is None:
        return ""
    if wait_s < 60:
        return f" of {math.ceil(wait_s)} s"
    until = datetime.now() + timedelta(seconds=wait_s)
    return f" of {math.ceil(wait_s / 60)} min, until {until:%H:%M}"


def _retry_after(reply: httpx.Response) -> float | None:
    """It is seconds or a date (RFC 9110). A date goes by the clock of whoever sent it."""
    asked = reply.headers.get("Retry-After", "")
    if until := _date(asked):
        now = _date(reply.headers.get("Date", "")) or datetime.now(UTC)
        return _seconds((until - now).total_seconds())
    return _seconds(asked)


def _date(text: str) -> datetime | None:
    try:
        found = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return found if found.tzinfo else found.replace(tzinfo=UTC)


def _seconds(value: Any) -> float | None:
    try:
        return min(float(value), LONGEST_PAUSE_S) if float(value) > 0 else None
    except (TypeError, ValueError, OverflowError):
        return None


def _in(thread: str) -> Json:
    return {"thread_id": thread} if thread else {}


def _payload(content: str) -> Json:
    return {"content": content, "allowed_mentions": {"parse": []}}


def _json(reply: httpx.Response) -> Json:
    try:
        return dict(reply.json())
    except (ValueError, TypeError):  # a proxy's error page
        return {}
