"""The players' address: a second listener on the page's port, off until it is asked for."""

import errno
import socket
import threading
from collections import Counter
from contextlib import ExitStack
from ipaddress import IPv4Address

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from rolltray.errors import RolltrayError

HOSTS_ADDRESS = "127.0.0.1"
# How adapters that lead to containers, virtual machines and VPNs are named. No phone is there.
_NOT_A_LAN = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale")
_NOT_A_LAN_ON_WINDOWS = ("virtual", "vpn", "tap-")
_CONNECTIONS = 256
_MESSAGE_BYTES = 1000  # a phone says nothing on its WebSocket but its token


def addresses() -> list[str]:
    """This machine's private addresses, the likeliest first. Finding them sends no packet."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_unlikely = name.startswith(_NOT_A_LAN) or any(w in name for w in _NOT_A_LAN_ON_WINDOWS)
        for ip in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if ip.is_private and not (ip.is_loopback or ip.is_link_local or ip.is_unspecified):
                found.append((is_unlikely, not str(ip).startswith("192.168."), str(ip)))
    return [ip for *_, ip in sorted(found)]


def checked(address: str) -> str:
    try:
        ip = IPv4Address(address.strip())
    except ValueError:
        raise RolltrayError(
            f"{address} is not an IPv4 address. Give one of this machine's, such as 192.168.1.7."
        ) from None
    if ip.is_unspecified or str(ip) == HOSTS_ADDRESS:
        raise RolltrayError(
            f"Players need an address apart from the host's page, and {ip} is not. Give this"
            " machine's address on the players' network."
        )
    return str(ip)


class PlayersListener:
    """Any thread may call it. The server has a thread and an event loop of its own."""

    def __init__(self) -> None:
        self.url: str | None = None  # while it is on
        self.connected: Counter[int] = Counter()  # each seat's open sockets
        self._app: ASGIApp | None = None
        self._port = 0
        self._given: str | None = None
        self._lock, self._running = threading.RLock(), ExitStack()

    def prepare(self, app: ASGIApp, port: int, address: str | None) -> None:
        """With no `address`, it is looked for whenever the listener starts."""
        self._app, self._port, self._given = app, port, address and checked(address)

    def choices(self) -> list[str]:
        return [self._given] if self._given else addresses()

    def start(self, chosen: str | None = None) -> str:
        """Serve on one of `choices`, and give the URL."""
        choices = self.choices()
        if not choices or not self._app:
            raise RolltrayError(
                "This machine is on no local network. Join the players' Wi-Fi or a phone's hotspot,"
                " or give its address with --listen."
            )
        if chosen not in (None, *choices):
            raise RolltrayError(f"The address must be one of: {', '.join(choices)}.")
        address = chosen or choices[0]
        with self._lock:
            if self.url != (url := f"http://{address}:{self._port}"):
                listener = _listen(address, self._port)
                self.stop()
                self._serve(self._app, listener)
                self.url = url
            return url

    def stop(self) -> None:
        with self._lock:
            self.url = None
            self._running.close()

    def _serve(self, app: ASGIApp, listener: socket.socket) -> None:
        config = uvicorn.Config(
            app,
            log_config=None,
            lifespan="off",
            proxy_headers=False,  # or a client could name itself afresh for each guess
            limit_concurrency=_CONNECTIONS,
            ws_max_size=_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), name="phones", daemon=True)
        thread.start()
        self._running.enter_context(listener)
        self._running.callback(thread.join)
        self._running.callback(setattr, server, "should_exit", True)


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        causes = {
            errno.EADDRNOTAVAIL: "that is not one of this machine's addresses",
            errno.EADDRINUSE: "another program has that port. Give another with --http-port",
        }
        cause = causes.get(error.errno or 0, error.strerror)
        raise RolltrayError(f"Cannot serve players at {address}:{port}: {cause}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
