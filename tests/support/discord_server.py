"""A webhook on loopback that behaves as Discord's documentation says.

That gives the error codes. It does not give each one's HTTP status, so those are the usual ones.
"""

import json
import re
import threading
import time
from email import message_from_bytes
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from rolltray.discord import courier
from rolltray.logbook.book import Logbook
from tests.support.waiting import until

TOKEN = "s3cret-T0ken_x"
PATH = f"/api/webhooks/42/{TOKEN}"
CHANNEL = "5"
_ROUTE = re.compile(r"/api(?:/v(\d+))?/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?")
_DEFAULT_VERSION = 6


def deliver():
    """Send what the test's data folder owes, as the courier's process would."""
    with Logbook() as logbook:
        courier.deliver(logbook, threading.Event(), 1)


def error(status, code):
    return status, {"message": "An error", "code": code}


class Discord(ThreadingHTTPServer):
    """`script` holds replies to give first: `(status, body, headers)`, or seconds to hang.

    `meanwhile` holds functions, each called while one request is in flight. `limits` holds rate
    limits in seconds, each for one request. `threads` says whether each is open, archived or
    locked, and `places` has each message's thread or channel.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}{PATH}"
        self.messages, self.files, self.requests, self.script, self.pinged = {}, {}, [], [], []
        self.meanwhile, self.limits, self.versions = [], [], set()
        self.threads, self.titles, self.places = {"7": "open"}, {}, {}
        self.is_forum = self.needs_tag = False

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def wait_for(self, count):
        until(lambda: len(self.messages) >= count)
        return list(self.messages.values())

    def answer(self, method, path, query, payload, picture):
        route = _ROUTE.fullmatch(path)
        if not route:
            return error(404, 0)
        version, webhook, token, key = route.groups(default="")
        self.versions.add(version := int(version or _DEFAULT_VERSION))
        if self.limits:
            wait = self.limits.pop(0) * (1000 if version < 8 else 1)  # once in milliseconds
            return 429, {"message": "Rate limited", "retry_after": wait, "global": False}
        if webhook != "42" or token != TOKEN:
            return error(401, 50027) if webhook == "42" else error(404, 10015)
        if method == "GET":
            return 200, {"id": "42", "name": "Dice", "channel_id": CHANNEL}
        (place,) = query.get("thread_id", [CHANNEL])
        if place != CHANNEL and place not in self.threads:
            return error(404, 10003)
        if self.threads.get(place) == "locked":
            return error(403, 160005)
        if method != "DELETE":
            content = payload["content"]
            if not 0 < len(content.encode("utf-16-le")) // 2 <= 2000:
                return error(400, 50035)
            if "@" in content and payload.get("allowed_mentions") != {"parse": []}:
                self.pinged.append(content)
        if method == "POST":
            status, body = self._post(place, payload, picture)
            return (204, "") if status == 200 and "wait" not in query else (status, body)
        return self._change(place, key, payload.get("content"))

    def _post(self, place, payload, picture):
        key = str(1000 + len(self.requests))
        if "thread_name" in payload:
            if place != CHANNEL or not self.is_forum:
                return error(400, 220002 if self.is_forum else 220003)
            if self.needs_tag or not 0 < len(payload["thread_name"]) <= 100:
                return error(400, 40067 if self.needs_tag else 50035)
            place, self.titles[key] = key, payload["thread_name"]
        elif self.is_forum and place == CHANNEL:
            return error(400, 220001)
        if place != CHANNEL:
            self.threads[place] = "open"
        if picture:
            self.files[key] = picture
        self.places[key], self.messages[key] = place, payload["content"]
        return 200, {"id": key, "channel_id": place}

    def _change(self, place, key, content):
        if key not in self.messages or self.places.get(key, CHANNEL) != place:
            return error(404, 10008)
        if self.threads.get(place) == "archived":
            return error(400, 50083)
        if content is None:
            del self.messages[key]
            return 204, ""
        self.messages[key] = content
        return 200, {"id": key, "channel_id": place}


class _Handler(BaseHTTPRequestHandler):
    def handle_any(self):
        discord, url = self.server, urlsplit(self.path)
        query, (payload, picture) = parse_qs(url.query), self.read_body()
        discord.requests.append((self.command, query, time.time()))
        if discord.meanwhile:
            discord.meanwhile.pop(0)()
        planned = discord.script.pop(0) if discord.script else None
        if isinstance(planned, float):
            time.sleep(planned)
            return
        status, body, headers = planned or (None, None, {})
        if not self.headers["User-Agent"].startswith("DiscordBot ("):
            status, body = error(403, 40333)
        if status is None:
            status, body = discord.answer(self.command, url.path, query, payload, picture)
        data = body.encode() if isinstance(body, str) else json.dumps(body).encode()
        self.send_response_only(status)
        usual = {"Content-Length": len(data), "Date": formatdate(usegmt=True)}
        for name, value in (usual | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = do_DELETE = handle_any

    def read_body(self):
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        kind = self.headers.get("Content-Type", "")
        if not kind.startswith("multipart/"):
            return json.loads(data or "{}"), None
        parts = {
            part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
            for part in message_from_bytes(
                f"Content-Type: {kind}\n\n".encode() + data
            ).get_payload()
        }
        return json.loads(parts["payload_json"]), parts["files[0]"]

    def log_message(self, *_):
        pass
