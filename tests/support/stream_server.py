"""A phone's camera app, on loopback: it serves MJPEG, and can stall, drop, refuse or go dark."""

import base64
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2

BOUNDARY = "frame"


class Phone:
    """`mood` is live, stall or drop; or an HTTP status; or a page of text to send instead."""

    def __init__(self, picture, fps=20, password=None):
        self.mood, self.fps, self.password = "live", fps, password
        self.connections = self.sent = 0
        self.show(picture)
        phone = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                phone._serve(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.daemon_threads = True
        self.url = f"http://127.0.0.1:{self._server.server_port}/video"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.mood = "drop"
        self._server.shutdown()
        self._server.server_close()

    def show(self, picture):
        self._jpeg = cv2.imencode(".jpg", picture)[1].tobytes()

    def _serve(self, request):
        self.connections += 1
        secret = base64.b64encode(f"gm:{self.password}".encode()).decode()
        if self.password and request.headers.get("Authorization") != f"Basic {secret}":
            self._reply(request, 401, "text/plain", ("WWW-Authenticate", 'Basic realm="camera"'))
        elif isinstance(self.mood, int):
            self._reply(request, self.mood, "text/plain")
        elif self.mood.startswith("<"):
            self._reply(request, 200, "text/html")
            request.wfile.write(self.mood.encode())
        elif self.mood != "drop":
            self._reply(request, 200, f"multipart/x-mixed-replace; boundary={BOUNDARY}")
            self._stream(request.wfile)

    @staticmethod
    def _reply(request, status, kind, *headers):
        request.send_response(status)
        for header in (("Content-Type", kind), *headers):
            request.send_header(*header)
        request.end_headers()

    def _stream(self, file):
        while self.mood in ("live", "stall"):
            if self.mood == "live":
                jpeg = self._jpeg
                head = f"--{BOUNDARY}\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}"
                try:
                    file.write(head.encode() + b"\r\n\r\n" + jpeg + b"\r\n")
                except OSError:
                    return
                self.sent += 1
            time.sleep(1 / self.fps)
