"""Discord's webhook API, as discord/discord-api-docs describes it.

The URL is a secret. No message here holds it, and httpx's own errors, which may, are dropped.
"""

import json
import logging
import re
from typing import Any

import httpx

from rolltray.errors import RolltrayError
from rolltray_core import VERSION
from rolltray_core.types import Json

TIMEOUT_S = 10.0
_URL = re.compile(
    r"(?P<base>(?:https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com"
    r"|http://(?:127\.0\.0\.1|localhost):\d{1,5})"  # a stand-in on this machine
    r"(?:/api)?(?:/v\d+)?/webhooks/\d+/[\w-]+)/?(?:\?.*?(?:thread_id=(?P<thread>\d+).*)?)?",
    re.ASCII,
)
_UNKNOWN_MESSAGE = 10008

logging.getLogger("httpx").setLevel(logging.WARNING)  # it logs each request's URL at INFO


class Gone(RolltrayError):
    """The webhook was deleted, or its URL is wrong. Going on would earn a ban."""


class Rejected(RolltrayError):
    """Discord will never take this request, though it may take others."""


class Later(RolltrayError):
    """The same request may work later; after `wait_s`, if Discord said when."""

    def __init__(self, message: str, wait_s: float | None = None) -> None:
        super().__init__(message)
        self.wait_s = wait_s


class Webhook:
    def __init__(self, url: str) -> None:
        found = _URL.fullmatch(url.strip().strip("<>\"'"))
        if not found:
            raise RolltrayError(
                "That is not a Discord webhook's URL. Copy it from the channel's settings, under"
                " Integrations, Webhooks."
            )
        self._base = found["base"]
        self._thread = {"thread_id": found["thread"]} if found["thread"] else {}
        self.url = str(httpx.URL(self._base, params=self._thread or None))
        self.pause_s = 0.0  # how long the last reply asked to be left alone

    def name(self) -> str:
        """Checks the URL without posting."""
        return str(self._request("GET", "", {}).get("name") or "Rolltray")

    def post(self, content: str, picture: bytes | None) -> str:
        """Gives the new message's id."""
        payload = _payload(content)
        body: Json = {"json": payload}
        if picture:
            payload["attachments"] = [{"id": 0, "filename": "dice.jpg"}]
            files = {"files[0]": ("dice.jpg", picture, "image/jpeg")}
            body = {"data": {"payload_json": json.dumps(payload)}, "files": files}
        return str(self._request("POST", "", self._thread | {"wait": "true"}, **body).get("id", ""))

    def edit(self, message_id: str, content: str) -> None:
        self._request("PATCH", f"/messages/{message_id}", self._thread, json=_payload(content))

    def _request(self, method: str, path: str, query: Json, **body: Any) -> Json:
        headers = {"User-Agent": f"DiscordBot (rolltray, {VERSION})"}
        try:
            reply = httpx.request(
                method, self._base + path, params=query, headers=headers, timeout=TIMEOUT_S, **body
            )
        except httpx.HTTPError as error:
            raise Later(f"Discord cannot be reached ({type(error).__name__}).") from None
        status, answer = reply.status_code, _json(reply)
        spent = reply.headers.get("X-RateLimit-Remaining") == "0"
        self.pause_s = float(reply.headers.get("X-RateLimit-Reset-After", 1)) if spent else 0.0
        if reply.is_success:
            return answer
        if status == 429:
            wait_s = answer.get("retry_after", reply.headers.get("Retry-After", 60))
            raise Later("Discord asked for a pause.", float(wait_s))
        if status in (401, 403, 404) and answer.get("code") != _UNKNOWN_MESSAGE:
            raise Gone(f"Discord does not know that webhook ({status}). Make a new one and set it.")
        if reply.is_client_error:
            raise Rejected(f"Discord would not take a post ({status}).")
        raise Later(f"Discord is having trouble ({status}).")


def _payload(content: str) -> Json:
    return {"content": content, "allowed_mentions": {"parse": []}}


def _json(reply: httpx.Response) -> Json:
    try:
        return dict(reply.json())
    except (ValueError, TypeError):  # a proxy's error page
        return {}
