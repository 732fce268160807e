"""Runs the table page's server until it is stopped."""

import signal
import threading
import webbrowser
from contextlib import suppress

from rolltray.cli import screen
from rolltray.home import home
from rolltray.web import server


def serve(http_port: int, tray_port: str, virtual: bool, with_browser: bool) -> None:
    def ready(address: str) -> None:
        screen.say(f"The table is at {address} (Ctrl-C stops it).")
        if with_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        server.serve(home(), http_port, tray_port, virtual, ready)
