"""Runs the table page's server until it is stopped."""

import signal
import sys
import threading
import webbrowser
from contextlib import suppress

import segno

from rolltray.app.backups import schedule
from rolltray.cli import screen
from rolltray.cli.dice_art import has_unicode
from rolltray.home import home
from rolltray.web import server


def serve(
    http_port: int,
    tray_port: str,
    virtual: bool,
    with_browser: bool,
    lan: bool = False,
    listen: str | None = None,
) -> None:
    def ready(address: str) -> None:
        screen.say(f"The table is at {address} (Ctrl-C stops it).")
        if with_browser:
            page = address + "#phones" * lan
            threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with suppress(KeyboardInterrupt):
        server.serve(home(), http_port, tray_port, virtual, ready, listen, _invite if lan else None)
    with suppress(KeyboardInterrupt):
        schedule.back_up_last_events(home())


def _invite(link: str) -> None:
    screen.say(f"Players join at {link}")
    screen.say("The network is not encrypted, so use one that you trust.")
    if sys.stdout.isatty():
        segno.make_qr(link).terminal(compact=has_unicode(), border=2)
