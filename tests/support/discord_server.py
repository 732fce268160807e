"""A webhook on loopback that behaves as Discord's documentation says."""

import json
import threading
import time
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN = "s3cret-T0ken_x"
PATH = f"/api/webhooks/42/{TOKEN}"


class Discord(ThreadingHTTPServer):
    """`script` holds replies to give first: `(status, body, headers)`, or seconds to hang.

    `meanwhile` holds functions, each called while one request is in flight.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}{PATH}"
        self.messages, self.files, self.requests, self.script, self.pinged = {}, {}, [], [], []
        self.meanwhile = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def wait_for(self, count):
        deadline = time.monotonic() + 60
        while len(self.messages) < count:
            assert time.monotonic() < deadline, self.requests
            time.sleep(0.02)
        return list(self.messages.values())

    def answer(self, method, path, query, payload, picture):
        if not path.startswith(PATH):
            return 404, {"message": "Unknown Webhook", "code": 10015}
        if method == "GET":
            return 200, {"id": "42", "name": "Dice"}
        if method == "DELETE":
            known = self.messages.pop(path.rpartition("/")[2], None)
            return (204, "") if known else (404, {"message": "Unknown Message", "code": 10008})
        content = payload["content"]
        if not 0 < len(content.encode("utf-16-le")) // 2 <= 2000:
            return 400, {"code": 50035}
        if "@" in content and payload.get("allowed_mentions") != {"parse": []}:
            self.pinged.append(content)
        key = path.rpartition("/")[2] if method == "PATCH" else str(1000 + len(self.requests))
        if method == "PATCH" and key not in self.messages:
            return 404, {"message": "Unknown Message", "code": 10008}
        self.messages[key] = content
        if picture:
            self.files[key] = picture
        return (200, {"id": key}) if method == "PATCH" or "wait" in query else (204, {})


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
            status, body = 403, {}
        if status is None:
            status, body = discord.answer(self.command, url.path, query, payload, picture)
        data = body.encode() if isinstance(body, str) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **headers}.items():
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
