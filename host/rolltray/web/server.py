"""Serves the page on this machine alone, and players' seats on the LAN if that is asked for."""

import errno
import mimetypes
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn

from rolltray.camera import devices
from rolltray.errors import RolltrayError
from rolltray.web import lan, seats
from rolltray.web.routes import build
from rolltray.web.services import start_services

HOST = lan.HOSTS_ADDRESS

mimetypes.add_type("text/javascript", ".js")  # Windows' registry often says text/plain


def serve(
    folder: Path,
    http_port: int,
    tray_port: str,
    virtual: bool,
    ready: Callable[[str], None],
    listen: str | None = None,
    invite: Callable[[str], None] | None = None,
) -> None:
    """Until Ctrl-C. `ready` gets the page's address as soon as a browser may ask for it.

    With `invite`, players are served from the start, and it gets the link for them to scan.
    `listen` is their address, for then or for whenever the host asks.
    """
    with _listen(http_port) as listener, start_services(folder, tray_port, virtual) as services:
        port = listener.getsockname()[1]
        app = build(services, port)
        config = uvicorn.Config(
            app,
            log_level="warning",
            lifespan="off",
            timeout_graceful_shutdown=2,
            callback_notify=_every_second,
            timeout_notify=0,
        )
        services.players.prepare(app.state.players, port, listen)
        try:
            with services.context() as context:
                invitation = invite and seats.open_to_players(context)
            ready(f"http://{HOST}:{port}/")
            if invite and invitation:
                invite(invitation)
            server = uvicorn.Server(config)
            app.state.api.state.is_stopping = lambda: server.should_exit
            server.run([listener])
        finally:
            services.players.stop()


async def _every_second() -> None:
    """uvicorn calls it on the main thread."""
    devices.notice_changes()


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise RolltrayError(
                f"Port {port} is taken. If that is Rolltray, its page is at http://{HOST}:{port}/;"
                " if not, give another with --http-port."
            ) from error
        raise RolltrayError(
            f"Cannot serve on port {port} ({error.strerror}). Give another with --http-port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or small replies wait 40 ms
    return listener
