"""A long request on its way in. Its parts gather in flash, since memory has no room for them."""

import json

from rolltray_core import check, games, wire
from rolltray_core.refusal import Refusal
from rolltray_device.storage.files import NO_SPACE
from rolltray_device.storage.journal import PARTY_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from rolltray_core.types import Json
    from rolltray_device.storage.journal import Journal

_NAME = "spool"


class Spool:
    def __init__(self, journal: "Journal") -> None:
        self._journal = journal
        self._file: Any = None
        self._held = (0, 0)  # the request's number, and its length so far
        self._retried = -1
        self._has_escapes = False  # looking for them in a parsed party takes most of a second

    @property
    def is_open(self) -> bool:
        return self._file is not None

    def take(self, number: int, part: "Json") -> "Json | int":
        """Add a part. Gives the whole request once it is there, and until then the next offset."""
        size = check.whole(part.get("size"), "A long request's size", 1, wire.MESSAGE_BYTES)
        at, files = part.get("at"), self._journal.files
        have = self._held[1] if self._file and self._held[0] == number else 0
        try:
            if at == have:
                data = wire.part_data(part)
                if not have:
                    self.close()
                    self._journal.tidy()  # while there is still memory to spare
                    self._file, self._has_escapes = files.open(_NAME, "wb"), False
                self._file.write(data)
                self._has_escapes |= b"\\u" in data or data.endswith(b"\\")
                have += len(data)
                self._held = (number, have)
            if have < size:
                return have
            self.close(keep=True)
            if size > PARTY_BYTES or self._retried == number:
                games.settings()  # a party brings some, and they stay known once a game has gone
                self._journal.before_a_party()
                __import__("rolltray_core.handover")  # the parsed party may leave it no large piece
                self._journal.set_memory_aside()
            self._journal.before_a_request(size)
            with files.open(_NAME) as file:
                request: Json = dict(json.load(file))
            if self._has_escapes:
                wire.mended(request)
        except OSError as error:
            self.close()
            if error.args[0] == NO_SPACE and self._journal.make_room():
                return 0
            raise Refusal("storage", "The tray's flash has no room for so long a request.")
        except MemoryError:
            self.close()
            if self._retried != number:  # the collector can take garbage for live, but not for long
                self._retried = number
                return 0
            raise Refusal("limit", "That request is too large for the tray's memory.")
        except (KeyError, TypeError, ValueError, RuntimeError):
            self.close()
            raise Refusal("invalid", "The parts do not make a request that the tray can read.")
        self.close()
        return request

    def close(self, keep: bool = False) -> None:
        file, self._file = self._file, None
        if file:
            file.close()
        if not keep:
            self._journal.files.remove(_NAME)
