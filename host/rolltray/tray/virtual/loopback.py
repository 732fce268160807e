"""The virtual tray's USB cable: a TCP port on the loopback address, for one laptop at a time."""

import select
import socket
import threading

from rolltray.errors import RolltrayError

_READ_BYTES = 256
_WRITE_TIMEOUT_S = 1.0  # as on the chip, a write that nobody reads gives up and is lost


class LoopbackSerial:
    """Any thread may `close` and `reopen` it. While it is closed, it is a cable that is out."""

    def __init__(self, port: int = 0) -> None:
        listener = _listen(port)
        self._server: socket.socket | None = listener
        self._port = listener.getsockname()[1]
        self._laptop: socket.socket | None = None
        self._lock = threading.Lock()
        self.url = f"socket://127.0.0.1:{self._port}"

    @property
    def is_open(self) -> bool:
        return self._server is not None

    @property
    def connected(self) -> bool:
        return self._laptop is not None

    def read(self) -> bytes:
        with self._lock:
            if self._laptop and _readable(self._laptop):
                try:
                    data = self._laptop.recv(_READ_BYTES)
                except OSError:
                    data = b""
                if data:
                    return data
                self._unplug()
            if self._server and _readable(self._server):
                self._answer(self._server)
            return b""

    def writable(self) -> bool:
        with self._lock:
            return not self._laptop or bool(select.select([], [self._laptop], [], 0)[1])

    def write(self, data: bytes) -> None:
        with self._lock:
            if self._laptop:
                try:
                    self._laptop.sendall(data)
                except OSError:
                    self._unplug()

    def close(self) -> None:
        with self._lock:
            self._unplug()
            if self._server:
                self._server.close()
                self._server = None

    def reopen(self) -> None:
        with self._lock:
            self._server = self._server or _listen(self._port)

    def _answer(self, server: socket.socket) -> None:
        try:
            caller, _ = server.accept()
        except ConnectionError:  # it hung up while it waited
            return
        if self._laptop:
            caller.close()
        else:
            caller.settimeout(_WRITE_TIMEOUT_S)
            caller.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._laptop = caller

    def _unplug(self) -> None:
        if self._laptop:
            self._laptop.close()
            self._laptop = None


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise RolltrayError(
            f"The virtual tray cannot listen on port {port} ({error.strerror}): pick another."
        ) from error


def _readable(end: socket.socket) -> bool:
    return bool(select.select([end], [], [], 0)[0])
