"""One request to a tray and its reply, however many parts either takes. It does no I/O."""

import json
from dataclasses import dataclass

from rolltray_core import wire
from rolltray_core.refusal import Refusal
from rolltray_core.types import Json


@dataclass(frozen=True)
class Reply:
    fields: Json
    data: bytes = b""  # a page's records


class Exchange:
    """`prompt` is the line that moves it on. It may be sent any number of times."""

    def __init__(self, number: int, request: Json) -> None:
        self.reply: Reply | None = None
        self.prompt_due = True
        self._number = number
        self._request = {**request, "n": number}
        self._whole = _compact(self._request)
        if len(self._whole) > wire.MESSAGE_BYTES:
            raise Refusal(
                "limit", f"The limit is {wire.MESSAGE_BYTES:,} bytes a message to a tray."
            )
        self._uploaded = 0
        self._header: Json | None = None
        self._data = bytearray()
        self._resumed_at = -1
        self._resumes = 0  # each may yet be refused, even after the request has gone out again

    @property
    def share_received(self) -> float:
        return len(self._data) / self._header["size"] if self._header and self._data else 0.0

    def prompt(self) -> bytes:
        self.prompt_due = False
        if self._header:
            self._resumed_at, self._resumes = len(self._data), self._resumes + 1
            line = wire.encode({"op": "resume", "n": self._number, "at": self._resumed_at})
        else:
            line = wire.encode(self._request) or wire.encode(
                wire.up_part(self._number, self._whole, self._uploaded)
            )
        assert line is not None
        return line

    def take(self, message: Json) -> bool:
        """Take in a message from the tray, and say whether it moved the exchange on."""
        if self.reply:
            return False
        if "op" not in message:
            return self._take_part(message)
        if message.get("re") != self._number:
            return False
        if message["op"] == "got":
            moved = bool(message["at"] != self._uploaded)
            self._uploaded = message["at"]
            self.prompt_due |= moved
            return moved
        if message["op"] in ("long", "page"):
            self._begin(message)
        elif message.get("code") == "restart" and (self._header or self._resumes):
            self._resumes = max(0, self._resumes - 1)
            if self._header:
                self._begin(None)
        else:
            self.reply = Reply(message)
        return True

    def _begin(self, header: Json | None) -> None:
        """Expect the parts that a header announces. With none, ask all over again."""
        self._header, self._data, self._resumed_at = header, bytearray(), -1
        self.prompt_due = header is None
        self._finish()

    def _take_part(self, part: Json) -> bool:
        if not self._header or "data" not in part:
            return False
        if part["at"] != len(self._data):
            # Once for each loss: the parts already on their way would each ask again.
            self.prompt_due |= part["at"] > len(self._data) != self._resumed_at
            return False
        self._data += wire.part_data(part)
        self._finish()
        return True

    def _finish(self) -> None:
        header = self._header
        if not header or len(self._data) < header["size"]:
            return
        data = bytes(self._data[: header["size"]])
        if header["op"] == "page":
            self.reply = Reply(header, data)
        elif wire.checksum(data) == header["sum"]:
            self.reply = Reply(json.loads(data))
        else:
            self._begin(None)


def _compact(request: Json) -> bytes:
    """Raw UTF-8 is a third the size of its escapes. Broken text is left for the tray to refuse."""
    text = json.dumps(request, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="backslashreplace")
